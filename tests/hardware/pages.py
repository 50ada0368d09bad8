"""Reading the hardware pages, so that tests can hold them to the plans."""

import re

from hardware.build import HERE


def page(name):
    return (HERE / name).read_text(encoding="utf-8")


def rows(name, heading):
    """The cells of the table under a heading, without its head."""
    section = re.search(rf"^#+ {heading}\n(.*?)(?=^#+ |\Z)", page(name), re.MULTILINE | re.DOTALL)
    lines = [line for line in section[1].splitlines() if line.startswith("|")][2:]
    assert lines, f"{name} has no table under {heading}"
    return [[cell.strip(" *") for cell in line.split("|")[1:-1]] for line in lines]
