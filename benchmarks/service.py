"""Runs the probe, and listens to its mixer and its pages from outside."""

import json
import math
import os
import sys
import time
import wave
from bisect import bisect_left
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any

from benchmarks.audience import Audience
from benchmarks.gauges import Readings, figure_of, last_words, launch, p99
from prop.bundle import bundled
from prop.show.cues import SOUNDS
from prop.show.lights.timing import FRAME_MS

DUELS = 20
SPARK_FRAMES = 400  # 8 ms
ON_TIME_MS = 4  # after its beat
_QUIET = 256  # bytes of silence before an onset


def write_bare_sparks(folder: Path) -> None:
    """Only the start of each spark, and silence for all else, so that every onset is plain."""
    folder.mkdir()
    for name in SOUNDS:
        with wave.open(str(bundled("sounds") / f"{name}.wav")) as whole:
            shape, samples = whole.getparams(), whole.readframes(whole.getnframes())
        kept = samples[: 2 * SPARK_FRAMES] if name.startswith("spark") else b""
        with wave.open(str(folder / f"{name}.wav"), "wb") as bare:
            bare.setparams(shape)
            bare.writeframes(kept.ljust(len(samples), b"\0"))


def listen(pipe: Path, onsets: list[float]) -> None:
    with pipe.open("rb", buffering=0) as mixer:
        quiet = True
        while samples := mixer.read(1 << 16):
            if quiet and samples.strip(b"\0"):
                onsets.append(time.monotonic())
            quiet = not samples[-_QUIET:].strip(b"\0")


def run_probe(
    part: str, config: str, pages: int, stalled: int = 0, duels: int = DUELS
) -> dict[str, Any]:
    with TemporaryDirectory() as name:
        folder, onsets = Path(name), []
        write_bare_sparks(folder / "sounds")
        (folder / "config.toml").write_text(f'sound.folder = "sounds"\n{config}')
        os.mkfifo(folder / "mixer")
        Thread(target=listen, args=(folder / "mixer", onsets), daemon=True).start()
        audience = Audience(folder / "data", pages, stalled)
        child = launch(
            *(sys.executable, "-m", "benchmarks.probe", part, str(audience.port)),
            DOME_CONFIG=str(folder / "config.toml"),
            DOME_DATA=str(folder / "data"),
            PROBE_DUELS=str(duels),
            SDL_AUDIODRIVER="disk",
            SDL_DISKAUDIOFILE=str(folder / "mixer"),
            SDL_LOGGING="*=quiet",
        )
        seen = audience.during(lambda: last_words(child))
    origin = seen["origin"]
    seen["onsets"] = [1000 * (at - origin) for at in onsets]
    seen["page_delays"] = [1000 * (at - origin) - event for event, at in audience.arrivals]
    return seen


def lamp() -> dict[str, float]:
    seen = run_probe("lamp", "rules.debounce_ms = 0", pages=2)
    return {key: seen[key] for key in ("edge_to_lamp_p50_ms", "edge_to_lamp_p99_ms")}


def show(duels: int = DUELS) -> Readings:
    seen = run_probe("show", "", pages=2, duels=duels)
    frames, onsets = seen["frames"], seen["onsets"]
    moments = [moment for moment, _ in frames]

    def on_the_bus(moment: float) -> float:
        return frames[bisect_left(moments, moment - 0.01)][1]

    first_sparks, apart, lateness, sent, seconds = [], [], [], 0, 0.0
    for tumble in seen["tumbles"]:
        heard = [at for at in onsets if tumble["released"] < at < tumble["ended"] + 100]
        first_sparks.append(heard[0] - tumble["released"])
        for lit in map(on_the_bus, tumble["impacts"]):
            apart.append(min(abs(at - lit) for at in heard))
        beats = range(math.ceil(tumble["began"] / FRAME_MS), int(tumble["ended"] / FRAME_MS))
        late = [on_the_bus(beat * FRAME_MS) - beat * FRAME_MS for beat in beats]
        lateness += late
        sent, seconds = sent + sum(ms < FRAME_MS for ms in late), seconds + len(beats) / 60
    return {key: seen[key] for key in ("rss_mb", "attract_cpu_percent")} | {
        "tumble_edge_to_lamp_p99_ms": seen["edge_to_lamp_p99_ms"],
        "release_to_sound_p99_ms": first_sparks,
        "light_against_sound_p99_ms": p99(apart),
        "ring_frames_a_second": sent / seconds,
        "ring_on_time_percent": 100 * sum(ms <= ON_TIME_MS for ms in lateness) / len(lateness),
    }


def crowd() -> dict[str, float]:
    seen = run_probe("show", "", pages=50, stalled=5)
    return {
        "crowd_event_to_page_p99_ms": p99(seen["page_delays"]),
        "crowd_tumble_edge_to_lamp_p99_ms": seen["edge_to_lamp_p99_ms"],
        "crowd_rss_mb": seen["rss_mb"],
    }


if __name__ == "__main__":
    for part in (lamp, show, crowd):
        if part.__name__ in (sys.argv[1:] or [part.__name__]):
            print(json.dumps({key: figure_of(each) for key, each in part().items()}), flush=True)
