"""`dome contest`, and through it the contest's actions."""

import re

import click.testing
import pytest

GIANTS = ("Alda:STR=30:primary:10", "Guard 2:STR=30:primary:10")  # good for four rounds at least


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setattr(click.testing._NamedTextIOWrapper, "isatty", lambda self: True)


def test_a_contest_played_straight_through_is_in_the_history_and_the_export(dome):
    dome.add("Alda")
    said = dome("contest", "alda:str:primary", "Ogre:STR=12:minor:3", "--kind", "race", "--finish")
    lines = said.splitlines()
    assert lines[0] == "The race begins: Alda (STR, 11 points), Ogre (STR, 15 points)."
    assert re.fullmatch(r"Odds: Alda \d+\.\d%, Ogre \d+\.\d%\.", lines[2])
    winner = re.fullmatch(r"(\w+) wins the race\.", lines[-1])[1]
    assert dome.history[0]["text"] == lines[-1]
    assert f"{winner} won the race against" in dome("party", "export")
    assert dome("contest") == f"The last contest is over: {lines[-1]}\n"
    assert (dome.moved, list(dome.party)) == ({}, ["Alda"])


def test_a_seed_gives_the_same_contest_round_by_round_or_straight_through(offline):
    def rounds(seed, *words, **options):
        said = offline("contest", *GIANTS, "--seed", seed, *words, **options)
        return [line for line in said.splitlines() if "d20" in line]

    assert rounds(1, "--finish") == rounds(1, typed="\nround\n\n") != rounds(2, "--finish")


def test_the_service_takes_no_seed(running):
    assert "own dice" in running.refuses("contest", *GIANTS, "--seed", 1)
    assert running.ask("contest") is None


def test_moves_between_rounds_and_taking_the_contest_up_again(dome):
    moves = "aid guard 2\naid Guard 2 3\nrestore Alda 1\nround\nundo\ncheat Alda granted\nquit\n"
    said = dome("contest", *GIANTS, typed=moves)
    assert "Guard 2 40 of 40 (+5 aid)" in said and "+ 5 aid" in said
    assert "none are missing" in said and "Round 1 is undone." in said
    sheet = dome.ask("contest")
    assert (sheet["state"], sheet["rounds"], sheet["acted"]) == ("under_way", 0, ["Alda"])
    assert sheet["contestants"][0]["points"] > 40 and sheet["odds"]["exact"]
    assert len(sheet["log"]) == 7 and "cheats in secret" in sheet["log"][0]

    assert "still under way" in dome.refuses("contest", *GIANTS)
    said = dome("contest", typed="fold Guard 2\n")
    assert said.startswith("The contest goes on.") and said.endswith("Alda wins the contest.\n")
    assert "cheat" not in dome("party", "export")


def test_a_cheat_is_caught_and_disqualified(dome):
    dome("party", "add", "Cass", "WIS=30", "level=40")  # who misses nothing
    moves = "cheat Brom\nwatch Cass\ndisqualify Brom\n"
    said = dome("contest", "Alda:DEX=10", "Brom:DEX=10", "--kind", "poker", typed=moves)
    assert "finds evidence against Brom" in said and "(caught cheating)" in said
    assert said.endswith("Brom is disqualified.\nAlda wins the poker game.\n")


def test_an_aborted_contest_has_no_result(dome):
    assert dome("contest", *GIANTS, typed="\nabort\n").endswith("is called off.\n")
    assert dome.ask("contest")["state"] == "called_off"
    assert "contest" not in dome("party", "export")


def test_three_have_an_estimate(offline):
    said = offline("contest", "A:STR=5", "B:STR=5", "C:STR=5", typed="fold B\n")
    assert "an estimate" in said and "B folded" in said
    assert offline.ask("contest")["winner"] in ("A", "C")


def test_a_contest_with_one_who_cannot_be_hit_ends(offline):
    said = offline("contest", "Mouse:STR=30:none:0", "Titan:STR=1:primary:40", "--finish")
    assert said.endswith("Titan wins the contest.\n")


def test_at_a_terminal_a_wrong_move_is_asked_again_and_the_end_of_input_pauses(offline, terminal):
    moves = "chaet Alda\naid\nround 2\nrestore Alda\naid Alda 99\nfold Nobody\nundo\nhelp\n\n"
    done = offline.run("contest", *GIANTS, typed=moves)
    for complaint in (
        'Did you mean "cheat"',
        "Write it as: aid NAME",
        "Write it as: round",
        "Write it as: restore NAME POINTS",
        "1 to 20",
        "not in this contest",
        "no round to undo",
        "The contest is kept",
    ):
        assert complaint in done.stderr
    assert "disqualify NAME" in done.stdout
    assert [entry["details"]["step"] for entry in offline.history] == ["round", "started"]


def test_the_last_round_of_a_finished_contest_can_be_undone(offline, terminal):
    offline("contest", *GIANTS, "--finish")
    offline("contest", typed="\n")
    rounds = offline.ask("contest")["rounds"]
    assert f"Round {rounds} is undone" in offline("contest", typed="undo\nquit\n")
    assert offline.ask("contest")["state"] == "under_way"


@pytest.mark.parametrize("ending", ["finish", "fold Alda", "abort"])
def test_from_a_pipe_an_undo_reopens_the_contest_and_spare_moves_are_ignored(offline, ending):
    offline("contest", *GIANTS, typed=f"{ending}\nundo\nquit\n")
    assert offline.ask("contest")["state"] == "under_way"
    offline("contest", typed=f"{ending}\nround\nundo\nquit\n")
    assert offline.ask("contest")["state"] != "under_way"


def test_from_a_pipe_a_wrong_move_stops_the_command(offline):
    assert "evidence" in offline.run("contest", *GIANTS, typed="disqualify Alda\n", status=2).stderr
    assert offline.ask("contest")["rounds"] == 0


def test_a_wrong_start_is_refused(dome):
    dome.add("Alda")
    for words, complaint in [
        ([], "There is no contest"),
        (["Alda:STR"], "2 to 8"),
        (["Alda", "Brom"], "not a contestant"),
        (["Alda:STR", "alda:DEX"], "named twice"),
        (["Alda:STR", "Brom:STR"], "no character named"),
        (["Alda:LUCK", "Ogre:STR=9"], "not a stat"),
        (["Alda:STR:expert", "Ogre:STR=9"], "primary"),
        (["Alda:STR", "Ogre:STR=31"], "1 to 30"),
    ]:
        assert complaint in dome.refuses("contest", *words)
    assert dome.ask("contest") is None


def test_a_melee_for_stakes_is_overturned_from_a_pipe_and_counted_once(dome):
    runners = ("Alda:STR=9", "Pat at Home:STR=9", "Cass:STR=9")
    moves = (
        "target Pat at Home at Alda\naid Cass -3 by a gust\nfold Alda\nundo move\ncheat Alda\n"
        "fold Cass\nfold Pat at Home\nwatch Old Tam MIND=30 level=40\ndisqualify Alda\nround\n"
    )
    said = dome("contest", *runners, "--style", "melee", "--open", "--stakes", "a ham", typed=moves)
    assert "Pat at Home 10 of 10 (attacks Alda)" in said and "Cass is hindered by a gust" in said
    assert "Undone: Alda's fold." in said
    assert said.endswith("Places: 1 Pat at Home, 2 Cass, 3 Alda. Stakes: a ham.\n")
    assert [entry["can_undo"] for entry in dome.history[:4]] == [True, False, False, False]
    dome("contest", typed="watch Cass\n")  # which leaves the result standing
    assert dome.history[1]["can_undo"]
    assert "1 contest\n" in dome("party", "export")
    assert "1 contest" in dome("party", "evenings")


def test_with_no_round_played_undo_takes_back_the_last_move(offline):
    offline("contest", *GIANTS, typed="abort\n")
    assert "Undone: calling it off." in offline("contest", typed="undo\nquit\n")


def test_a_renamed_cheat_cannot_watch_after_a_restart(offline):
    offline.add("Alda")
    offline("contest", "Alda:STR", "Ogre:STR=9", typed="cheat Alda\nquit\n")
    offline("party", "edit", "Alda", "name=Alba")
    assert "one cheat or watch" in offline.run("contest", typed="watch Alba\n", status=2).stderr


@pytest.mark.parametrize("move", ["round", "finish"])
@pytest.mark.parametrize(
    "action, switch", [("campaign/new", {"name": "Tuesday"}), ("settings", {"mode": "convention"})]
)
def test_a_move_typed_after_a_switch_of_party_is_refused(
    running, terminal, monkeypatch, move, action, switch
):
    typed = iter([move, "quit"])

    def switch_and_type(*prompt, **options):
        if (line := next(typed)) == move:
            running.ask(action, **switch)
        return line

    monkeypatch.setattr(click, "prompt", switch_and_type)
    assert "was switched meanwhile" in running.run("contest", *GIANTS).stderr
