"""`dome run --backend mock`, with a thread inside that presses its pins and watches its outputs.

The first argument is "lamp" for presses alone, "show" for duels, or "load" for the loop's delays.
The second is the console's port, and the third is the number of duels.
"""

import ctypes
import os
import resource
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from threading import Thread
from typing import Any

from benchmarks import gauges
from prop.cli import main
from prop.devices.outputs.screen import Screen
from prop.rules.characters import roll_character
from prop.rules.commands import Amend, Seat
from prop.rules.dice import Dice
from prop.rules.switches import DIE, HAND, SIDES
from prop.service.loop import Service
from prop.show.scene import Tumble

PRESSES_A_TUMBLE = 5
DISPLAY_FRAME_S = 0.093  # a whole frame at I2C's 100 kHz
KNOCK_EVERY_S = 0.005
_NEXT_FILE = 13  # where glibc's FILE keeps the one opened before it, in words


def unbuffer_the_sound_file() -> None:
    """SDL's disk driver writes through stdio, which would hold samples back for 20 ms."""
    libc = ctypes.CDLL(None)
    file = ctypes.c_void_p.in_dll(libc, "_IO_list_all")
    sound = Path(os.environ["SDL_DISKAUDIOFILE"]).stat()
    while not os.path.samestat(os.fstat(libc.fileno(file)), sound):
        file = ctypes.c_void_p(ctypes.cast(file, ctypes.POINTER(ctypes.c_void_p))[_NEXT_FILE])
    libc.setvbuf(file, None, 2, 0)


class Probe:
    """Presses the running service's mock pins, and times its outputs."""

    def __init__(self, service: Service) -> None:
        self.service, self.board, self.watch = service, service.devices.board, gauges.Stopwatch()
        self.origin = time.monotonic() - service.clock.now() / 1000

    def settle(self) -> dict[str, Any]:
        while not self.service.join.sign_in:
            time.sleep(0.05)
        time.sleep(4)  # for the pages to connect, and the first backup
        self.board.watch_lamp("black", lambda duty: duty > 0.3 and self.watch.lit())
        return {"origin": self.origin}

    def lamp(self) -> dict[str, Any]:
        return self.settle() | self.watch.time_many(partial(self.board.press, "hand_black"))

    def show(self) -> dict[str, Any]:
        service, board = self.service, self.board
        figures = self.settle() | {"attract_cpu_percent": gauges.idle_cpu_percent()}
        unbuffer_the_sound_file()
        for side in SIDES:
            for command in (Amend(((None, roll_character(side, Dice())),)), Seat(side, side)):
                service.on_loop(partial(service.execute, command))
        board.oled.frame_s = DISPLAY_FRAME_S
        frames = self.note_frames()
        tumbles = [self.duel() for _ in range(int(sys.argv[3]))]
        figures |= self.watch.figures() | {"rss_mb": gauges.memory_mb()}
        return figures | {"tumbles": tumbles, "frames": frames}

    def load(self) -> dict[str, Any]:
        """Put a call in the edges' inbox on a fixed beat, until the data folder says `finished`.

        Each is timed from its beat, so a wait for the interpreter counts on either thread.
        Each also notes the loop's processor time, which other programs cannot stretch.
        """
        delays, due = [], time.monotonic()

        def arrived(due: float) -> None:
            delays.append((due, 1000 * (time.monotonic() - due), 1000 * time.thread_time()))

        while not (self.service.setup.data / "finished").exists():
            due += KNOCK_EVERY_S
            time.sleep(max(0, due - time.monotonic()))
            self.service.call_soon(partial(arrived, due))
        job_mb = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
        return {"delays": delays, "service_mb": gauges.memory_mb(), "job_mb": job_mb}

    def note_frames(self) -> list[tuple[float, float]]:
        """For each frame of the ring: the moment that it shows, and when the bus had it."""
        ring, frames, painted = self.service.devices.outputs[1], [], [0.0]
        show = ring.show

        def painting(scene: Any, now: float) -> float:
            painted[0] = now
            return show(scene, now)

        ring.show = painting
        self.board.spi.on_transfer = lambda _: frames.append((painted[0], self.service.clock.now()))
        return frames

    def duel(self) -> dict[str, Any]:
        press = self.board.press
        for switch in (*HAND.values(), *DIE.values()):
            press(switch, True)
        time.sleep(0.5 + Random().random() / 50)  # or it would keep step with the mixer
        press("die_white", False)
        time.sleep(0.05)
        released = self.service.clock.now()
        press("die_black", False)
        time.sleep(0.15)
        tumble = self.tumble_since(released)
        press("hand_black", False)
        time.sleep(gauges.PRESS_EVERY_S / 2)
        for _ in range(PRESSES_A_TUMBLE):
            self.watch.time(partial(press, "hand_black"))
        press("hand_white", False)
        time.sleep(1.2)
        impacts = [tumble.at + impact.t for impact in tumble.bounce.impacts]
        ends = tumble.at + tumble.bounce.duration_ms
        return {"released": released, "began": tumble.at, "ended": ends, "impacts": impacts}

    def tumble_since(self, released: float) -> Tumble:
        """On a busy machine, the last result may still be on show."""
        while self.service.clock.now() < released + 1000 * gauges.PATIENCE_S:
            if isinstance(act := self.service.feed.scene.act, Tumble):
                return act
            time.sleep(0.02)
        raise RuntimeError("The throw was no duel. The machine may be too busy to let go in time.")


def probed(service: Service, ready: Callable[[], None]) -> None:
    def starting() -> None:
        Thread(target=gauges.report, args=(getattr(Probe(service), sys.argv[1]),)).start()
        ready()

    run(service, starting)


Screen.program = "benchmarks.screen_probe"
run, Service.run = Service.run, probed
main(["run", "--backend", "mock", "--port", sys.argv[2]])
