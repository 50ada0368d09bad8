"""A serial device that can be plugged and unplugged: a pty behind a name that stays."""

import os
import select
import tty


class Cable:
    def __init__(self, path):
        self.path, self.port = path, str(path)
        self.far = None  # the device's end

    def plug(self):
        self.far, self._near = os.openpty()
        tty.setraw(self._near)
        self.path.symlink_to(os.ttyname(self._near))
        return self

    def unplug(self):
        if self.far is not None:
            self.path.unlink()
            os.close(self.far)
            os.close(self._near)
            self.far = None

    def read(self, seconds):
        return os.read(self.far, 4096) if select.select([self.far], [], [], seconds)[0] else b""

    def write(self, data):
        while data:
            data = data[os.write(self.far, data) :]
