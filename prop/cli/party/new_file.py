"""Saving to a file that must not exist yet."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import click

from prop.errors import BadInput, DomeError

_FORMATS = {".csv": "csv", ".tsv": "csv", ".json": "json", ".xlsx": "xlsx"}


def format_named(path: Path) -> str | None:
    """What other programs will take the file for, if its name says."""
    return _FORMATS.get(path.suffix.lower())


def warn_if_misnamed(path: Path, kind: str | None, cure: str) -> None:
    if kind and (named := format_named(path)) and named != kind:
        shown = click.format_filename(path)
        click.echo(f"Warning: {shown} is in the {kind} format, not {named}. {cure}", err=True)


@contextmanager
def new_file(path: Path) -> Iterator[BinaryIO]:
    """On any failure it is removed again, since half a file would pass for the whole."""
    shown = click.format_filename(path)
    try:
        file = path.open("xb")
    except FileExistsError:
        raise BadInput(
            f"{shown} exists already, and is never overwritten. Give a new name."
        ) from None
    except OSError as error:
        raise BadInput(f"{shown} cannot be made: {error.strerror}. Check its folder.") from None
    try:
        with file:
            yield file
    except OSError as error:
        path.unlink(missing_ok=True)
        raise DomeError(f"{shown} cannot be written: {error.strerror}. Try another disk.") from None
    except BaseException:
        path.unlink(missing_ok=True)
        raise
