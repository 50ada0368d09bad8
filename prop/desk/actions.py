"""The list of actions. Each is a console route, and a message to a running service."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any, TypeVar, get_type_hints

import msgspec
from msgspec import Struct

from prop.errors import BadInput, suggest
from prop.mistakes import explain

Handler = TypeVar("Handler", bound=Callable[[Any, Any], Any])

# The modules of this package that hold actions. The service adds its own.
_MODULES = (
    "party",
    "imports",
    "history",
    "corrections",
    "exports",
    "stats",
    "seats",
    "contests",
    "tokens",
)


class Request(Struct, frozen=True, forbid_unknown_fields=True):
    """An action's arguments. Used as it is by an action that takes none."""


@dataclass(frozen=True)
class Action:
    handler: Callable[[Any, Any], Any]
    changes: bool  # a POST route; otherwise a GET

    @property
    def request(self) -> type[Request]:
        hint: type[Request] = get_type_hints(self.handler)["request"]
        return hint


_ACTIONS: dict[str, Action] = {}


def action(name: str, changes: bool = True) -> Callable[[Handler], Handler]:
    """Register `handler(table, request)`. Its docstring's first line is its reference entry."""

    def register(handler: Handler) -> Handler:
        _ACTIONS[name] = Action(handler, changes)
        return handler

    return register


def actions() -> dict[str, Action]:
    for module in _MODULES:
        import_module(f"prop.desk.{module}")
    return _ACTIONS


def perform(table: object, name: str, arguments: object) -> Any:
    """Check the arguments, run the action, and return its answer as plain JSON values."""
    known = actions()
    if name not in known:
        raise BadInput(f'There is no action "{name[:60]}". {suggest(name, known)}')
    wanted = known[name]
    try:
        # A GET's arguments come as text, so numbers and flags are read from it.
        request = msgspec.convert(arguments, wanted.request, strict=wanted.changes)
    except msgspec.ValidationError as error:
        key, cure = explain(error, wanted.request)
        raise BadInput(f"{key or 'The request'} {cure}") from None
    return msgspec.to_builtins(wanted.handler(table, request))
