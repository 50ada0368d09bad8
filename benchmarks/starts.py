"""Start to playable. The dome and MPF take turns, so that a busy moment falls on both."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.gauges import last_words, launch
from tests.support import notify_socket

STARTS = 9


def start_ms(data: Path) -> float:
    """From starting `dome run` to its READY=1."""
    config = data.parent / "config.toml"
    config.touch()
    settings = {"DOME_DATA": str(data), "DOME_CONFIG": str(config), "SDL_AUDIODRIVER": "dummy"}
    command = [sys.executable, "-m", "prop", "run", "--backend", "mock", "--port", "0"]
    with notify_socket() as systemd:
        env = os.environ | settings | {"NOTIFY_SOCKET": systemd.getsockname()}
        began, quiet = time.perf_counter(), subprocess.DEVNULL
        with subprocess.Popen(command, env=env, stdout=quiet, stderr=quiet) as service:
            try:
                while b"READY=1" not in systemd.recv(200):
                    pass
                return (time.perf_counter() - began) * 1000
            finally:
                service.terminate()


def measure(mpf_python: str) -> dict[str, float]:
    dome, mpf = [], []
    with TemporaryDirectory() as folder:
        for _ in range(STARTS):
            dome.append(start_ms(Path(folder, "data")) / 1000)
            said = last_words(launch(mpf_python, "-m", "benchmarks.pinball", "start"))
            mpf.append(said["ready_s"])
    return {"ready_s": median(dome), "mpf_ready_s": median(mpf)}
