"""The modes of one session, which the loop treats as one."""

from collections.abc import Iterable

from prop.rules.commands import Command
from prop.rules.events import Event
from prop.service.modes.mode import Mode
from prop.show.overlay import NOTHING, Overlay, merge


class ModeSet:
    """Holds events back until the next tick, so that no mode delays a lamp or a spark.

    Where two modes set one field of the overlay, the earlier wins.
    """

    def __init__(self, modes: Iterable[Mode]) -> None:
        self.unheard: list[Event] = []
        self._modes = list(modes)

    def end(self) -> None:
        """Call no mode again, even in mid-tick, since it would act on the next session's party."""
        self._modes.clear()  # in place, which stops any loop over it

    def hear_input(self, t: float, command: Command) -> None:
        for mode in self._modes:
            mode.hear_input(t, command)

    def shown(self, event: Event) -> None:
        for mode in self._modes:
            mode.shown(event)

    def tick(self, now: float) -> Overlay:
        events, self.unheard = self.unheard, []
        for event in events:
            for mode in self._modes:
                mode.hear(event, now)
        overlays = [mode.tick(now) for mode in self._modes]
        return merge(overlays) if overlays else NOTHING
