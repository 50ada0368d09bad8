"""The service under its largest imports and exports: how long edges wait, and the peak memory."""

import json
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import big_files
from benchmarks.audience import Audience
from benchmarks.gauges import last_words, launch
from benchmarks.ledger import STORED, fill

QUIET_S = 5
Spell = tuple[str, float, float]  # a part's name, and when it began and ended


def _drive(console: Audience) -> list[Spell]:
    kinds = big_files.csv_file, big_files.turned_csv_file, big_files.json_file, big_files.workbook
    bodies, spells = [big_files.upload(kind(11)) for kind in kinds], []
    first = big_files.upload(big_files.csv_file(10))

    @contextmanager
    def part(name: str) -> Iterator[None]:
        began = time.monotonic()
        yield
        spells.append((name, began, time.monotonic()))

    console.await_console()
    time.sleep(4)  # for the first backup
    with part("quiet"):
        time.sleep(QUIET_S)
    with part("import"):
        console.ask("party/import", first)
    time.sleep(1)
    with ThreadPoolExecutor(4) as at_once:
        with part("preview"):
            list(at_once.map(partial(console.ask, "party/preview"), bodies))
        with part("export"):
            for route in ("export?format=json", "export/download?format=json", "export?format=csv"):
                console.ask(route)
            list(at_once.map(console.ask, ("export", "evenings", "stats", "history")))
    with part("import"):
        console.ask("party/import", bodies[0])
    return spells


def measure() -> dict[str, float]:
    with TemporaryDirectory() as name:
        data, config = Path(name, "data"), Path(name, "config.toml")
        config.touch()
        fill(data, STORED)
        console = Audience(data, pages=0, stalled=0)
        child = launch(
            *(sys.executable, "-m", "benchmarks.probe", "load", str(console.port)),
            DOME_CONFIG=str(config),
            DOME_DATA=str(data),
            SDL_AUDIODRIVER="dummy",
        )
        try:
            spells = _drive(console)
        finally:
            (data / "finished").touch()
            seen = last_words(child)
    figures = {"load_service_mb": seen["service_mb"], "load_job_mb": seen["job_mb"]}
    for name, began, ended in spells:
        worst = max(delay for due, delay, _ in seen["delays"] if began <= due <= ended)
        key = f"load_{name}_worst_edge_ms"
        figures[key] = max(worst, figures.get(key, 0))
        used = [cpu_ms for due, _, cpu_ms in seen["delays"] if began <= due <= ended]
        key = f"load_{name}_loop_cpu_ms"
        figures[key] = max(figures.get(key, 0), *(b - a for a, b in pairwise(used)))
    return figures


if __name__ == "__main__":
    print(json.dumps(measure()))
