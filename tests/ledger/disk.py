"""A disk that fills up, turns read-only or loses its power, under a real process. See disk.c."""

import ctypes
import os
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

from tests.support import need

PROJECT = Path(__file__).parents[2]


def build(folder):
    if sys.platform != "linux":
        pytest.skip("the failing disk needs Linux's LD_PRELOAD")
    source, library = Path(__file__).with_name("disk.c"), folder / "disk.so"
    subprocess.run([need("gcc"), "-shared", "-fPIC", "-o", library, source, "-ldl"], check=True)
    return library


class Disk:
    def __init__(self, library, folder):
        self._library, self._folder = library, folder.resolve()
        self.root, self._log = self._folder / "disk", self._folder / "syncs"
        self.data = self.root / "data"
        self.root.mkdir()

    def dome(self, *words, errno=0, watched=False):
        return self._python("-m", "prop", *words, errno=errno, watched=watched)

    def run(self, play, *arguments, errno=0, watched=False):
        """Call `play(data, *arguments)` in a process of its own. It may assert."""
        call = f"play(Path({str(self.data)!r}), *{arguments!r})"
        imports = f"from pathlib import Path; from {play.__module__} import {play.__name__} as play"
        done = self._python("-c", f"{imports}; {call}", errno=errno, watched=watched)
        assert done.returncode == 0, done.stderr

    def _python(self, *words, errno, watched):
        settings = {"LD_PRELOAD": self._library, "DISK_ROOT": self.root, "DISK_ERRNO": errno}
        if watched:
            self._log.mkdir()
            settings["DISK_LOG"] = self._log
            self._safe = {path.stat().st_ino: _content(path) for path in self._paths()}
            self._pinned = [os.open(path, os.O_PATH) for path in self._paths()]
        env = os.environ | {k: str(v) for k, v in settings.items()} | {"DOME_DATA": str(self.data)}
        command = [sys.executable, *map(str, words)]
        done = subprocess.run(
            command, env=env, cwd=PROJECT, capture_output=True, encoding="utf-8", timeout=120
        )
        for descriptor in self._pinned if watched else ():
            os.close(descriptor)
        return done

    def _paths(self):
        return [self.root, *self.root.rglob("*")]

    def power_cuts(self):
        """For each sync of the watched run: (data folder, all that had been told by then).

        The power goes just before the sync, and again in the middle of it. Only what a sync has
        made safe is left, names in folders included.
        """
        safe, told, numbers = dict(self._safe), [], count()

        def cut(contents):
            folder = self._folder / f"cut-{next(numbers)}"
            _lay_out(folder, self.root.stat().st_ino, contents)
            return folder / "data", list(told)

        for line in (self._log / "log").read_text().splitlines():
            what, rest = line.split(maxsplit=1)
            if what == "told":
                told.append(rest)
                continue
            number, inode = map(int, rest.split())
            old, new = safe.get(inode, b""), (self._log / str(number)).read_bytes()
            yield cut(safe)
            if not new[:1].isdigit():  # a folder's names change all at once
                sectors = range(0, len(new), 512)
                changed = next((n for n in sectors if old[n : n + 512] != new[n : n + 512]), 0)
                half = (changed + len(new)) // 2
                yield cut(safe | {inode: new[:half] + old[half:]})
            safe[inode] = new
        yield cut(safe)


def _content(path):
    if not path.is_dir():
        return path.read_bytes()
    names = (f"{each.stat().st_ino} {each.is_dir():d} {each.name}\n" for each in path.iterdir())
    return "".join(names).encode()


def _lay_out(folder, inode, contents):
    folder.mkdir()
    for line in contents.get(inode, b"").decode().splitlines():
        child, is_folder, name = line.split(maxsplit=2)
        if is_folder == "0":
            (folder / name).write_bytes(contents.get(int(child), b""))
        elif name not in (".", ".."):
            _lay_out(folder / name, int(child), contents)


# Inside the process.


def tell(text):
    """Note, in its place among the syncs, that the players have seen something."""
    with Path(os.environ["DISK_LOG"], "log").open("a") as log:
        log.write(f"told {text}\n")


def fail_with(errno):
    """0 mends the disk."""
    ctypes.c_int.in_dll(ctypes.CDLL(None), "disk_errno").value = errno
