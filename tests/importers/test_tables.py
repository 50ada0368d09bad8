import pytest

from tests.importers.sheets import ALDA, BROM, CSV, ROWS, notes, read, refusal

HEADER, FIRST, SECOND = CSV.splitlines()
TURNED = "\n".join(",".join(map(str, column)) for column in zip(*ROWS, strict=True))


def with_column(*cells):
    return "\n".join(f"{cell},{row}" for cell, row in zip(cells, CSV.splitlines(), strict=True))


AS_SAVED = {
    "clean": CSV,
    "semicolons": CSV.replace(",", ";"),
    "copied cells": CSV.replace(",", "\t"),
    "spaces around commas": CSV.replace(",", " , "),
    "spaces around quotes": CSV.replace("Alda,", ' "Alda" ,'),
    "separator line": "sep=;\n" + CSV.replace(",", ";"),
    "Windows lines": CSV.replace("\n", "\r\n"),
    "old Mac lines": CSV.replace("\n", "\r"),
    "UTF-8 with a mark": CSV.encode("utf-8-sig"),
    "UTF-16": CSV.encode("utf-16"),
    "UTF-16 with no mark": CSV.encode("utf-16-le"),
    "UTF-16 big-endian": CSV.encode("utf-16-be"),
    "UTF-32": CSV.encode("utf-32"),
    "Windows-1252": CSV.encode("cp1252"),
    "title": "The Tuesday party; level 3\nName,The Lantern Bearers\n,,,\n" + CSV,
    "blank rows": CSV.replace("\n", "\n,,,\n\n  \n"),
    "empty first column": with_column("", "", ""),
    "lower case": CSV.replace(HEADER, HEADER.lower()),
    "long headings": CSV.replace("STR,INT,WIS", "Strength (STR),INTELLIGENCE,Wis. score"),
    "player first": with_column("Player", "P1", "P2"),
    "Name is the player": with_column("Name", "P1", "P2").replace("Name,Name", "Name,Character"),
    "not scores": with_column("Passive_Wis,wis_mod,STR %", "10,+0,5", "11,+1,5"),
    "prime requisite": with_column("Prime", "STR", "DEX"),
    "modifiers": CSV.replace(",14,9,", ",14 (+2),9 (−1),"),
    "decimals": CSV.replace(",3,14,", ",3.0,14.0,"),
    "decimal commas": CSV.replace(",", ";").replace(";14;", ";14,0;"),
    "class and level": CSV.replace("Class,Level", "Class/Level")
    .replace("Fighter,3", "Fighter 3")
    .replace("Thief,2", "2nd-level Thief"),
    "totals and a footnote": CSV + "Total,,5,21,25,24,31,25,14\nRolled 3d6 in order\n",
    "second table": f"{HEADER}\n{FIRST}\n\nHirelings\n"
    "Name,Level,Class,CHA,CON,DEX,WIS,INT,STR\nBröm the Bold,2,Thief,6,15,19,13,16,7",
    "side by side": f"{HEADER},,{HEADER}\n{FIRST},,{SECOND}",
    "two rows of headings": CSV.replace("Name,Class,Level,", "Name,Class,Level,Scores\n,,,"),
    "row of modifiers": CSV.replace(FIRST, FIRST + "\n,,,+1,0,0,0,0,-1"),
    "blank corner": CSV.replace("Name", ""),
    "in columns": TURNED,
    "in columns under a title": "Our party\n\n" + TURNED.replace("Name", "Stat"),
    "in columns with a blank corner": TURNED.replace("Name", "").replace(",", "\t"),
    "in columns with a prime requisite": TURNED.replace("STR", "Prime,STR,DEX\nSTR"),
    "Markdown": """\
## The party
| **Name** | Class | Level | STR | INT | WIS | DEX | CON | CHA |
|:--|---|--:|---|---|---|---|---|---|
| **Alda** | Fighter | 3 | 14 | 9 | 11 | 12 | 10 | 8 |
| [Bröm the Bold](brom.md) | Thief | 2 | 7 | 16 | 13 | 19 | 15 | 6 |
""",
    "code fence": f"```csv\n{CSV}```",
    "aligned": """\
The party
Character name Class    Level  STR INT WIS DEX CON CHA  Notes
-------------- -------  -----  --- --- --- --- --- ---  -----
Alda           Fighter      3   14   9  11  12  10   8
Bröm the Bold  Thief        2    7  16  13  19  15   6  owes 3 gold
""",
    "aligned in columns": """\
       Alda     Bröm the Bold
Class  Fighter  Thief
Level  3        2
STR    14 (+1)  7
INT    9        16
WIS    11       13
DEX    12       19
CON    10       15
CHA    8        6
""",
}


@pytest.mark.parametrize("form", AS_SAVED)
def test_a_table_as_people_save_it_reads_like_a_clean_one(form):
    assert read(AS_SAVED[form]).characters == (ALDA, BROM)


def test_single_spaces_serve_where_only_the_name_can_have_several_words():
    alda, brom = read("name level str dex\nAlda 3 14 12\nBrom the Bold 2 7 19").characters
    assert (alda.scores, brom.name, brom.level) == ({"STR": 14, "DEX": 12}, "Brom the Bold", 2)


def test_a_gap_in_aligned_columns_is_a_missing_score():
    [alda] = read("Name   STR  INT  WIS\nAlda    14        11").characters
    assert alda.scores == {"STR": 14, "WIS": 11}


@pytest.mark.parametrize("strength", ["18/76", "18(00)", "18/00 (+3)", "18 / 100", "18 (+3)"])
def test_exceptional_strength_is_18(strength):
    text = CSV.replace(",14,", f",{strength},")
    assert read(text).characters[0].scores["STR"] == 18
    assert ("exceptional" in notes(text)) == (strength != "18 (+3)")


@pytest.mark.parametrize(
    "rows", [",Score,Mod,Score,Mod\nAlda,14,1,16,2", ",Mod,Score,Mod,Score\nAlda,1,14,2,16"]
)
def test_a_heading_merged_over_score_and_modifier_gives_the_score(rows):
    [alda] = read("Name,STR,,DEX,\n" + rows).characters
    assert alda.scores == {"STR": 14, "DEX": 16}


def test_a_microlite_sheet_has_mind():
    reading = read("Name,Level,STR,DEX,MIND\nCass,1,9,12,15")
    assert reading.characters[0].scores == {"STR": 9, "DEX": 12, "MIND": 15}
    assert reading.notes == ()


def test_the_notes_tell_what_was_not_read():
    assert '"Player"' in notes(AS_SAVED["player first"])
    assert 'row 4, "Total"' in notes(AS_SAVED["totals and a footnote"])
    assert '"Alda" has no INT' in notes(CSV.replace(",9,", ",-,"))
    assert "read as level 1" in notes(CSV.replace(",3,", ",,"))
    assert "Windows-1252" in notes(AS_SAVED["Windows-1252"])


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        (",14,", ",31,", "row 2, column D: STR is 31"),
        (",14,", ",0,", "row 2, column D: STR is 0"),
        (",14,", ",+2,", 'row 2, column D: STR is "+2", which looks like a modifier'),
        (",14,", ",14.5,", "row 2, column D"),
        (",14,", ",16/14,", "row 2, column D"),
        (",14,", ",14/31,", "row 2, column D: STR is 31"),
        (",14,", ",14 (16),", "row 2, column D"),
        (",14,", ",14.000,", "row 2, column D"),
        (",16,", ",18/76,", "row 3, column E"),
        (",3,", ",41,", "row 2, column C: The level"),
        ("Alda", "", "row 2, column A: The name is missing"),
        ("Alda", "A" * 61, "row 2, column A"),
        ("Alda", "Al\x1bda", "row 2, column A"),
        ("Alda", '"Alda', "row 2: A quotation mark"),
        ("Alda", "Alda, the Red", "row 2, column J"),
        (",9,", ",", "row 2, column I: The row ends before CHA"),
        (",14,9,11,12,10,8", ",,,,,,", "row 2: Alda has no scores"),
        (SECOND, SECOND.replace(",", ";"), "row 3"),
        ("Bröm the Bold", " ALDA", 'row 3: "ALDA" is also at row 2'),
        (f"{HEADER}\n{FIRST}", f"{FIRST}\n{HEADER}", 'row 1: "Alda" comes before the headings'),
        ("INT", "Strength", "row 1, column E"),
        ("STR", "Strenght", 'row 1, column D: "Strenght" looks like a slip'),
        ("Name", "Race", "row 1: No column holds the names"),
        ("CHA", "MIND", "row 2: Alda has MIND beside"),
    ],
)
def test_a_broken_table_is_refused_at_its_row_and_column(old, new, told):
    assert told in refusal(CSV.replace(old, new))


def test_a_turned_table_is_refused_at_the_files_own_row_and_column():
    assert "row 7, column C: INT" in refusal("Party\n\n" + TURNED.replace("16", "x"))
    assert "row 5, column C" in refusal(TURNED.replace("9,16", "16"))


def test_words_that_fit_no_column_are_refused():
    assert "row 2" in refusal("Name Class STR DEX\nAlda the Red Fighter 14 12")
    assert "row 2" in refusal("Name STR INT DEX\nAlda 14 12")
