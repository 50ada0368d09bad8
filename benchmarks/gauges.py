"""The same instruments for the dome and for its baselines. They need only the standard library."""

import json
import math
import os
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from threading import Event
from typing import Any

PROJECT = Path(__file__).resolve().parents[1]
PRESSES = 50
PRESS_EVERY_S = 0.4  # any faster would ask a lamp for more flashes than it may give
IDLE_S = 5
PATIENCE_S = 5
_STAT = Path("/proc/stat")

Reading = float | list[float]  # one round's figure, or its samples for a p99 over all rounds
Readings = dict[str, Reading]


def launch(*command: str | Path, **environment: str) -> subprocess.Popen[str]:
    """The child can tell its own age, from before it existed."""
    environment["LAUNCHED_AT"] = repr(time.monotonic())
    return subprocess.Popen(
        command, cwd=PROJECT, env=os.environ | environment, stdout=subprocess.PIPE, text=True
    )


def last_words(child: subprocess.Popen[str]) -> Any:
    said, _ = child.communicate()
    if child.returncode:
        raise RuntimeError(f"{child.args} failed:\n{said}")
    return json.loads(said.splitlines()[-1])


def age_s() -> float:
    return time.monotonic() - float(os.environ["LAUNCHED_AT"])


def memory_mb(field: str = "VmHWM") -> float:
    """The peak. `getrusage` would count the parent's too."""
    status = Path("/proc/self/status").read_text()
    return int(status.split(f"{field}:")[1].split()[0]) / 1024


def idle_cpu_percent() -> float:
    used, began = time.process_time(), time.monotonic()
    time.sleep(IDLE_S)
    return 100 * (time.process_time() - used) / (time.monotonic() - began)


def processor_ticks() -> tuple[int, int]:
    """Those worked, and those that a virtual machine wanted and its host gave to another."""
    user, nice, system, _, _, hard, soft, stolen = map(int, _STAT.read_text().split()[1:9])
    return user + nice + system + hard + soft, stolen


def p99(values: Sequence[float]) -> float:
    """By nearest rank, so of under a hundred values it is the worst."""
    return sorted(values)[math.ceil(0.99 * len(values)) - 1]


def figure_of(*rounds: Reading) -> float:
    """The median of the rounds' figures, or the p99 of their samples pooled."""
    if isinstance(rounds[0], list):
        return round(p99([sample for samples in rounds for sample in samples]), 3)
    return round(median(rounds), 3)


def print_figures(readings: Readings) -> None:
    print(json.dumps({key: figure_of(reading) for key, reading in readings.items()}), flush=True)


class Stopwatch:
    """Times a press until `lit` is called, on any thread."""

    def __init__(self) -> None:
        self.delays_ms: list[float] = []
        self._lit_at, self._done = 0.0, Event()

    def lit(self) -> None:
        if not self._done.is_set():
            self._lit_at = time.monotonic()
            self._done.set()

    def time(self, press: Callable[[bool], object]) -> None:
        self._done.clear()
        pressed_at = time.monotonic()
        press(True)
        time.sleep(PRESS_EVERY_S / 2)
        if not self._done.wait(PATIENCE_S):  # a late lamp is a slow figure, not a failure
            raise RuntimeError("The lamp did not light.")
        self.delays_ms.append(1000 * (self._lit_at - pressed_at))
        press(False)
        time.sleep(PRESS_EVERY_S / 2)

    def figures(self) -> dict[str, float]:
        return {
            "edge_to_lamp_p50_ms": median(self.delays_ms),
            "edge_to_lamp_p99_ms": p99(self.delays_ms),
        }

    def time_many(self, press: Callable[[bool], object]) -> dict[str, float]:
        for _ in range(PRESSES):
            self.time(press)
        return self.figures()


def report(measuring: Callable[[], dict[str, Any]]) -> None:
    """From a probe's thread: print the figures and end the process, whatever else it runs."""
    try:
        print(json.dumps(measuring()), flush=True)
    except Exception as error:
        print(repr(error), flush=True)
        os._exit(1)
    os._exit(0)
