import pytest

from tests.simulator.studio import Studio


@pytest.fixture
def unseen(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")


@pytest.fixture
def studio(unseen, tmp_path):
    with Studio(tmp_path / "data") as opened:
        yield opened
