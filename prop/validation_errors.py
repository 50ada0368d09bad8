"""Turns msgspec's complaint about a config or a request into a cause and a cure."""

import re

from msgspec import ValidationError, inspect

from prop.errors import suggest

UNKNOWN_KEY = "is not a known key."


def explain(error: ValidationError, model: type, from_toml: bool = False) -> tuple[str, str]:
    """The dotted key at fault, and what to do about it."""
    cause, _, place = str(error).partition(" - at `$")
    key = place.rstrip("`").lstrip(".")
    wanted = _type_at(inspect.type_info(model), re.findall(r"[^.\[\]]+", key))
    named = re.search(r"(unknown|missing required) field `(.*)`", cause, re.DOTALL)
    if named and isinstance(wanted, inspect.StructType):
        key = f"{key}.{named[2][:60]}".lstrip(".")
        if named[1] == "unknown" and wanted.fields:
            return key, f"{UNKNOWN_KEY} {suggest(named[2], _fields(wanted))}"
        if named[1] == "unknown":
            return key, f"{UNKNOWN_KEY} Remove it."
        if from_toml and (described := _describe(_type_at(wanted, [named[2]]))):
            return key, f"is missing. Add it to that block, as {described}."
        return key, "is missing."
    described = _describe(wanted)
    if from_toml and isinstance(wanted, inspect.CollectionType):
        if isinstance(wanted.item_type, inspect.StructType | inspect.DictType):
            return key, f"must be blocks. Head each with [[{key}]] alone, in double brackets."
        if isinstance(wanted.item_type, inspect.LiteralType):
            described = f'a list in square brackets, such as ["{wanted.item_type.values[-1]}"]'
    bare = inspect.IntType | inspect.FloatType | inspect.BoolType
    if from_toml and isinstance(wanted, bare) and cause.endswith("got `str`"):
        described = f"{described}, with no quotes"
    return key, f"is not allowed as given. Use {described}." if described else f"is wrong: {cause}."


def with_owner(key: str, given: object) -> str:
    """A key in a list of named things, such as `contestants[1].score`, as "Ogre's score"."""
    if isinstance(given, dict) and (found := re.fullmatch(r"(\w+)\[(\d+)\]\.(\w+)", key)):
        items = given.get(found[1])  # an unknown key may only look like a place in a list
        match items[int(found[2]) :] if isinstance(items, list | tuple) else None:
            case [{"name": str(name)}, *_] if name.strip() and name.isprintable():
                return f"{name[:60]}'s {found[3]}"
    return key


def _fields(struct: inspect.StructType) -> dict[str, inspect.Type]:
    return {field.encode_name: field.type for field in struct.fields}


def _plain(kind: inspect.Type) -> inspect.Type:
    """An optional value's own type."""
    if isinstance(kind, inspect.UnionType):
        kinds = [each for each in kind.types if not isinstance(each, inspect.NoneType)]
        return kinds[0] if len(kinds) == 1 else kind
    return kind


def _type_at(kind: inspect.Type, path: list[str]) -> inspect.Type | None:
    for step in path:
        kind = _plain(kind)
        if isinstance(kind, inspect.StructType) and step in _fields(kind):
            kind = _fields(kind)[step]
        elif isinstance(kind, inspect.CollectionType):
            kind = kind.item_type
        else:
            return None
    return _plain(kind)


def _describe(kind: inspect.Type | None) -> str | None:
    match kind:
        case inspect.Metadata(extra_json_schema={"description": str(description)}):
            return description
        case inspect.LiteralType(values=values):
            return "one of " + ", ".join(f'"{v}"' if isinstance(v, str) else str(v) for v in values)
        case inspect.IntType() | inspect.FloatType():
            number = "a whole number" if isinstance(kind, inspect.IntType) else "a number"
            highest = kind.le if kind.lt is None else kind.lt - 1
            bounded = kind.ge is not None and highest is not None
            return f"{number} from {kind.ge} to {highest}" if bounded else number
        case inspect.BoolType():
            return "true or false"
        case inspect.StrType(max_length=longest):
            return f"text of at most {longest} letters" if longest else "text in quotes"
        case inspect.StructType():
            return f"a table with the keys {', '.join(_fields(kind))}"
        case inspect.CollectionType():
            return "a list"
    return None
