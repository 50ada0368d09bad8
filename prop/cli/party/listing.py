"""The party as a table."""

import unicodedata
from collections.abc import Sequence
from typing import Any

import click

from prop.cli.options import with_setup
from prop.cli.shared import as_json, ask, print_json
from prop.config import Setup
from prop.rules.characters import ATTRIBUTES


@click.command("list")
@as_json
@with_setup
def list_party(setup: Setup, as_json: bool) -> None:
    """List the sheets, with the net change that duels have made."""
    answer = ask(setup, "party")
    sheets = answer["characters"]
    if as_json:
        print_json(sheets)
    elif sheets:
        click.echo(_grid(sheets, answer["names"]))
        if answer["benched"]:
            click.echo(f"Benched: {', '.join(answer['benched'])}.")
    else:
        click.echo("The party is empty. Try `dome party import` or `dome party add`.", err=True)


def _grid(sheets: Sequence[dict[str, Any]], names: dict[str, str]) -> str:
    stats = [stat for stat in ATTRIBUTES if any(stat in sheet["scores"] for sheet in sheets)]

    def score(sheet: dict[str, Any], stat: str) -> str:
        net = sheet["net"].get(stat)
        return f"{sheet['scores'].get(stat, '–'):>2}" + (f" ({net:+})" if net else "")

    rows = [["Name", "Class", "Level", *(names.get(stat, stat) for stat in stats), "Duels"]]
    rows += [
        [s["name"], s["class"], str(s["level"]), *(score(s, a) for a in stats), str(s["duels"])]
        for s in sheets
    ]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    padded = (
        (cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True))
        for row in rows
    )
    return "\n".join("  ".join(row).rstrip() for row in padded)


def _width(text: str) -> int:
    """In a terminal's columns."""
    letters = (letter for letter in text if not unicodedata.combining(letter))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in letters)
