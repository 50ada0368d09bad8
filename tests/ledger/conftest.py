import pytest

from tests.ledger.disk import Disk, build


@pytest.fixture(scope="session")
def disk_library(tmp_path_factory):
    return build(tmp_path_factory.mktemp("disk"))


@pytest.fixture
def disk(disk_library, tmp_path):
    return Disk(disk_library, tmp_path)
