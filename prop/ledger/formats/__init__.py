"""Character files from other tools. What a file holds decides its format, never its name."""

from pathlib import Path

from msgspec import Struct

from prop.errors import BadInput
from prop.rules.characters import Character

MAX_BYTES = 10 * 1024 * 1024


class Reading(Struct, frozen=True):
    """What a file holds, and what the game master should know before saving it."""

    format: str
    characters: tuple[Character, ...]
    notes: tuple[str, ...] = ()


def read_characters(data: bytes, source: str) -> Reading:
    """Every character in `data`, or BadInput. `source` names the file in messages."""
    from prop.ledger.formats.detect import read_any

    _check_size(len(data), source)
    return read_any(data, source)


def read_file(path: Path) -> Reading:
    try:
        if path.is_dir():
            raise BadInput(f"{path} is a folder. Name the character files in it.")
        _check_size(path.stat().st_size, str(path))
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)  # a pipe has no size to check
    except FileNotFoundError:
        raise BadInput(f"{path} does not exist. Check its name and folder.") from None
    except OSError as error:
        raise BadInput(
            f"{path} cannot be read: {error.strerror}. "
            "Check its permissions, and close any program that has it open."
        ) from None
    return read_characters(data, str(path))


def _check_size(size: int, source: str) -> None:
    if size > MAX_BYTES:
        raise BadInput(
            f"{source} is larger than 10 MB, the limit for a character file. "
            "Save only the characters, without pictures, and import that."
        )
