"""`dome bridge` and `dome run --backend bridge`, on ptys of the test's own."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest
import serial
from click.testing import CliRunner
from serial.tools import list_ports

from firmware_bridge import flash
from firmware_bridge.port import USB_ID, BridgeError, find_pico
from prop.cli import main
from tests.bridge.board import Board
from tests.support import wait_for


@pytest.fixture
def usb(monkeypatch):
    """What is on USB, by device name."""
    devices = {}

    def comports():
        return [SimpleNamespace(device=name, vid=v, pid=p) for name, (v, p) in devices.items()]

    monkeypatch.setattr(list_ports, "comports", comports)
    return devices


@pytest.fixture
def blank(tmp_path, monkeypatch):
    monkeypatch.setattr(flash, "_RESET_S", 0)
    board = Board(tmp_path, ticks=None, blank=True)
    yield board
    board.unplug()


@pytest.fixture
def board(tmp_path):
    board = Board(tmp_path, ticks=None).plug()
    yield board
    board.unplug()


def dome(*words):
    return CliRunner().invoke(main, words, catch_exceptions=False)


@contextmanager
def running(folder, *words):
    """Yields a function that gives all that the command has printed so far."""
    log = folder / "printed"
    with log.open("w") as out:
        child = subprocess.Popen(
            [sys.executable, "-m", "prop", *words],
            stdout=out,
            stderr=out,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
    try:
        yield log.read_text
        child.send_signal(signal.SIGINT)
        assert child.wait(30) == 0 and "Traceback" not in log.read_text()
    finally:
        child.kill()
        child.wait()


def test_the_pico_is_told_from_other_devices_by_its_usb_id(usb):
    usb |= {"modem": (0x12D1, 0x1001), "built in": (None, None), "probe": (0x2E8A, 0x000C)}
    with pytest.raises(BridgeError, match="No Pico"):
        find_pico()
    usb["first"] = USB_ID
    assert find_pico() == "first"
    usb["second"] = USB_ID
    with pytest.raises(BridgeError, match=r"first, second.*\[bridge\]"):
        find_pico()


def test_flash_installs_firmware_that_answers_and_keeps_the_owners_program(blank, usb):
    (blank.flash / "main.py").write_text("print('blink')\n")
    usb[blank.plug().port] = USB_ID
    done = dome("bridge", "flash")
    assert done.exit_code == 0 and "is running" in done.stdout, done.output
    assert flash.KEPT_MAIN in done.stdout
    assert (blank.flash / flash.KEPT_MAIN).read_text() == "print('blink')\n"
    for there, here in flash.FILES.items():
        assert (blank.flash / there).read_bytes() == here.read_bytes()
    assert blank.given("watchdog") == []


def test_flash_replaces_its_own_older_firmware(blank):
    (blank.flash / "firmware_bridge/board").mkdir(parents=True)
    (blank.flash / "firmware_bridge/wire.py").write_text("VERSION = 0\n")
    (blank.flash / "main.py").write_text("import firmware_bridge.wire\n")
    done = dome("bridge", "flash", "--port", blank.plug().port)
    assert done.exit_code == 0, done.output
    assert not (blank.flash / flash.KEPT_MAIN).exists()


def test_flash_changes_nothing_on_a_micropython_that_is_too_old(blank):
    (blank.flash / "rp2.py").write_text("")  # it has no DMA
    done = dome("bridge", "flash", "--port", blank.plug().port)
    assert done.exit_code == 1 and "1.23 or newer" in done.stderr and "BOOTSEL" in done.stderr
    assert [path.name for path in blank.flash.iterdir()] == ["rp2.py"]


def test_flash_tells_the_owner_of_a_new_pico_how_to_get_micropython(usb):
    done = dome("bridge", "flash")
    assert done.exit_code == 1 and "BOOTSEL" in done.stderr and ".uf2" in done.stderr


@pytest.mark.parametrize("command", ["flash", "monitor"])
def test_a_port_that_the_dome_holds_is_left_alone(board, command):
    with serial.Serial(board.port, exclusive=True):
        done = dome("bridge", command, "--port", board.port)
    assert done.exit_code == 1 and "Another program holds" in done.stderr


def test_a_file_is_no_port(tmp_path):
    (tmp_path / "notes").write_text("mine")
    done = dome("bridge", "flash", "--port", str(tmp_path / "notes"))
    assert done.exit_code == 1 and "fails as a serial port" in done.stderr
    assert (tmp_path / "notes").read_text() == "mine"


def test_the_monitor_puts_the_traffic_in_words(board, tmp_path):
    def presses():  # again and again, since a stalled machine may lose one
        for on in (False, True):
            board.switch("die_black", on)
            time.sleep(0.05)

    with running(tmp_path, "bridge", "monitor", "--port", board.port) as printed:
        wait_for(lambda: "connected: RP2040, firmware 1" in printed())
        wait_for(lambda: presses() or "black die trigger (GP4) on" in printed())
        board.cable.write(b"AT\r\n")
        wait_for(lambda: "noise: AT" in printed())
        board.unplug()
        wait_for(lambda: "unplugged" in printed())
    assert "heartbeat" not in printed()


def test_dome_run_waits_for_its_pico_plays_in_real_time_and_leaves_it_dark(tmp_path):
    board = Board(tmp_path, ticks=None)
    config = f'[console]\nport = 0\n[rules]\ntumble_ms = 0\n[bridge]\nport = "{board.port}"\n'
    Path(os.environ["DOME_CONFIG"]).write_text(config)

    def throw():
        for names, on in (("hand", True), ("die", True), ("die", False)):
            for side in ("black", "white"):
                board.switch(f"{names}_{side}", on)
            time.sleep(0.15)
        return re.search(r"rolls \d+ to ", printed())

    try:
        with running(tmp_path, "run", "--backend", "bridge") as printed:
            wait_for(lambda: "Plug the Pico in" in printed())
            board.plug()
            wait_for(lambda: "pico: working again" in printed())
            wait_for(throw)
        assert "display" not in printed()  # a laptop's own I2C buses are left alone
        wait_for(lambda: not any(board.duties.values()) and not any(board.frames[-1]))
    finally:
        board.unplug()
