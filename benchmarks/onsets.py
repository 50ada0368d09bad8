"""When each spark leaves the mixer. A process of its own listens, so that nothing delays it."""

import json
import os
import sys
import time
import wave
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.gauges import last_words, launch
from prop.bundle import bundled
from prop.show.cues import SOUNDS

SPARK_FRAMES = 400  # 8 ms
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


@contextmanager
def listening(pipe: Path) -> Iterator[list[float]]:
    """Make a pipe for the mixer. The list has the onsets once the block and the mixer end."""
    os.mkfifo(pipe)
    onsets, listener = [], launch(sys.executable, "-m", "benchmarks.onsets", pipe)
    try:
        yield onsets
        onsets += last_words(listener)
    finally:
        listener.kill()


def _listen(pipe: Path) -> Iterator[float]:
    with pipe.open("rb", buffering=0) as mixer:
        quiet = True
        while samples := mixer.read(1 << 16):
            if quiet and samples.strip(b"\0"):
                yield time.monotonic()
            quiet = not samples[-_QUIET:].strip(b"\0")


if __name__ == "__main__":
    print(json.dumps(list(_listen(Path(sys.argv[1])))))
