"""The unit files, read by systemd's own programs."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from tests.support import need
from tests.systemd.card import PROJECT

SYSTEMD = PROJECT / "systemd"
UNITS = ("dicing-dome.service", "dome-poweroff.path", "dome-poweroff.service")


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, **options)


def settings(key, unit="dicing-dome.service"):
    lines = re.findall(rf"^{key}=(.*)$", (SYSTEMD / unit).read_text(), re.M)
    return " ".join(lines).split()


def unit_environment():
    return dict(pair.split("=") for pair in settings("Environment"))


def test_systemd_accepts_the_units_without_a_word(tmp_path):
    (tmp_path / "bin").mkdir()
    shutil.copy(need("true"), tmp_path / "bin/dome")
    for name in UNITS:
        text = (SYSTEMD / name).read_text().replace("/opt/dicing-dome/current", str(tmp_path))
        (tmp_path / name).write_text(text)
    done = run(need("systemd-analyze"), "verify", "--man=no", *(tmp_path / name for name in UNITS))
    assert (done.returncode, done.stdout + done.stderr) == (0, "")


def test_the_sandbox_scores_3_or_better():
    limit = ("security", "--offline=true", "--threshold=30")
    done = run(need("systemd-analyze"), *limit, SYSTEMD / "dicing-dome.service")
    assert done.returncode == 0 and "Overall exposure level" in done.stdout, done.stdout


def test_the_sandbox_lets_the_dome_reach_its_devices_and_the_network():
    for hiding in ("PrivateDevices", "PrivateNetwork", "PrivateUsers", "ProcSubset"):
        assert not settings(hiding)
    assert {"AF_UNIX", "AF_INET", "AF_INET6"} <= set(settings("RestrictAddressFamilies"))
    drivers = (SYSTEMD / "dome-modules.conf").read_text().split("\n")
    for kind, group, driver in [
        ("gpiochip", "gpio", None),
        ("fb", "video", None),
        ("ttyAMA", "dialout", None),
        ("i2c", "i2c", "i2c-dev"),
        ("spi", "spi", "spidev"),
        ("alsa", "audio", "snd"),
        ("input", "input", "evdev"),
        ("ttyACM", "dialout", "cdc_acm"),
        ("ttyUSB", "dialout", "usbserial"),
    ]:
        assert f"char-{kind}" in settings("DeviceAllow")
        assert group in settings("SupplementaryGroups")
        assert driver is None or driver in drivers


def test_it_waits_a_short_while_for_udev_and_then_starts_regardless():
    program, verb, limit = settings("ExecStartPre")
    assert (program, verb) == ("-udevadm", "settle")
    assert int(limit.removeprefix("--timeout=")) < int(settings("TimeoutStartSec")[0])


def test_a_stop_leaves_the_dome_to_end_its_own_processes():
    assert settings("KillMode") == ["mixed"]


def test_it_restarts_at_once_and_for_ever_and_waits_for_no_network():
    assert settings("Type") == ["notify"] and settings("WatchdogSec")
    assert settings("Restart") == ["always"] and settings("StartLimitIntervalSec") == ["0"]
    assert int(settings("RestartSec")[0].removesuffix("ms")) <= 500
    assert "network" not in " ".join(settings("(?:After|Wants|Requires)"))


def test_the_power_request_is_left_where_root_watches():
    request = unit_environment()["DOME_POWER_REQUEST"]
    assert settings("PathExists", "dome-poweroff.path") == [request]
    assert settings("ExecStartPost", "dome-poweroff.service")[-1] == request
    assert Path(request).parent == Path("/run", *settings("RuntimeDirectory"))


def test_the_command_over_ssh_uses_the_services_config_ledger_and_umask(tmp_path):
    program = tmp_path / "dome"
    program.write_text('#!/bin/sh\necho "$DOME_CONFIG $DOME_DATA $(umask) [$1]"\n')
    program.chmod(0o755)
    wrapper = (SYSTEMD / "dome.sh").read_text().replace(settings("ExecStart")[0], str(program))
    said = run("sh", "-c", wrapper, "dome", "two words", env={"PATH": os.defpath}).stdout
    unit = unit_environment()
    assert said == f"{unit['DOME_CONFIG']} {unit['DOME_DATA']} {settings('UMask')[0]} [two words]\n"
    assert Path(unit["DOME_DATA"]) == Path("/var/lib", *settings("StateDirectory"))


def test_the_udev_rules_are_well_formed_and_keep_modem_manager_off_the_pico():
    lines = (SYSTEMD / "70-dome.rules").read_text().splitlines()
    rules = [line for line in lines if line and not line.startswith("#")]
    match = r"(ACTION|SUBSYSTEM|KERNEL|ATTRS\{id(Vendor|Product)\})=="
    assign = r"(GOTO|LABEL|GROUP|MODE|ENV\{[A-Z_]+\})=|SYMLINK\+="
    for rule in rules:
        assert all(re.fullmatch(rf'({match}|{assign})"[^"]+"', it) for it in rule.split(", ")), rule
    (pico,) = [rule for rule in rules if '"2e8a"' in rule]
    assert 'ENV{ID_MM_DEVICE_IGNORE}="1"' in pico
    assert set(re.findall(r'GROUP="(\w+)"', "".join(rules))) <= set(settings("SupplementaryGroups"))


def test_the_scripts_pass_shellcheck():
    scripts = [*SYSTEMD.glob("*.sh"), *PROJECT.glob("tests_pi/image/*.sh")]
    done = run(need("shellcheck"), *scripts, Path(__file__).with_name("stand_in.sh"))
    assert done.returncode == 0, done.stdout
