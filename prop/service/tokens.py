"""What a tap means: a character to seat, a tag to enrol, or a stranger."""

from typing import TYPE_CHECKING

from prop.desk.tokens import require_room
from prop.devices.kinds import Tagged
from prop.rules.commands import Tap
from prop.show.cues import Cue

if TYPE_CHECKING:
    from prop.service.loop import Service

ENROLLING_MS = 60_000  # after that, a player's tap must not be taken for the game master's


class Tokens:
    def __init__(self, service: "Service") -> None:
        self.unknown: str | None = None  # the last tag that belongs to nobody
        self._service = service
        self._awaited: str | None = None
        self.await_until = 0.0

    @property
    def enrolling(self) -> str | None:
        return self._awaited if self._service.clock.now() < self.await_until else None

    def await_tag(self, name: str | None) -> None:
        if name := name and self._service.game.party[name].name:
            require_room(self._service, name)
        self._awaited = name
        self.await_until = self._service.clock.now() + ENROLLING_MS if name else 0
        self._service.front.touch()

    def tap(self, tagged: Tagged) -> None:
        service = self._service
        if service.convention:
            return
        if newcomer := service.game.party.get(self.enrolling):
            service.ledger.enrol(tagged.tag, newcomer.name)
            self.await_tag(None)
            service.front.play(Cue("token"))
        elif owner := service.game.party.get(service.ledger.tokens.get(tagged.tag)):
            service.obey(Tap(owner.name, tagged.side))
        else:
            self.unknown = tagged.tag
            service.front.touch()
