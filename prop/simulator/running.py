"""Runs the service's loop beside the window, until either one stops."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from prop.service.loop import Service
from prop.simulator.window import Window


def play(service: Service, title: str, bridged: bool, ready: Callable[[], None]) -> None:
    """Call it on the main thread. A failure on either thread ends both, and is raised here."""
    with ThreadPoolExecutor(1, "loop") as beside:
        loop = beside.submit(service.run)
        try:
            with closing(Window(service, title, bridged)) as window:
                window.draw()
                ready()
                window.run(loop.done)
        finally:
            service.stop()
        loop.result()
