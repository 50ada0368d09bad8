"""What tests of every part share."""

import shutil
import socket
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
def notify_socket(patience_s=30):
    """systemd's end. Its name is NOTIFY_SOCKET, in a folder of its own since it must be short."""
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd,
    ):
        systemd.bind(f"{folder}/notify")
        systemd.settimeout(patience_s)
        yield systemd
