"""Which RFID tag belongs to which character."""

import re
from typing import Any

from prop.desk.actions import Request, action
from prop.desk.table import Table, require_home
from prop.errors import BadInput, Refused

MAX_TAGS_EACH = 16
NOT_FOR_VISITORS = "Visitors have no tokens."
_SAVE_S = 1.0


class Whose(Request, frozen=True):
    name: str | None = None


class Enrol(Request, frozen=True):
    name: str
    tag: str


class Forget(Request, frozen=True):
    tag: str | None = None
    name: str | None = None


def clean_tag(typed: str) -> str:
    """An id as the readers give it: in capitals, unbroken, with its leading zeros."""
    tag = re.sub(r"[\s:-]", "", typed)
    if not re.fullmatch(r"[0-9A-Za-z]{1,64}", tag):
        raise BadInput(
            f"{typed[:70]!r} is not a tag's id, which is 1 to 64 letters and digits. "
            "Enrol by tapping, and the reader supplies it."
        )
    return tag.upper()


@action("tokens", changes=False)
def tokens(table: Table, request: Whose) -> dict[str, Any]:
    """List the enrolled tags, or one character's, and say whose tap is awaited."""

    def look() -> dict[str, Any]:
        name = None if request.name is None else table.game.party[request.name].name
        front = getattr(table, "front", None)  # only a service hears taps
        return {"tokens": _held(table, name), "awaiting": front and front.tokens.enrolling}

    return table.on_loop(look)


@action("token/enrol")
def enrol(table: Table, request: Enrol) -> dict[str, Any]:
    """Give a tag to a character, taking it from whoever had it."""
    tag = clean_tag(request.tag)

    def give() -> dict[str, Any]:
        require_home(table, NOT_FOR_VISITORS)
        name, was = table.game.party[request.name].name, table.ledger.tokens.get(tag)
        if was != name:
            require_room(table, name)
        table.ledger.enrol(tag, name)
        return {"tag": tag, "name": name, "was": was}

    return table.on_loop(give) | {"saved": table.ledger.flush(_SAVE_S)}


@action("token/forget")
def forget(table: Table, request: Forget) -> dict[str, Any]:
    """Forget one tag, or every tag of one character."""
    if (request.tag is None) == (request.name is None):
        raise BadInput("Give either a tag or a character's name.")

    def take() -> list[dict[str, str]]:
        if request.tag is None:
            name = table.game.party[request.name or ""].name
            held, nothing = _held(table, name), f"{name} has no tag."
        else:
            tag = clean_tag(request.tag)
            held = [token for token in _held(table, None) if token["tag"] == tag]
            nothing = f"No character has the tag {tag}."
        if not held:
            raise Refused(f"{nothing} `dome token list` shows who has one.")
        for token in held:
            table.ledger.forget(token["tag"])
        return held

    return {"forgotten": table.on_loop(take), "saved": table.ledger.flush(_SAVE_S)}


def require_room(table: Table, name: str) -> None:
    if len(_held(table, name)) >= MAX_TAGS_EACH:
        raise Refused(f"{name} has {MAX_TAGS_EACH} tags, which is the most. Forget one first.")


def _held(table: Table, by: str | None) -> list[dict[str, str]]:
    owned = sorted(table.ledger.tokens.items(), key=lambda pair: (pair[1].casefold(), pair[0]))
    return [{"tag": tag, "name": name} for tag, name in owned if by in (None, name)]
