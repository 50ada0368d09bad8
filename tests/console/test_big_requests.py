"""Imports and exports, which run as jobs."""

import http.client
import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from prop.actions import exports, history, imports, stats
from prop.actions.history_jobs import run_on_history
from prop.jobs import MAX_JOBS, stream_job
from tests.console.served import Caller
from tests.jobs import work
from tests.prop import Prop
from tests.table import sheet

HEADING = "Name,STR,DEX,MIND\n"


@pytest.fixture
def master(served):
    return Caller(served).sign_in()


def test_a_party_of_many_pieces_goes_in_and_comes_out_whole(master):
    names = [f"Zoë \\ 🎲 {number:04} of the Long and Winding Road" for number in range(1500)]
    files = [{"text": HEADING + "".join(f"{name},9,9,9\n" for name in names)}]
    status, done = master.post("party/import", {"files": files}, Idempotency_Key="a")
    assert status == 200 and done["saved"] and len(done["characters"]) == 1500
    assert master.post("party/import", {"files": files}, Idempotency_Key="a") == (200, done)
    assert [each["name"] for each in master.get("party")[1]["characters"]] == names
    assert len(master.get("history")[1]["entries"][0]["details"]["sheets"]) == 1500
    text = master.get("export?format=json")[1]["text"]
    assert [each["name"] for each in json.loads(text)["party"]] == names
    with master.open("GET", "/api/export/download?format=json") as file:
        assert file.headers["Content-Disposition"] == 'attachment; filename="history.json"'
        assert file.read().decode() == text


def test_a_download_needs_a_sign_in_and_is_refused_in_words(served, master):
    assert Caller(served).get("export/download")[0] == 401
    assert master.get("export/download?format=pdf")[0] == 400
    status, refusal = master.get("export/download?evening_id=7")
    assert status == 409 and "no evening 7" in refusal["error"]


def test_an_export_that_dies_cannot_pass_for_a_whole_one(master, monkeypatch):
    monkeypatch.setattr(exports, "stream_job", lambda *_: stream_job(work.run_out_of_memory))
    status, refusal = master.get("export?format=csv")
    assert status == 503 and "lack of memory" in refusal["error"]
    monkeypatch.setattr(exports, "stream_job", lambda *_: stream_job(work.die_half_way))
    with (
        pytest.raises((http.client.IncompleteRead, ConnectionError)),
        master.open("GET", "/api/export/download?format=csv") as file,
    ):
        file.read()


def test_a_reader_that_leaves_gives_up_its_turn(master, monkeypatch):
    monkeypatch.setattr(exports, "stream_job", lambda *_: stream_job(work.talk_for_ever))
    with master.open("GET", "/api/export/download?format=csv") as file:
        assert file.read(10)
    assert master.get("export")[0] == 200


def test_waiting_jobs_hold_up_no_other_request(master):
    with ThreadPoolExecutor(6) as pool, closing(stream_job(work.count_up)) as running:
        next(running)
        waiting = [pool.submit(master.get, "export") for _ in range(6)]
        for route in ("party", "history", "stats", "table"):
            assert master.get(route)[0] == 200
        assert not any(each.done() for each in waiting)
    assert [each.result()[0] for each in waiting] == [200] * 6


def test_consoles_that_ask_for_one_big_page_share_its_job(master, monkeypatch):
    monkeypatch.setattr(history, "BIG_PAGE", 0)
    jobs = []
    monkeypatch.setattr(
        history, "run_on_history", lambda *call: jobs.append(call) or run_on_history(*call)
    )
    for number, name in enumerate(("Alda", "Brom"), 1):
        master.post("party/roll", {"name": name})
        with ThreadPoolExecutor(MAX_JOBS + 1) as pool:
            answers = list(pool.map(master.get, ["history"] * (MAX_JOBS + 1)))
        assert all(status == 200 and name in page["entries"][0]["text"] for status, page in answers)
        assert len(jobs) == number


def test_a_full_page_ends_early_and_the_next_goes_on_from_it(prop, monkeypatch):
    prop.ask("party/roll", name="Alda")
    prop.ask(
        "party/import", files=[{"text": HEADING + "".join(f"H{n},9,9,9\n" for n in range(50))}]
    )
    prop.ask("party/roll", name="Brom")
    monkeypatch.setattr(history, "FULL_PAGE", 2000)
    first = prop.ask("history")
    rest = prop.ask("history", before=first["next"])
    assert [each["id"] for each in first["entries"]] == [3, 2]
    assert ([each["id"] for each in rest["entries"]], rest["next"]) == ([1], None)


def test_an_import_that_respells_a_name_keeps_its_seat(prop):
    prop.seat(sheet("alda"), sheet("Brom"))
    prop.ask("party/import", files=[{"text": f"{HEADING}Alda,9,9,9\nBrom,9,9,9"}])
    assert dict(prop.game.dome.seats.names) == {"black": "Alda", "white": "Brom"}


def test_results_that_are_not_saved_are_exported(tmp_path):
    (tmp_path / "data").write_text("in the way")
    with Prop(tmp_path / "data") as prop:
        prop.seat(sheet("Alda"), sheet("Brom"))
        prop.duel()
        last = json.loads(prop.ask("export", format="json")["text"])["entries"][-1]
        assert (last["kind"], last["saved"]) == ("duel", False)
        assert prop.ask("export")["text"].startswith("Dicing Dome: 1 duel\n")


def test_damage_that_a_job_finds_is_mended(prop):
    prop.duel()
    prop.duel()
    with closing(sqlite3.connect(prop.service.ledger.path)) as db:
        db.executescript("DROP TRIGGER never_rewritten; UPDATE entries SET at = 'x' WHERE id = 1")
    entries = json.loads(prop.ask("export", format="json")["text"])["entries"]
    assert [each["kind"] for each in entries] == ["duel", "duel", "recovery"]


def test_an_import_is_compared_again_only_if_its_own_characters_duelled(prop, monkeypatch):
    prop.seat(sheet("Alda"), sheet("Brom"))
    duels_to_come = []

    def with_a_duel_meanwhile(*call):
        result = run_on_history(*call)
        if duels_to_come and duels_to_come.pop():
            prop.duel()
        return result

    monkeypatch.setattr(imports, "run_on_history", with_a_duel_meanwhile)
    duels_to_come += [True] * 5
    prop.ask("party/import", files=[{"text": f"{HEADING}Cade,9,9,9"}])
    assert len(duels_to_come) == 4 and prop.game.party["Alda"].duels == 1
    duels_to_come[:] = [True]
    prop.ask("party/import", files=[{"text": f"{HEADING}Alda,9,9,9"}])
    assert prop.game.party["Alda"].duels == 2


def test_the_dice_are_counted_once_whether_by_a_job_or_not(prop, monkeypatch):
    monkeypatch.setattr(stats, "FEW_ENTRIES", 1)
    total = 0
    for duels in (1, 2, 1, 0):
        for _ in range(duels):
            prop.duel(9, 4)
        total += duels
        counted = prop.ask("stats")
        assert counted["rolls"] == counted["dice"]["white"]["counts"][3] == total
