"""The latencies with the screen, every output, 50 pages and the largest import all at once.

The argument is the number of duels.
"""

import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPException
from itertools import cycle
from threading import Event

from benchmarks import big_files, room, screen
from benchmarks.audience import Audience
from benchmarks.gauges import PATIENCE_S, Readings, print_figures
from benchmarks.service import CROWD, DUELS, outputs_config, release_to_sound, run_probe


class Imports:
    """Imports the largest file again and again, each time with every score changed."""

    def __init__(self) -> None:
        self.finished_at: list[float] = []
        self._bodies = [big_files.upload(big_files.csv_file(score)) for score in (10, 11)]
        self._over = Event()

    @contextmanager
    def repeated(self, console: Audience) -> Iterator[None]:
        with ThreadPoolExecutor(1) as thread:
            importing = thread.submit(self._repeat, console)
            try:
                yield
            finally:
                self._over.set()
        importing.result()

    def _repeat(self, console: Audience) -> None:
        console.await_console()
        for body in cycle(self._bodies):
            try:
                console.ask("party/import", body)
            except (ConnectionError, HTTPException):
                if self._over.wait(PATIENCE_S):  # the probe ends the service after its last duel
                    return
                raise
            self.finished_at.append(time.monotonic())


def measure(duels: int = DUELS) -> Readings:
    imports = Imports()
    with room.outputs() as (room_blocks, _, _), screen.output() as (screen_block, _):
        config = outputs_config(screen_block, room_blocks)
        seen = run_probe("show", config, **CROWD, duels=duels, meanwhile=imports.repeated)
    play_began = seen["origin"] + seen["tumbles"][0]["released"] / 1000
    return {
        "combined_tumble_edge_to_lamp_p99_ms": seen["edge_to_lamp_p99_ms"],
        "combined_release_to_sound_p99_ms": release_to_sound(seen),
        "combined_imports_in_play": sum(at > play_began for at in imports.finished_at),
        "combined_rss_mb": seen["rss_mb"],
    }


if __name__ == "__main__":
    print_figures(measure(*map(int, sys.argv[1:])))
