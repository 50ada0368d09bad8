from random import Random

import pytest

from firmware_bridge.timeline import Timeline
from firmware_bridge.wire import TICKS


@pytest.mark.parametrize("drift_ppm", [-100, 0, 100])
@pytest.mark.parametrize(("edges_each_ms", "oldest_ms"), [(30_000, 10), (1000, 70)])
def test_stamps_follow_a_drifting_crystal_for_a_day(drift_ppm, edges_each_ms, oldest_ms):
    """An edge each second is a chattering sensor, which never lets the inputs be calm."""
    random, timeline, last = Random(1), Timeline(0), 0
    for true in range(1000, 86_400_000, 1000):
        ticks = round(true * (1000 + drift_ppm / 1000)) % TICKS
        sent, arrived = true - random.uniform(0, 2), true + random.uniform(0, 2)
        t = timeline.beat(ticks, sent, arrived)
        if true % edges_each_ms == 0:
            t = timeline.edge(ticks, arrived)
        assert max(last, true - oldest_ms) <= t <= arrived
        last = t


def test_a_better_estimate_waits_until_the_throw_is_over():
    timeline = Timeline(0)
    timeline.beat(0, sent=950, now=1000)  # 50 ms on its way, for all that the host knows
    first = timeline.edge(10_000, now=1010)
    timeline.beat(100_000, sent=1100, now=1100)
    assert timeline.edge(2_010_000, now=3010) - first == 2000
    assert timeline.beat(5_000_000, sent=None, now=6000) > 5995
