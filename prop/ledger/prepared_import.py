"""An import in the form in which the ledger keeps it, so that the loop has only to put it there."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct

from prop.ledger.records import Facts, ImportRecord, RevisionRecord, SheetRecord, convert
from prop.ledger.roster import RecordedCharacter
from prop.rules.characters import Character, name_key


class Arrival(Struct, frozen=True):
    """A character in an import: who they were, their sheet after it, and what the file gave."""

    was: RecordedCharacter | None
    sheet: Character
    read: Facts | None  # None where that is the sheet itself, or is known already


class PreparedImport(Struct, frozen=True):
    """True only while these characters, and the next free id, are as it found them."""

    characters: dict[int, RecordedCharacter]  # those whose sheets change
    ids: dict[str, int]  # of everyone in the files, changed or not, by `name_key`
    new_ids: dict[str, int]  # those of them who join the party
    respelled: tuple[int, ...]  # those whose names change their letter case
    next_character: int
    body: bytes  # its entry. Empty if there is nothing to record


def prepare(arrivals: Sequence[Arrival], next_character: int) -> PreparedImport:
    characters, ids, revisions, read, respelled = {}, {}, [], {}, []
    first_new = next_character
    for arrival in arrivals:
        was, sheet = arrival.was, arrival.sheet
        number = ids[name_key(sheet.name)] = was.id if was else next_character
        if arrival.read is not None:
            read[number] = arrival.read
        if not was:
            next_character += 1
            characters[number] = RecordedCharacter(number, sheet)
            revisions.append(RevisionRecord(number, None, convert(sheet, SheetRecord), {}))
        elif sheet != was.sheet:
            characters[number] = was.revised(sheet, "import")
            before, after = convert(was.sheet, SheetRecord), convert(sheet, SheetRecord)
            revisions.append(RevisionRecord(number, before, after, was.net))
            if sheet.name != was.sheet.name:
                respelled.append(number)
    new_ids = {key: number for key, number in ids.items() if number >= first_new}
    body = msgspec.json.encode(ImportRecord(tuple(revisions), read)) if revisions or read else b""
    return PreparedImport(characters, ids, new_ids, tuple(respelled), next_character, body)
