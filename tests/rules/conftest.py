import pytest

from tests.table import Table, sheet


@pytest.fixture
def table():
    """Alda, Brom and Cass are in the party, and nobody is seated."""
    table = Table()
    table.add(sheet("Alda"), sheet("Brom"), sheet("Cass"))
    return table
