"""`dome history`, `dome undo` and `dome stats`."""

import json
import re

from tests.ledger.support import PARTY, duels


def test_the_history_tells_each_entry_newest_first(dome):
    assert "empty" in dome.run("history").stderr
    dome.add("Alda", "Brom")
    dome.duel("Alda", "Brom")
    assert dome("undo") == "Duel 3 is undone. Alda INT 11 → 10. Brom CHA 9 → 10.\n"
    page = dome.run("history", "-n", 2)
    assert re.sub(r"\d{4}-\d\d-\d\d \d\d:\d\d", "DATE", page.stdout).splitlines() == [
        "4  DATE  Duel 3 is undone. Alda INT 11 → 10. Brom CHA 9 → 10.",
        "3  DATE  [undone] Alda rolls 9 to Brom's 4. Alda INT 10 → 11. Brom CHA 10 → 9.",
    ]
    assert "--before 3" in page.stderr
    rest = dome.run("history", "--before", 3)
    assert (rest.stdout.count("Added"), rest.stderr) == (2, "")


def test_undo_moves_a_numbered_duel_to_who_really_threw(dome):
    dome.add("Alda", "Brom", "Cass")
    first = dome.duel("Alda", "Brom")
    dome.duel(None, None)
    said = dome("undo", first, "--black", "Cass", "--white", "-")
    assert said.startswith(f"Duel {first} is moved to Cass at black and nobody at white.")
    assert dome.moved == {("Cass", "INT"): 11}


def test_stats_counts_every_roll_even_an_undone_one(dome):
    assert dome("stats").startswith("Too few rolls to tell: 0 duels")
    for d12 in ((9, 4), (9, 12)):
        dome.duel(None, None, d12)
    dome("undo")
    dice = json.loads(dome("stats", "--json"))["dice"]
    assert dice["black"]["counts"] == [0] * 8 + [2, 0, 0, 0]
    assert dice["white"]["counts"] == [0, 0, 0, 1] + [0] * 7 + [1]
    assert dome("stats").splitlines()[9].split() == ["9", "2", "█" * 24, "0"]


def test_a_long_history_is_paged_exported_and_judged_whole(offline):
    offline("replay", "--save", "--seed", 1, offline.file("long.txt", PARTY + duels(600)))
    listed = json.loads(offline("history", "-n", 1000, "--json"))
    assert [entry["id"] for entry in listed] == list(range(603, 0, -1))
    assert json.loads(offline("party", "export", "--format", "json"))["entries"] == listed[::-1]
    assert "Both dice look fair: over 600 rolls" in offline("stats")
