"""Reads a script, and plays it on a virtual clock."""

import re
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from prop.errors import BadInput
from prop.rules.commands import Command
from prop.rules.events import Event
from prop.rules.game import Game
from prop.rules.referee import Referee, RefusedInTurn
from prop.script.verbs import read_command
from prop.textfile import read_text

MAX_MB = 50
MAX_LINE = 200_000
_TIME = re.compile(r"[0-9]{1,12}(\.[0-9]*)?|\.[0-9]+")
_NEEDS_A_SHELL = re.compile(r"""["'\\]""")
_CURLY_QUOTES = re.compile(r"(?<![^\s=])“([^”\"]*)”")


class Line(NamedTuple):
    number: int
    t: float
    command: Command


class Script(NamedTuple):
    name: str
    lines: list[Line]

    def play(self, game: Game) -> Iterator[list[Event]]:
        """The events in the order judged, in batches that belong together."""
        referee = Referee(game)
        try:
            for _, t, command in self.lines:
                referee.hear(t, command)
                if events := referee.advance(t):
                    yield events
            yield referee.finish()
        except RefusedInTurn as error:
            number = next(line.number for line in self.lines if line.command is error.command)
            raise BadInput(f"{self.name}, line {number}: {error}") from None


def read_script(path: Path) -> Script:
    return parse_script(read_text(path, "script", MAX_MB), str(path))


def parse_script(text: str, name: str) -> Script:
    lines: list[Line] = []
    for number, line in enumerate(text.split("\n"), start=1):
        try:
            if words := _words(line):
                t = _time(words, lines[-1].t if lines else 0)
                lines.append(Line(number, t, read_command(words[1], words[2:])))
        except BadInput as error:
            raise BadInput(f"{name}, line {number}: {error}") from None
    return Script(name, lines)


def _words(line: str) -> list[str]:
    if "“" in line and not _NEEDS_A_SHELL.search(line.partition("“")[0]):
        line = _CURLY_QUOTES.sub(r'"\1"', line)  # as a word processor types them
    before_comment = line.partition("#")[0]
    if not _NEEDS_A_SHELL.search(before_comment):
        return before_comment.split()
    if len(line) > MAX_LINE:
        raise BadInput(f"The line is over {MAX_LINE:,} letters long. Split it.")
    try:
        return shlex.split(line.replace("\xa0", " "), comments=True)
    except ValueError:
        raise BadInput(
            "A quote is never closed. Close it, and put a name with an apostrophe in double "
            'quotes: "D\'Arcy".'
        ) from None


def _time(words: list[str], earliest: float) -> float:
    if not _TIME.fullmatch(words[0]):
        raise BadInput(
            f'"{words[0][:30]}" is not a time. Start the line with milliseconds: 100 hand black in.'
        )
    if float(words[0]) < earliest:
        raise BadInput(f"The time goes back from {earliest:.15g} to {words[0]}. Sort the lines.")
    if len(words) == 1:
        raise BadInput("Nothing follows the time. Add a verb, as in: 100 hand black in.")
    return float(words[0])
