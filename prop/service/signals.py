"""Turns the signals that end a program into a clean stop, even while the dome is starting."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_NAMES = ("SIGTERM", "SIGINT", "SIGHUP", "SIGBREAK")  # no system has all four

Stop = Callable[[], None]


@contextmanager
def stopping_on_signals() -> Iterator[Callable[[Stop], None]]:
    """Enter it on the main thread, before pygame can take SIGTERM for itself.

    Hand the service's `stop` to what it yields. If a signal came first, that is called at once.
    """
    stops: list[Stop] = []
    signalled = False

    def handle(*_: object) -> None:  # it takes no lock, since a second signal may interrupt it
        nonlocal signalled
        signalled = True
        for stop in stops:
            stop()

    def on_signal(stop: Stop) -> None:
        stops.append(stop)
        if signalled:
            stop()

    before = {}
    for name in _NAMES:
        if number := getattr(signal, name, None):
            under_nohup = name == "SIGHUP" and signal.getsignal(number) is signal.SIG_IGN
            if not under_nohup:
                before[number] = signal.signal(number, handle)
    try:
        yield on_signal
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
