"""Markdown and Obsidian notes as lines of plain text, with tables and YAML written out."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token
from msgspec import Struct

from prop.errors import Refused
from prop.importers import plain_json
from prop.importers.cells import (
    SCORE_WORDS,
    is_attribute,
    is_modifier,
    is_score,
    meaning,
)
from prop.importers.dialects import translated
from prop.importers.node import Node
from prop.importers.roster import Roster

UNPAIRED = "?¿"  # in place of a score, where labels and numbers differ in count
_LONGEST = 2000  # letters in a line; the rest is prose or an embedded picture
_PIECE = 100_000  # letters parsed at once, since tokens take far more memory than their text
_MAX_TOKENS = 120_000
_TEXT_FENCES = ("", "text", "txt", "plain", "plaintext")
_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable(["reference", "code"])
_WIKILINK = re.compile(r"(!?)\[\[(?:[^\[\]]*[|/])?([^\[\]|]*)\]\]")  # Obsidian's own syntax
_CALLOUT_OR_ICON = re.compile(r"^\[![^\]]*\][-+]?|(?<!\S):\w+:(?!\S)|%%.*?%%")


class Line(Struct, frozen=True, gc=False):
    number: int
    text: str
    depth: int = 0  # of a heading
    marked: bool = False  # it is from a heading, a table or YAML, so the text is a document
    front: bool = False  # it is from the front matter


class _Tokens(list[Token]):
    """Stops the parser before a table of countless cells fills the memory."""

    def append(self, token: Token) -> None:
        if len(self) == _MAX_TOKENS:
            raise Refused("Its tables or lists are too dense. Keep only the character's sheet.")
        super().append(token)


def plain_lines(text: str, roster: Roster) -> Iterator[Line]:
    lines = [line[:_LONGEST] for line in text.split("\n")]
    start = next((at for at, line in enumerate(lines) if line.strip()), len(lines))
    rules = (at for at, line in enumerate(lines) if line.rstrip() in ("---", "..."))
    if next(rules, None) == start and (end := next(rules, None)):
        front = _yaml("\n".join(lines[start + 1 : end]), roster, needs_scores=False)
        if front is not None:
            for each in front:
                titled = each.startswith("title: ")  # which stands for the top heading
                yield Line(start + 2, each.removeprefix("title: "), 1 if titled else 0, True, True)
            start = end + 1
    size = 0
    for at in range(start, len(lines)):
        size += len(lines[at]) + 1
        if at == len(lines) - 1 or size > (2 * _PIECE if lines[at] else _PIECE):
            yield from _blocks("\n".join(lines[start : at + 1]), start + 1, roster)
            lines[start : at + 1] = [""] * (at + 1 - start)  # to free their memory
            start, size = at + 1, 0


def plain_text(markup: str) -> str:
    """One line without its markup, struck-out words, pictures or plugins' commands."""
    words, struck = list[str](), False
    if any(sign in markup for sign in "*_`[<~&\\"):
        markup = _WIKILINK.sub(lambda link: "" if link[1] else link[2], markup[:_LONGEST])
        tokens = _PARSER.parseInline(markup)[0].children or []
        for token, after in pairwise([*tokens, Token("end", "", 0)]):
            struck = token.type == "s_open" or (struck and token.type != "s_close")
            command = token.type == "code_inline" and re.search(r"[:=\[]", token.content)
            if token.type == "strong_open" and after.content.endswith(":"):
                if ":" in (before := "".join(words).rstrip()) and before[-1].isalnum():
                    words.append("· ")  # else a label of two words runs into the value before it
            elif token.type == "html_inline":
                words.append(" ")
            elif token.type != "image" and not command and not struck:
                words.append(token.content)
            if token.type == "strong_close" and after.content[:1] == " ":
                label = "".join(words)  # **Class** Fighter
                if meaning(label) and not is_attribute(label) and ":" not in label:
                    words.append("" if after.content[1:2] in (":", "|") else ":")
        markup = "".join(words)
    return " ".join(_CALLOUT_OR_ICON.sub("", markup.replace("\t", " | ")).split())


def _blocks(source: str, first: int, roster: Roster, nested: bool = False) -> Iterator[Line]:
    tokens = _Tokens()
    _PARSER.block.parse(source, _PARSER, {}, tokens)
    rows: list[tuple[int, list[str]]] = []
    for before, token in pairwise([Token("start", "", 0), *tokens]):
        number = first + (token.map or [0])[0]
        if token.type == "tr_open":
            rows.append((number, []))
        elif token.type == "table_close":
            yield from (Line(at, text, marked=True) for at, text in _table(rows))
            rows = []
        elif before.type in ("th_open", "td_open"):
            rows[-1][1].append(plain_text(token.content))
        elif token.type == "fence":
            kind = token.info.strip().casefold()
            if kind.startswith(("ad-", "markdown", "md")) and not nested:
                yield from _blocks(token.content, number + 1, roster, nested=True)
            elif kind in _TEXT_FENCES:
                yield from _paragraph(token.content, number + 1)
            else:
                found = _yaml(token.content, roster, needs_scores=True) or ()
                yield from (Line(number + 1, each, marked=True) for each in found)
        elif before.type == "heading_open" and "\n" not in token.content:
            yield Line(number, plain_text(token.content), int(before.tag[1]), marked=True)
        elif token.type in ("inline", "html_block") and not token.content.startswith("<!--"):
            yield from _paragraph(token.content, number)


def _paragraph(content: str, first: int) -> Iterator[Line]:
    lines = content.split("\n")
    if len(lines) > 1 and all("|" in line for line in lines) and "-|" in content.replace(":", ""):
        # Obsidian shows a table even where its rows differ in width.
        cells = (
            _WIKILINK.sub(r"\2", line).strip().removeprefix("|").removesuffix("|").split("|")
            for line in lines
        )
        rows = [(at, list(map(plain_text, row))) for at, row in enumerate(cells, first)]
        rows = [row for row in rows if "".join(row[1]).strip("-:")]
        yield from (Line(at, text, marked=True) for at, text in _table(rows))
        return
    for number, line in enumerate(lines, first):
        yield Line(number, plain_text(line).replace("：", ":").lstrip("•| "))


def _table(rows: list[tuple[int, list[str]]]) -> Iterator[tuple[int, str]]:
    """Each labelled cell as `label: value`, whether its label is above it or to its left."""
    names = iter(translated(chain.from_iterable(cells for _, cells in rows)))
    rows = [(number, [next(names) for _ in cells]) for number, cells in rows]
    for at, (number, cells) in enumerate(rows):
        labels = [cell for cell in cells if meaning(cell) and meaning(cell) != "corner"]
        scored = sum(map(is_attribute, labels)) > 1 and not any(map(is_score, cells))
        if scored or (at == 0 and len(rows) == 2 and "class" in " ".join(map(meaning, labels))):
            below = rows[at + 1 : at + 9]
            number, values = min(below, key=lambda row: _rank(*row[1]), default=(number, []))
            if scored and values and len(values) != len(cells):
                values = [UNPAIRED] * len(cells)  # there is no telling which cell has slipped
            pairs = [(a, b) for a, b in zip(cells, values, strict=False) if a in labels]
            if not any(meaning(value) for value in values[:1]) or scored:
                yield from ((number, f"{label}: {value}") for label, value in pairs)
                continue
        yield from ((number, text) for text in _row(cells, rows[0][1]))


def _row(cells: list[str], header: list[str]) -> Iterator[str]:
    headings = header + [""] * len(cells)
    for at, cell in enumerate(cells):
        if is_attribute(cell):
            end = next((n for n in range(at + 1, len(cells)) if is_attribute(cells[n])), len(cells))
            after = [n for n in range(at + 1, end) if cells[n]]
            if after:
                best = min(after, key=lambda n: _rank(headings[n], cells[n]))
                yield f"{meaning(cell)}: {cells[best]}"
        elif meaning(cell) and at + 1 < len(cells) and not meaning(cells[at + 1]):
            if cells is not header or (len(cells) == 2 and meaning(cell) != "level"):
                yield f"{cell.rstrip(':')}: {cells[at + 1]}"
        elif ":" in cell or is_attribute(cell.split(" ")[0]):
            yield cell


def _rank(*cells: str) -> tuple[int, bool, bool]:
    """Lowest for the row or column that holds the scores: by its label, or else by its look."""
    labels = [SCORE_WORDS.index(c.casefold()) for c in cells if c.casefold() in SCORE_WORDS]
    small = all(int(cell) < 6 for cell in cells if cell.isdecimal() and len(cell) < 3)
    unfit = any(map(is_modifier, cells)) or not any(map(is_score, cells))
    return (len(SCORE_WORDS) if unfit else min(labels, default=len(SCORE_WORDS))), unfit, small


def _yaml(source: str, roster: Roster, needs_scores: bool) -> list[str] | None:
    """A character's fields as lines, or None if this is not YAML with fields."""
    import yaml

    try:
        # The base loader builds only text, lists and mappings, so "+2" stays a modifier.
        document = yaml.load(source, yaml.BaseLoader) if len(source) < _PIECE else None
    except (yaml.YAMLError, RecursionError):
        return None
    if not isinstance(document, dict):
        return None
    root = Node(document, (), roster)
    scores = plain_json.scores_of(root)
    listed = list(root["stats"].each()) if isinstance(root["stats"].value, list) else []
    if not scores and len(listed) == 6:  # the Fantasy Statblocks plugin
        scores = list(zip(("STR", "DEX", "CON", "INT", "WIS", "CHA"), listed, strict=True))
        roster.note("The list of stats is read in the order STR, DEX, CON, INT, WIS, CHA.")
    if needs_scores and not scores:
        return []
    if scores and root["bonuses"].value:
        roster.note("The bonuses listed beside the scores are left out.")
    lines = []
    for label, node in (*plain_json.details_of(root).items(), ("title", root["title"]), *scores):
        values = node.value if isinstance(node.value, list) else [node.value]
        if label == "class" and node.at(0)["level"].label().isdecimal():
            class_name, level = plain_json.classes_in(node)
            values = [f"{class_name} {level}"]
        if text := "/".join(plain_text(v[:200]) for v in values[:9] if isinstance(v, str)):
            lines.append(f"{label}: {text}")
    return lines
