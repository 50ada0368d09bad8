"""Starts the console beside the loop, once the dome is playable."""

from collections.abc import Callable

from prop.service.loop import Service


class Console:
    def __init__(self, service: Service, say: Callable[[str], None] = lambda text: None) -> None:
        self._service, self._say = service, say

    def start(self) -> None:
        self._say("The dome is ready.")

    def close(self) -> None:
        pass
