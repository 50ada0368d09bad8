import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests_pi.machine import BUILT, Machine


@pytest.fixture(scope="module")
def machine(request):
    """A fresh card for each file of tests. Its pictures, sounds and logs stay in build/test-pi."""
    folder = BUILT / request.path.stem
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    with TemporaryDirectory() as sockets:
        machine = Machine(folder, Path(sockets))
        try:
            machine.write_card()
            machine.power_on()
            yield machine
            if machine.is_on:
                (folder / "journal.txt").write_text(machine.run("journalctl --merge"))
        finally:
            machine.pull_plug()
