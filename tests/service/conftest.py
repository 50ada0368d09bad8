import pytest

from prop.config import Config
from prop.config.schema import Convention
from tests.prop import Prop


@pytest.fixture
def stall(tmp_path):
    """A table that has booted into convention mode."""
    with Prop(tmp_path, Config(convention=Convention(enabled=True))) as opened:
        yield opened
