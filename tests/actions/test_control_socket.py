"""How a command reaches the test's own service, on loopback."""

import socket
from contextlib import ExitStack

import msgspec

from prop.control import server
from prop.control.folder_lock import ADDRESS_FILE, lock_folder


def connect(dome):
    address = msgspec.json.decode((dome.data / ADDRESS_FILE).read_bytes(), type=server.Address)
    return socket.create_connection((server.HOST, address.port), 30)


def test_silent_connections_keep_no_command_out(running, monkeypatch):
    monkeypatch.setattr(server, "SILENT_S", 600)
    with ExitStack() as stack:
        silent = [stack.enter_context(connect(running)) for _ in range(server.MAX_STRANGERS + 40)]
        running.add("Alda")
        assert [line.recv(1) for line in silent[:40]] == [b""] * 40
    assert list(running.party) == ["Alda"]


def test_a_silent_connection_is_closed(running, monkeypatch):
    monkeypatch.setattr(server, "SILENT_S", 0.01)
    with connect(running) as line:
        assert line.recv(1) == b""


def test_a_request_of_many_pieces_arrives_whole(running):
    files = [{"text": "Name,STR,DEX,MIND,Notes\nAlda,9,9,9," + "x" * 100_000}]
    assert running.ask("party/import", files=files)["text"] == "1 character: 1 new."


def test_the_service_heeds_nobody_who_cannot_read_its_folder(running):
    assert not (running.data / ADDRESS_FILE).stat().st_mode & 0o007
    with connect(running) as line:
        line.sendall(b"0" * 64 + b'\n{"action": "party"}\n')
        assert line.recv(100) == b""


def test_an_address_left_by_a_power_cut_is_not_followed(offline):
    with offline.serving():
        offline.add("Alda")
        address = (offline.data / ADDRESS_FILE).read_bytes()
    (offline.data / ADDRESS_FILE).write_bytes(address)
    assert offline.ask("party")["characters"][0]["name"] == "Alda"


def test_a_folder_whose_holder_does_not_answer_can_be_read_but_not_changed(offline, monkeypatch):
    offline.add("Alda")
    monkeypatch.setattr("prop.control.client.PATIENCE_S", 0)
    lock = lock_folder(offline.data)
    try:
        assert "does not answer" in offline.refuses("party", "remove", "Alda", status=1)
        assert list(offline.party) == ["Alda"]
    finally:
        lock.close()
