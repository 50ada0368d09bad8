import io
import json
import zipfile

import pytest
from openpyxl import load_workbook
from openpyxl.styles import Font

from prop.errors import BadInput
from prop.importers.write_back import Change, write_back
from prop.rules.characters import name_key
from prop.rules.systems import SYSTEMS
from tests.importers.sheets import ALDA, BROM, ROWS
from tests.importers.test_documents import PATHBUILDER, foundry
from tests.importers.test_other_tools import SHADOWDARK
from tests.importers.test_xlsx import SHEET, archive, saved, workbook

STRONGER = ALDA.with_score("STR", 15)
TABLE = (
    '\ufeffOur party;;\r\n\r\nName;Notes;STR;INT;WIS;DEX;CON;CHA\r\n"Alda";"14; ""é""\r\n14";{};'
    "9;11;12;10;8\r\nCass;=1+1;18/76;9;9;9;9;9"
)


def written(data, *sheets):
    return write_back(data, "party", {name_key(sheet.name): sheet for sheet in sheets})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-be", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("cell", ["{}", ' "{}"', "{} (+2)", "+2 ({})", "{},0"])
def test_only_the_digits_of_a_csv_change(encoding, cell):
    old, new = (TABLE.format(cell.format(n)).encode(encoding, "ignore") for n in (14, 15))
    copy = written(old, STRONGER)
    assert (copy.data, copy.changes) == (new, [Change("Alda", "STR", 14, 15)])
    assert ("Check the modifier" in " ".join(copy.notes)) == ("+" in cell)


def test_exceptional_strength_stays_while_the_score_is_18():
    data = TABLE.format("18/76").encode()
    assert written(data, ALDA.with_score("STR", 18)).data == data
    copy = written(data, STRONGER)
    assert copy.data == TABLE.format("15").encode()
    assert '"18/76"' in copy.notes[0]


@pytest.mark.parametrize(("score", "wanted"), [(15, "13 / 15"), (13, "13 / 13"), (12, "12 / 12")])
def test_a_maximum_changes_and_the_current_score_stays_within_it(score, wanted):
    copy = written(TABLE.format("13 / 14").encode(), ALDA.with_score("STR", score))
    assert copy.data.decode() == TABLE.format(wanted)


def test_what_only_one_side_has_is_reported():
    copy = written(b"Name\tAlda\tCass\nSTR\t14\t9\nDEX\t12\t9\n", STRONGER, BROM)
    assert copy.data == b"Name\tAlda\tCass\nSTR\t15\t9\nDEX\t12\t9\n"
    for told in ('"Cass" is not in the party', 'Bold" is not in the file', 'the INT of "Alda"'):
        assert told in " ".join(copy.skipped)


@pytest.mark.parametrize("form", ["{}", "[{}]", '{{"name": "Cass", "STR": 14}}\n{}'])
def test_only_the_digits_of_a_foundry_file_change(form):
    text = form.format(json.dumps(foundry(bio='"str": {"value": 14}'), indent="\t"))
    copy = written(text.encode(), STRONGER)
    assert copy.data.decode() == text.replace('"value": 14', '"value": 15')


def test_shadowdarks_bonus_stays_and_its_base_changes():
    text = json.dumps(SHADOWDARK)
    assert written(text.encode(), STRONGER).data.decode() == text.replace(": 13", ": 14")


def parts(data):
    with zipfile.ZipFile(io.BytesIO(data)) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


def test_a_workbook_keeps_its_formulas_formats_and_other_parts():
    book = workbook(Party=ROWS, Loot=[["Gold", 14]])
    sheet = book["Party"]
    sheet["D2"].font = Font(bold=True)
    sheet["E2"] = sheet["K2"] = "9 (-1)"
    sheet["J2"] = "=D2*2"
    old = parts(saved(book)) | {"xl/media/map.png": b"map"}
    old[SHEET] = old[SHEET].replace(b"<v>7</v>", b"<f>3+4</f><v>7</v>")
    copy = written(archive(old), STRONGER.with_score("INT", 8), BROM.with_score("STR", 6))
    new = parts(copy.data)
    assert [name for name in old if old[name] != new[name]] == [SHEET]
    sheet = load_workbook(io.BytesIO(copy.data))["Party"]
    cells = [sheet[at].value for at in ("D2", "E2", "K2", "J2", "D3")]
    assert cells == [15, "8 (-1)", "9 (-1)", "=D2*2", "=3+4"]
    assert sheet["D2"].font.bold
    assert len(copy.changes) == 2
    assert copy.skipped == ['The STR of "Bröm the Bold" is a formula. Make it come to 6 yourself.']


@pytest.mark.parametrize("text", [json.dumps(PATHBUILDER), "Alda: STR 14 DEX 12"])
def test_other_formats_are_refused(text):
    with pytest.raises(BadInput, match="cannot be written back"):
        written(text.encode(), STRONGER)


@pytest.mark.parametrize(
    ("system", "cell", "score", "wanted", "noted"),
    [
        ("5e", "15 (+2)", 16, "16 (+3)", False),
        ("5e", "+0 (10)", 9, "-1 (9)", False),
        ("bx", "12 (0)", 13, "13 (+1)", False),
        ("bx", "8 −1", 9, "9 +0", False),
        ("bx", "14 (+1)", 15, "15 (+1)", False),
        ("bx", "15 (+2)", 16, "16 (+2)", True),
        ("none", "13 (+0)", 14, "14 (+0)", True),
    ],
)
def test_a_modifier_follows_its_score_only_in_the_campaigns_own_system(
    system, cell, score, wanted, noted
):
    party = {name_key("Alda"): ALDA.with_score("STR", score)}
    copy = write_back(TABLE.format(cell).encode(), "party", party, system=SYSTEMS[system])
    assert copy.data.decode() == TABLE.format(wanted)
    assert bool(copy.notes) == noted
