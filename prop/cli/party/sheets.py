"""Adding, changing and removing one character."""

import re
from collections.abc import Sequence
from typing import Any

import click

from prop.cli.options import with_setup
from prop.cli.shared import ask, report
from prop.config import Setup
from prop.errors import BadInput, suggest
from prop.rules.characters import ATTRIBUTES
from prop.rules.systems import SYSTEMS

_FACT = re.compile(r"(\w+)\s*[=:]\s*(.*)", re.DOTALL)
_facts_argument = click.argument("facts", nargs=-1, metavar="[KEY=VALUE]...")


@click.command()
@click.argument("name")
@_facts_argument
@with_setup
def add(setup: Setup, name: str, facts: Sequence[str]) -> None:
    """Add a character.

    \b
    dome party add Alda level=3 class=Thief STR=14 INT=9 WIS=11 DEX=12 CON=10 CHA=8
    """
    given = _read_facts(_own_keys(setup, facts), "level", "class", "background", *ATTRIBUTES)
    scores = {stat: n for stat, n in given.pop("scores", {}).items() if n is not None}
    report(ask(setup, "party/add", name=name, scores=scores, **given))


@click.command()
@click.argument("name")
@_facts_argument
@with_setup
def edit(setup: Setup, name: str, facts: Sequence[str]) -> None:
    """Change a score, level, class, background, name or count of duels.

    \b
    dome party edit Alda STR=15 level=4
    dome party edit Alda name="Alda the Bold" duels=0
    dome party edit Alda CHA=-        (takes CHA off the sheet)
    """
    if not facts:
        raise BadInput("Nothing is to be changed. Say what, such as STR=15 or level=4.")
    keys = ("name", "level", "class", "background", "duels", *ATTRIBUTES)
    given = _read_facts(_own_keys(setup, facts), *keys)
    report(ask(setup, "party/edit", new_name=given.pop("name", None), name=name, **given))


@click.command()
@click.argument("name")
@with_setup
def remove(setup: Setup, name: str) -> None:
    """Remove a character. The history keeps the last sheet."""
    report(ask(setup, "party/remove", name=name))


@click.command()
@click.argument("name")
@_facts_argument
@click.option("--microlite", is_flag=True, help="Roll STR, DEX, MIND and CHA.")
@with_setup
def roll(setup: Setup, name: str, facts: Sequence[str], microlite: bool) -> None:
    """Add a character with 3d6 in order.

    \b
    dome party roll Brom level=2 class=Fighter
    """
    given = _read_facts(facts, "level", "class", "background")
    report(ask(setup, "party/roll", name=name, microlite=microlite, **given))


@click.command()
@click.argument("name")
@click.option("--back", is_flag=True, help="Bring them back into play.")
@with_setup
def bench(setup: Setup, name: str, back: bool) -> None:
    """Bench a character who is absent or dead. They keep their sheet, and cannot be seated."""
    report(ask(setup, "party/bench", name=name, benched=not back))


def _own_keys(setup: Setup, words: Sequence[str]) -> Sequence[str]:
    """Luck=12 becomes WIS=12, where the campaign's system calls it so."""
    facts = [_FACT.fullmatch(word.strip()) for word in words]
    others = {name.casefold() for system in SYSTEMS.values() for name in system.names.values()}
    if others.isdisjoint(fact[1].casefold() for fact in facts if fact):
        return words
    keys = {name.casefold(): key for key, name in ask(setup, "party")["names"].items()}
    return [
        f"{keys.get(fact[1].casefold(), fact[1])}={fact[2]}" if fact else word
        for word, fact in zip(words, facts, strict=True)
    ]


def _read_facts(words: Sequence[str], *keys: str) -> dict[str, Any]:
    known, facts = {key.casefold(): key for key in keys}, dict[str, Any]()
    for word in words:
        if not (fact := _FACT.fullmatch(word.strip())):
            raise BadInput(
                f'"{word[:60]}" is not KEY=VALUE. Write it like level=3, with no spaces, and put '
                "a name of several words in quotes."
            )
        if not (key := known.get(fact[1].casefold())):
            raise BadInput(f'"{fact[1][:60]}" is not known here. {suggest(fact[1], keys)}')
        place = facts.setdefault("scores", {}) if key in ATTRIBUTES else facts
        if key in place:
            raise BadInput(f"{key} is given twice. Give it once.")
        is_text = key in ("name", "class", "background")
        place[key] = fact[2] if is_text else _number(key, fact[2].rstrip(", "))
    return facts


def _number(key: str, text: str) -> int | None:
    if text == "-" and key in ATTRIBUTES:
        return None
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise BadInput(f'{key} is "{text[:20]}". Give the number itself, such as {key}=12.')
    return int(text)
