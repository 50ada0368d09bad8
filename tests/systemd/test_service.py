"""`dome run` on a fake Pi's header, as systemd would start it."""

import os
import re
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from tests.devices import fake_pi
from tests.support import notify_socket, wait_for

CONFIG = 'console.port = 0\nring.pixels = 0\ndisplay.driver = "none"\nrules.tumble_ms = 0\n'


class Unit:
    def __init__(self, root, systemd, more):
        Path(os.environ["DOME_CONFIG"]).write_text(CONFIG + more)
        with suppress(FileExistsError):
            os.mkfifo(root / "wires")
        self.wires = os.open(root / "wires", os.O_RDWR)
        self.root, self._systemd, self._journal = root, systemd, root / "journal"
        given = {"NOTIFY_SOCKET": systemd.getsockname(), "WATCHDOG_USEC": "200000"}
        with self._journal.open("w") as journal:
            self.child = subprocess.Popen(
                [sys.executable, "-m", "tests.devices.fake_pi", "run"],
                env=os.environ | given | {"FAKE_PI": str(root)},
                stdout=journal,
                stderr=journal,
            )

    @property
    def journal(self):
        return self._journal.read_text()

    def notice(self, patience_s=30):
        self._systemd.settimeout(patience_s)
        with suppress(TimeoutError):
            return self._systemd.recv(100).decode()
        return None


@pytest.fixture
def start(tmp_path):
    units = []
    with notify_socket() as systemd:
        yield lambda more="": units.append(Unit(tmp_path, systemd, more)) or units[-1]
    for unit in units:
        unit.child.kill()
        unit.child.wait()
        os.close(unit.wires)


def test_it_says_when_it_is_ready_plays_a_duel_and_stops_dark_on_sigterm(start, tmp_path):
    fake_pi.build(tmp_path, {15: "pinctrl-rp1"})
    unit = start()
    assert (unit.notice(), unit.notice()) == ("READY=1", "WATCHDOG=1")

    def throw():
        for lines in (b"17 0\n27 0\n22 0\n23 0\n", b"22 1\n23 1\n"):
            os.write(unit.wires, lines)
            time.sleep(0.2)
        return re.search(r"rolls \d+ to ", unit.journal)

    wait_for(throw)
    unit.child.terminate()
    assert unit.child.wait(30) == 0 and "Traceback" not in unit.journal
    duties = [line.split() for line in (tmp_path / "duties").read_text().splitlines()]
    assert {pin for pin, duty in duties if duty != "0"} >= {"12", "13"}
    assert set(dict(duties).values()) == {"0"}


def test_a_pulse_that_a_kill_left_on_is_ended_before_the_restart_is_ready(start, tmp_path):
    def levels():
        lines = (tmp_path / "duties").read_text().splitlines()
        return [line.split()[1] for line in lines if line.startswith("24 ")]

    fake_pi.build(tmp_path, {0: "pinctrl-rp1"})
    relay = 'outputs = [{kind = "pin", pin = 24, on = ["hand"], pulse_ms = 5000}]'
    unit = start(relay)
    assert unit.notice() == "READY=1"
    os.write(unit.wires, b"17 0\n")
    wait_for(lambda: levels()[-1] == "100")
    unit.child.kill()
    unit.child.wait()
    assert levels()[-1] == "100"
    unit = start(relay)
    wait_for(lambda: unit.notice() == "READY=1")
    assert levels()[-1] == "0"


def test_the_watchdog_starves_once_no_edge_can_arrive(start, tmp_path):
    fake_pi.build(tmp_path, {0: "pinctrl-rp1"})
    unit = start()
    wait_for(lambda: unit.notice() == "WATCHDOG=1")
    os.write(unit.wires, b"die\n")
    wait_for(lambda: unit.notice(patience_s=1) is None)
    wait_for(lambda: "switches: The pins cannot be read" in unit.journal)
    assert unit.child.poll() is None


def test_off_a_pi_it_exits_1_names_the_simulator_and_is_never_ready(start):
    unit = start()
    assert unit.child.wait(30) == 1 and "dome sim" in unit.journal
    assert unit.notice(patience_s=0.01) is None
