"""Reads a text file however an editor saved it."""

import codecs
from pathlib import Path

from prop.errors import BadInput


def read_text(path: Path, what: str, limit_mb: int) -> str:
    """The text, with plain newlines and no byte-order mark."""
    limit = limit_mb * 1024 * 1024
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise BadInput(
            f"{path}: cannot read the {what} ({error.strerror}). Check its name and permissions."
        ) from None
    if len(data) > limit:
        raise BadInput(f"{path}: the {what} is over {limit_mb} MB. Use a shorter one.")
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadInput(f"{path}, line {line}: this is not UTF-8 text. Save it as UTF-8.") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")
