"""The screen output: what a tumble's frame costs, and the service with a screen on."""

import json
import os
import sys
import time
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.gauges import IDLE_S, p99
from benchmarks.service import heard_in, outputs_config, release_to_sound, run_probe
from prop.devices.screen.framebuffer import Framebuffer
from prop.devices.sdl import load_pygame
from prop.show.bounce import throw_dice
from prop.show.scene import Scene, Tumble

TUMBLES, TUMBLE_MS = 10, 2500


def frame_costs(view: str, width: int, height: int, tumbles: int) -> list[float]:
    """Milliseconds of processor time to draw and write each frame, at 16 bits."""
    from prop.devices.screen.monitor import Monitor

    costs = []
    with TemporaryDirectory() as folder:
        (file := Path(folder, "fb")).touch()
        with closing(Framebuffer(file, (width, height, 16))) as framebuffer:
            monitor = Monitor(framebuffer, view)
            for number in range(tumbles):
                now = 10_000.0 * (number + 1)
                monitor.show(Scene(), now - 1)
                rolls = {"black": 1 + number, "white": 12 - number}
                scene = Scene(act=Tumble(now, throw_dice(number, TUMBLE_MS), rolls))
                while now < scene.act.at + TUMBLE_MS:
                    began = time.process_time()
                    now = monitor.show(scene, now)
                    costs.append(1000 * (time.process_time() - began))
    return costs


@patch.dict(os.environ, SDL_VIDEODRIVER="dummy")
def frames() -> dict[str, float]:
    pygame, figures = load_pygame(), {}
    pygame.display.init()
    pygame.font.init()
    pygame.display.set_mode((1, 1), 0, 32)
    for name, *shape in (
        ("720", "top", 720, 720, TUMBLES),
        ("1080", "top", 1080, 1080, TUMBLES),
        ("stage", "stage", 1920, 1080, 1),
    ):
        costs = frame_costs(*shape)
        figures[f"screen_{name}_frame_p50_ms"] = median(costs)
        figures[f"screen_{name}_frame_p99_ms"] = p99(costs)
    return figures


@contextmanager
def output() -> Iterator[tuple[str, Path]]:
    """Its block of the config, and the file in which its process leaves its notes."""
    with TemporaryDirectory() as folder:
        file, saved = Path(folder, "fb"), Path(folder, "notes.json")
        file.touch()
        keys = f'kind = "screen", device = "{file}", width = 1080, height = 1080, depth = 16'
        with patch.dict(os.environ, SCREEN_NOTES=str(saved)):
            yield f"{{{keys}}}", saved


def in_service() -> dict[str, float]:
    with output() as (block, saved):
        seen = run_probe("show", outputs_config(block))
        notes = json.loads(saved.read_text())
    drawn, apart = notes["frames"], []
    moments = [moment for moment, _, _ in drawn]
    for tumble in seen["tumbles"]:
        heard = heard_in(tumble, seen)
        for impact in tumble["impacts"]:
            written = 1000 * (drawn[bisect_left(moments, impact)][1] - seen["origin"])
            apart.append(abs(written - min(heard, key=lambda at: abs(at - impact))))
    idle_until = seen["tumbles"][0]["released"] - 1000
    first, last = (drawn[bisect_left(moments, idle_until - ms)] for ms in (1000 * IDLE_S, 0))
    return {
        "screen_spark_against_sound_p99_ms": p99(apart),
        "screen_tumble_edge_to_lamp_p99_ms": seen["edge_to_lamp_p99_ms"],
        "screen_release_to_sound_p99_ms": p99(release_to_sound(seen)),
        "screen_rss_mb": notes["rss_mb"],
        "screen_idle_cpu_percent": 100 * (last[2] - first[2]) / (last[1] - first[1]),
    }


if __name__ == "__main__":
    parts = [part for part in (in_service, frames) if part.__name__ in sys.argv[1:]]
    print(json.dumps({k: v for part in parts or (in_service, frames) for k, v in part().items()}))
