"""The dome on its table, back to front."""

from collections.abc import Callable
from functools import lru_cache

from prop.show.picture.art.keepsakes import keepsake
from prop.show.picture.backdrop import Backdrop, Lights
from prop.show.picture.geometry import project
from prop.show.picture.hands_and_dice import HandsAndDice
from prop.show.picture.painter import Painter
from prop.show.picture.sparks import draw_sparks
from prop.show.scene import Scene


class Renderer:
    """Covers one surface with the room, the table, the hands, the dice and the sparks.

    It draws no words: the caller adds captions and sheets if it wants them.
    """

    def __init__(self, painter: Painter, resizable: bool = False) -> None:
        self._painter, self._backdrop = painter, Backdrop(painter, resizable)
        self._hands_and_dice = HandsAndDice(painter)
        self._keepsake = lru_cache(16)(lambda name: painter.fitted(keepsake(name), (56, 34)))

    def draw(self, scene: Scene, now: float, lights: Lights, poll: Callable[[], None]) -> None:
        """`poll` is called between the layers, so that no input waits for a whole frame."""
        self._backdrop.draw(lights, now)
        for thing in scene.objects:
            self._painter.centre(self._keepsake(thing.name), project((*thing.place, 0)))
        poll()
        self._hands_and_dice.draw(scene, now)
        poll()
        self._backdrop.draw_near_glass()
        draw_sparks(self._painter, scene, now)
        poll()
