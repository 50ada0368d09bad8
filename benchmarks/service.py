"""Runs the probe, and listens to its mixer and its pages from outside."""

import math
import sys
from bisect import bisect_left
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.audience import Audience
from benchmarks.gauges import Readings, last_words, launch, p99, print_figures
from benchmarks.onsets import listening, write_bare_sparks
from prop.show.lights.timing import FRAME_MS

DUELS = 20
CROWD = {"pages": 50, "stalled": 5}
ON_TIME_MS = 4  # after its beat


def run_probe(
    part: str,
    config: str = "",
    pages: int = 2,
    stalled: int = 0,
    duels: int = DUELS,
    meanwhile: Callable[[Audience], AbstractContextManager[object]] = nullcontext,
) -> dict[str, Any]:
    """What the probe saw, with the times of what was heard and of what reached the pages."""
    with TemporaryDirectory() as name, listening(Path(name, "mixer")) as onsets:
        folder = Path(name)
        write_bare_sparks(folder / "sounds")
        (folder / "config.toml").write_text(f'sound.folder = "sounds"\n{config}')
        audience = Audience(folder / "data", pages, stalled)
        child = launch(
            *(sys.executable, "-m", "benchmarks.probe", part, str(audience.port), str(duels)),
            DOME_CONFIG=str(folder / "config.toml"),
            DOME_DATA=str(folder / "data"),
            SDL_AUDIODRIVER="disk",
            SDL_DISKAUDIOFILE=str(folder / "mixer"),
            SDL_LOGGING="*=quiet",
        )
        with meanwhile(audience):
            seen = audience.during(lambda: last_words(child))
    origin = seen["origin"]
    seen["onsets"] = [1000 * (at - origin) for at in onsets]
    seen["page_delays"] = [1000 * (at - origin) - event for event, at in audience.arrivals]
    return seen


def outputs_config(*blocks: str) -> str:
    return f"outputs = [{', '.join(blocks)}]"


def heard_in(tumble: dict[str, Any], seen: dict[str, Any]) -> list[float]:
    return [at for at in seen["onsets"] if tumble["released"] < at < tumble["ended"] + 100]


def release_to_sound(seen: dict[str, Any]) -> list[float]:
    return [heard_in(tumble, seen)[0] - tumble["released"] for tumble in seen["tumbles"]]


def lamp() -> dict[str, float]:
    seen = run_probe("lamp", "rules.debounce_ms = 0")
    return {key: seen[key] for key in ("edge_to_lamp_p50_ms", "edge_to_lamp_p99_ms")}


def show(duels: int = DUELS) -> Readings:
    seen = run_probe("show", duels=duels)
    frames = seen["frames"]
    moments = [moment for moment, _ in frames]

    def on_the_bus(moment: float) -> float:
        return frames[bisect_left(moments, moment - 0.01)][1]

    apart, lateness, sent, seconds = [], [], 0, 0.0
    for tumble in seen["tumbles"]:
        heard = heard_in(tumble, seen)
        for lit in map(on_the_bus, tumble["impacts"]):
            apart.append(min(abs(at - lit) for at in heard))
        beats = range(math.ceil(tumble["began"] / FRAME_MS), int(tumble["ended"] / FRAME_MS))
        late = [on_the_bus(beat * FRAME_MS) - beat * FRAME_MS for beat in beats]
        lateness += late
        sent, seconds = sent + sum(ms < FRAME_MS for ms in late), seconds + len(beats) / 60
    return {key: seen[key] for key in ("rss_mb", "attract_cpu_percent")} | {
        "tumble_edge_to_lamp_p99_ms": seen["edge_to_lamp_p99_ms"],
        "release_to_sound_p99_ms": release_to_sound(seen),
        "light_against_sound_p99_ms": p99(apart),
        "ring_frames_a_second": sent / seconds,
        "ring_on_time_percent": 100 * sum(ms <= ON_TIME_MS for ms in lateness) / len(lateness),
    }


def crowd() -> dict[str, float]:
    seen = run_probe("show", **CROWD)
    return {
        "crowd_event_to_page_p99_ms": p99(seen["page_delays"]),
        "crowd_tumble_edge_to_lamp_p99_ms": seen["edge_to_lamp_p99_ms"],
        "crowd_rss_mb": seen["rss_mb"],
    }


if __name__ == "__main__":
    for part in (lamp, show, crowd):
        if part.__name__ in (sys.argv[1:] or [part.__name__]):
            print_figures(part())
