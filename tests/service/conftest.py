import pytest

from prop.config import Config
from prop.config.schema import Convention
from tests.prop import Prop


@pytest.fixture
def prop(tmp_path):
    with Prop(tmp_path) as opened:
        yield opened


@pytest.fixture
def stall(tmp_path):
    """A table that has booted into convention mode."""
    with Prop(tmp_path, Config(convention=Convention(enabled=True))) as opened:
        yield opened
