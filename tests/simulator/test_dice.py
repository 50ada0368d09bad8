import math
from itertools import combinations, pairwise

import pytest
from PIL import ImageChops

from prop.rules.switches import SIDES
from prop.show.bounce import throw_dice
from prop.show.scene import Clatter, Look, Result, Scene, Tumble
from prop.simulator.dodecahedron import FACES, dot, draw_die, showing, uppermost
from prop.simulator.motion import Die
from tests.simulator.studio import pygame


def test_it_is_a_regular_d12_whose_opposite_faces_add_up_to_13():
    angles = {(a, b): dot(FACES[a].normal, FACES[b].normal) for a, b in combinations(FACES, 2)}
    assert sum(cosine == pytest.approx(5**-0.5) for cosine in angles.values()) == 30  # edges
    assert [a + b for (a, b), cosine in angles.items() if cosine < -0.99] == [13] * 6


@pytest.mark.parametrize("calm", [False, True])
@pytest.mark.parametrize("roll", range(1, 13))
def test_a_die_tumbles_smoothly_and_lands_as_its_result_shows_it(roll, calm):
    bounce, rolls = throw_dice(roll, 2500), {"black": roll, "white": 13 - roll}
    rests = {side: bounce.place(side, 2500) for side in SIDES}
    scene = Scene(act=Tumble(0, bounce, rolls), look=Look(calm=calm))
    for side in SIDES:
        die = Die(side)
        lies = [die.lie(scene, ms) for ms in range(0, 2501, 5)]
        assert uppermost(lies[-1].pose) == rolls[side]
        assert len({uppermost(lie.pose) for lie in lies}) > 3
        assert all(dot(a.pose[2], b.pose[2]) > math.cos(0.2) for a, b in pairwise(lies))
        assert calm or lies[200].place == bounce.place(side, 1000)
        shown = die.lie(Scene(act=Result(2500, rolls, rests, None)), 2501)
        assert shown.place == pytest.approx(lies[-1].place)
        assert sum(shown.pose, ()) == pytest.approx(sum(lies[-1].pose, ()))


def test_dice_that_rest_before_the_disk_has_answered_show_no_number():
    lie = Die("black").lie(Scene(act=Tumble(0, throw_dice(1, 2500))), 3000)
    assert lie.ink == lie.others == 0


def test_a_throw_with_no_effect_lands_on_its_number():
    lie = Die("white").lie(Scene(clatters={"white": Clatter(0, 7)}), 1000)
    assert uppermost(lie.pose) == 7


def test_each_face_bears_its_own_numeral_the_right_way_round():
    pygame.font.init()

    def numeral(number):
        faces = (draw_die("white", showing(number), 60, ink, 0).convert("L") for ink in (0, 1))
        return ImageChops.subtract(*faces)

    inks = {number: numeral(number) for number in FACES}
    assert len({ink.tobytes() for ink in inks.values()}) == 12
    seven = inks[7].point(lambda level: 255 * (level > 128))
    seven = seven.crop(seven.getbbox())
    width, height = seven.size
    bar, foot = (seven.crop((0, y, width, y + 2)).getbbox() for y in (1, height - 2))
    assert bar[2] - bar[0] > 0.9 * width and foot[0] + foot[2] < width
