"""What tests of every part share."""

import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager

import pytest


def need(program):
    """The path of a system program, or a skip that names it."""
    return shutil.which(program) or pytest.skip(f"{program} is not installed")


def wait_for(condition, patience_s=30):
    """Wait until `condition()` is true, and return its value."""
    deadline = time.monotonic() + patience_s
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.005)
    return value


@contextmanager
def virtual_screen():
    """Yields the DISPLAY of an X server of its own."""
    command = [need("Xvfb"), "-displayfd", "1", "-screen", "0", "1440x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


@contextmanager
def notify_socket(patience_s=30):
    """systemd's end. Its name is NOTIFY_SOCKET, in a folder of its own since it must be short."""
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd,
    ):
        systemd.bind(f"{folder}/notify")
        systemd.settimeout(patience_s)
        yield systemd
