"""A stand-in for the firmware that runs in this process, and can be made to misbehave."""

import os
from binascii import a2b_base64
from contextlib import suppress
from threading import Event, RLock, Thread

from firmware_bridge import wire
from prop.rules.switches import SWITCHES
from tests.bridge.cable import Cable


class FakePico:
    """Bytes go to `receive` and come out of `write`. `now` gives the true time in ms."""

    def __init__(self, now, write, ticks=0, drift_ppm=0):
        self.now, self.write = now, write
        self.version, self.chip = wire.VERSION, "RP2040"
        self.levels, self.duties, self.pixels, self.kinds_heard = 0, [], b"", set()
        self._rate, self._boots = 1000 + drift_ppm / 1000, 0
        self._decoder = wire.Decoder()
        self.reset(ticks)

    def reset(self, ticks=0):
        self._boots += 1
        self._origin = ticks - round(self.now() * self._rate)
        self.encoder, self.plan, self._heard = wire.Encoder(), None, 0
        self._greeted = False

    @property
    def us(self):
        return self._origin + round(self.now() * self._rate)

    def say(self, kind, *fields):
        self.write(self.encoder.encode(kind, *fields))

    def receive(self, data):
        for message in self._decoder.feed(data):
            self.kinds_heard.add(message.kind)
            if message.kind == "hello":
                self._greeted = True
            elif message.kind == "plan" and self._greeted:
                self.plan = message.fields
            elif message.kind == "lamps":
                self.duties = [int(duty) for duty in message.fields]
            elif message.kind == "ring":
                self.pixels = a2b_base64(message.fields[0])
            if message.kind == "bye":
                self.plan = None
            elif message.kind == "hello" or not self.plan:
                self.say("pico", self.version, self._boots, self.chip)
            else:
                self._heard = message.number
                self.beat()

    def beat(self):
        if self.plan:
            ticks = self.us % wire.TICKS
            self.say("beat", self._boots, self.plan[0], ticks, self.levels, self._heard)

    def switch(self, name, on):
        number = SWITCHES.index(name)
        self.levels = self.levels & ~(1 << number) | on << number
        if self.plan:
            self.say("edge", self.us % wire.TICKS, number, int(on))


class PluggedPico(FakePico):
    """The same on a pty at `port`, answering and beating on a thread of its own.

    `plug` it, put `port` in the config's [bridge], and work it with `switch`. `unplug` and `plug`
    may follow any number of times; each is a fresh boot that finds the switches as they were left.
    """

    def __init__(self, path, now):
        self.cable = Cable(path)
        self.port = self.cable.port
        self._turn = RLock()
        self._thread = None
        super().__init__(now, self._write)

    def plug(self):
        self.reset()
        os.set_blocking(self.cable.plug().far, False)
        self._pulled = Event()
        self._thread = Thread(target=self._run, daemon=True)
        self._thread.start()
        return self

    def unplug(self):
        if self._thread:
            self._pulled.set()
            self._thread.join()
        with self._turn:
            self.plan = self._thread = None
            self.cable.unplug()

    def switch(self, name, on):
        with self._turn:
            super().switch(name, on)

    def beat(self):
        with self._turn:
            super().beat()

    def _write(self, data):
        with suppress(BlockingIOError):  # like a Pico, it drops what nobody reads
            self.cable.write(data)

    def _run(self):
        while not self._pulled.is_set():
            data = self.cable.read(wire.BEAT_MS / 1000)
            with self._turn:
                self.receive(data) if data else self.beat()
