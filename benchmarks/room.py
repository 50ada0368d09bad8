"""The service with one of each of the room's outputs on. The broker and the webhook are dead."""

import json
import socket
import struct
import time
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median
from threading import Thread

from benchmarks.gauges import p99
from benchmarks.service import outputs_config, release_to_sound, run_probe

_SO_TIMESTAMPNS = 35
_NEVER_MS = 1000  # counted for a packet that did not come
_BLOCKS = """
  {{kind = "wled", host = "127.0.0.1", port = {wled}, pixels = 300}},
  {{kind = "osc", host = "127.0.0.1", port = {osc}}},
  {{kind = "mqtt", host = "127.0.0.1", port = {refusing}}},
  {{kind = "webhook", url = "http://127.0.0.1:{silent}/"}},
  {{kind = "pin", pin = 24, on = ["impact"], pulse_ms = 20, rest_ms = 100}}"""


def listen(prefix: bytes) -> tuple[int, list[float]]:
    """A port, and when each packet with this start reached it, by the kernel's own stamp."""
    receiver, arrivals = socket.socket(type=socket.SOCK_DGRAM), []
    receiver.bind(("127.0.0.1", 0))
    receiver.setsockopt(socket.SOL_SOCKET, _SO_TIMESTAMPNS, True)
    wall_ahead = time.time() - time.monotonic()

    def note() -> None:
        while True:
            packet, ((_, _, stamp),), _, _ = receiver.recvmsg(2048, 64)
            seconds, nanoseconds = struct.unpack("ll", stamp)
            if packet.startswith(prefix):
                arrivals.append(seconds - wall_ahead + nanoseconds / 1e9)

    Thread(target=note, daemon=True).start()
    return receiver.getsockname()[1], arrivals


@contextmanager
def outputs() -> Iterator[tuple[str, list[float], list[float]]]:
    """Their blocks of the config, and the arrivals of the strip's frames and the desk's impacts."""
    (wled, ddp), (osc, messages) = listen(b"\x41"), listen(b"/dome/impact")
    with socket.socket() as refusing, socket.create_server(("127.0.0.1", 0)) as silent:
        refusing.bind(("127.0.0.1", 0))
        dead = {"refusing": refusing.getsockname()[1], "silent": silent.getsockname()[1]}
        yield _BLOCKS.format(wled=wled, osc=osc, **dead), ddp, messages


def measure() -> dict[str, float]:
    with outputs() as (blocks, ddp, messages):
        seen = run_probe("show", outputs_config(blocks))
    ddp, messages = ([1000 * (at - seen["origin"]) for at in each] for each in (ddp, messages))
    moments = [moment for moment, _ in seen["frames"]]  # the strip is painted with the ring

    def frame_left(impact: float) -> float:
        number = bisect_left(moments, impact - 0.01)
        packet = bisect_left(ddp, moments[number])
        # If the frame before had not left when this one was painted, the next packet may be that.
        return ddp[packet if ddp[packet - 1] >= moments[number - 1] else packet + 1]

    to_ddp, to_osc = [], []
    for tumble in seen["tumbles"]:
        for impact in tumble["impacts"]:
            to_ddp.append(frame_left(impact) - impact)
            to_osc.append(next((at - impact for at in messages if at >= impact), _NEVER_MS))
    return {
        "room_impact_to_ddp_p50_ms": median(to_ddp),
        "room_impact_to_ddp_p99_ms": p99(to_ddp),
        "room_impact_to_osc_p50_ms": median(to_osc),
        "room_impact_to_osc_p99_ms": p99(to_osc),
        "room_tumble_edge_to_lamp_p99_ms": seen["edge_to_lamp_p99_ms"],
        "room_release_to_sound_p99_ms": p99(release_to_sound(seen)),
    }


if __name__ == "__main__":
    print(json.dumps(measure()))
