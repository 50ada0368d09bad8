from threading import Thread

import pytest

from prop.service import power
from tests.support import wait_for


@pytest.fixture
def request_file(tmp_path, monkeypatch):
    monkeypatch.setenv(power.REQUEST, str(tmp_path / "power-off"))
    return tmp_path / "power-off"


def test_a_desktop_is_never_switched_off(monkeypatch):
    monkeypatch.delenv(power.REQUEST, raising=False)
    assert not power.can_power_off()
    assert "stays on" in power.power_off()


def test_the_installed_service_leaves_a_request_for_root(request_file, monkeypatch):
    monkeypatch.setattr(power, "PATIENCE_S", 30)
    watcher = Thread(target=lambda: wait_for(request_file.exists) and request_file.unlink())
    watcher.start()
    assert power.can_power_off() and power.power_off() is None
    watcher.join()


def test_a_request_that_nobody_takes_is_withdrawn(request_file, monkeypatch):
    monkeypatch.setattr(power, "PATIENCE_S", 0.05)
    assert "dome-poweroff.path" in power.power_off()
    assert not request_file.exists()
