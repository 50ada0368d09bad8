"""The shipped firmware under real MicroPython, on a pty, with only the board's modules faked."""

import os
import shutil
import subprocess
from pathlib import Path
from threading import Lock

from firmware_bridge.flash import FILES
from prop.clock import Clock
from prop.config.schema import PicoPins
from tests.bridge.cable import Cable
from tests.support import need

FAKES = Path(__file__).with_name("fake_board")


class SharedClock(Clock):
    """The host's time and the board's move together, and only when the test says so."""

    def __init__(self):
        super().__init__()
        self.us, self.lock = 0, Lock()

    def now(self):
        with self.lock:
            return self.us / 1000


class Board:
    """With `ticks` of None its clock is the real one. Otherwise `advance` moves it and `clock`.

    A `blank` one has MicroPython alone, and a prompt for mpremote.
    """

    def __init__(self, folder, ticks=0, chip="RP2040", blank=False):
        self.cable = Cable(folder / "pico")
        self.port = self.cable.port
        self.clock = Clock() if ticks is None else SharedClock()
        self.flash = folder / "flash"
        self._ticks, self._chip, self._log = ticks, chip, folder / "outputs"
        self._child = None
        self._log.touch()
        self._program = FAKES / "prompt.py" if blank else "main.py"
        self.flash.mkdir()
        for there, here in () if blank else FILES.items():
            (self.flash / there).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(here, self.flash / there)

    def plug(self):
        self.cable.plug()
        self.boot()
        return self

    def boot(self):
        orders, self._orders = os.pipe()
        ticks = "real" if self._ticks is None else self._ticks
        self._child = subprocess.Popen(
            [need("micropython"), self._program, str(orders), self._log, self._chip, str(ticks)],
            stdin=self.cable.far,
            stdout=self.cable.far,
            stderr=self.cable.far,
            cwd=self.flash,
            env={"MICROPYPATH": str(FAKES)},
            pass_fds=[orders],
        )
        os.close(orders)

    def halt(self):
        if self._child:
            self._child.kill()
            self._child.wait()
            os.close(self._orders)
            self._child = None

    def unplug(self):
        self.halt()
        self.cable.unplug()

    def order(self, *words):
        os.write(self._orders, " ".join(map(str, words)).encode() + b"\n")

    def switch(self, name, on):
        """Close or open a switch to ground."""
        self.order("drive", getattr(PicoPins(), name), 0 if on else "open")

    def advance(self, ms):
        with self.clock.lock:
            self.clock.us += round(ms * 1000)
            self._ticks += round(ms * 1000)
            if self._child:
                self.order("ticks", self._ticks)

    def given(self, output):
        """Everything that one kind of output has been given so far, as lists of words."""
        lines = self._log.read_text().split("\n")[:-1]
        return [line.split()[1:] for line in lines if line.startswith(output)]

    @property
    def duties(self):
        return {int(gpio): int(duty) for gpio, duty in self.given("duty")}

    @property
    def frames(self):
        return [bytes.fromhex(pixels) for _, pixels in self.given("ring")]
