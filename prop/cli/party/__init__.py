import click

from prop.cli.party.exporting import evenings, export, slips
from prop.cli.party.importing import import_party, write_back
from prop.cli.party.listing import list_party
from prop.cli.party.sheets import add, bench, edit, remove, roll

_SHEETS = (add, roll, edit, bench, remove, list_party)
_FILES = (import_party, write_back, export, slips, evenings)


@click.group(commands=(*_SHEETS, *_FILES))
def party() -> None:
    """Keep the characters: add, import, list and export them."""
