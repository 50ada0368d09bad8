import re
import tracemalloc
from pathlib import Path
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from firmware_bridge import wire
from firmware_bridge.host import Host
from firmware_bridge.news import Changed
from firmware_bridge.outbox import Outbox
from prop.config.schema import MAX_PIXELS, Config
from prop.devices.bridge import plan_of
from tests.bridge.linked_table import LinkedTable

EDGE = wire.encode(7, "edge", 81234567, 2, 1)


def messages(*chunks):
    decoder = wire.Decoder()
    found = [item for chunk in chunks for item in decoder.feed(chunk)]
    return [(m.number, m.kind, *m.fields) for m in found if isinstance(m, wire.Message)]


def test_the_greeting_never_changes():
    assert wire.encode(1, "hello", 1) == b"#1 hello 1*6cb64470\n"


@given(st.integers(0, len(EDGE)), st.binary(max_size=2000), st.sampled_from([b"\n", b"\r\n"]))
def test_a_message_survives_any_cut_and_any_noise_before_it(cut, noise, ending):
    line = EDGE.strip() + ending
    assert messages(noise, line[:cut], line[cut:]) == [(7, "edge", "81234567", "2", "1")]


def test_no_flipped_bit_and_no_half_line_passes():
    for place in range(len(EDGE) - 1):
        assert not messages(EDGE[:place] + b"\n")
        for bit in range(8):
            spoilt = bytearray(EDGE)
            spoilt[place] ^= 1 << bit
            assert not messages(bytes(spoilt))


def test_nothing_sent_holds_a_control_byte_which_could_be_ctrl_c():
    outbox = Outbox(lamps=3)
    outbox.duties, outbox.pixels = (3, 4, 65535), bytes(n % 256 for n in range(3 * MAX_PIXELS))
    sent = outbox.frames(0) + outbox.say(0, "plan", "0a", *plan_of(Config()).fields)
    sent += wire.encode(1, "refused", wire.printable("\x03\x04 é # *\n"))
    assert set(sent) <= {*range(0x20, 0x7F), ord("\n")}
    assert [kind for _, kind, *_ in messages(sent)] == ["lamps", "ring", "plan", "refused"]


def test_a_fuzz_leaves_memory_bounded_and_invents_no_edge():
    random, host = Random(7), Host(plan_of(Config()), 0)
    pieces = [b"#", b"*", b" ", b"\n", b"\r\n", b">>> ", b"x" * 3000, EDGE[:9], EDGE[9:-2]]
    tracemalloc.start()
    for turn in range(6000):
        endless = turn > 5000  # three megabytes with no newline
        chunk = random.choice([*pieces, random.randbytes(random.randrange(200))])
        news = host.receive(b"y" * 3000 if endless else chunk, turn)
        assert not any(isinstance(item, Changed) for item in news)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100_000


def test_nonsense_with_a_sound_checksum_never_crashes_the_host():
    random, table = Random(3), LinkedTable()
    for _ in range(3000):
        words = ["", "-1", "0", "1", "7", "9" * 99, "x", "1e9", "é", *(table.pico.plan or ())[:1]]
        fields = random.choices(words, k=random.randrange(7))
        table.pico.say(random.choice(["pico", "beat", "edge", "lost", "refused", "?"]), *fields)
        table.wait(ms=20)
    table.wait(ms=5000)
    assert table.condition.ok and "duel" not in table.rulings
    table.duel()
    assert table.rulings[-1] == "duel"


def test_the_manuals_session_is_sound():
    page = (Path(__file__).parents[2] / "docs/add-ons.md").read_bytes()
    lines = re.findall(rb"(?m)^(?:host|pico)  (#.*\n)", page)
    found = wire.Decoder().feed(b"".join(lines))
    assert [message.kind for message in found][:3] == ["hello", "pico", "plan"]
    assert [wire.encode(it.number, it.kind, *it.fields) for it in found] == lines
