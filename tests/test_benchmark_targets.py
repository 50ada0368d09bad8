"""The verdict of `make bench` and `make soak`, on figures that are made up."""

from collections import defaultdict

import click
import pytest

from benchmarks.gauges import figure_of
from benchmarks.targets import Target, fail_on, misses, targets


def test_samples_are_pooled_and_figures_give_their_median():
    assert figure_of([1.0] * 33 + [50.0], [1.0] * 33 + [30.0], [1.0] * 34) == 30
    assert figure_of(1.0, 9.0, 2.0) == 2


@pytest.mark.parametrize(
    ("floor", "mpf", "missed"), [(0.4, 0.6, 0), (0.39, 0.6, 1), (0.4, 0.5, 1), (0.3, 0.4, 2)]
)
def test_the_lamp_is_held_to_both_baselines(floor, mpf, missed):
    figures = defaultdict(float, floor_edge_to_lamp_p50_ms=floor, mpf_edge_to_lamp_p50_ms=mpf)
    figures["edge_to_lamp_p50_ms"] = 0.5
    found = misses(targets(figures), figures)
    assert sum(miss.startswith("edge_to_lamp_p50_ms") for miss in found) == missed


def test_a_run_fails_with_the_name_of_each_figure_missed_or_not_measured():
    wanted = [Target("quick", "≤", 2), Target("slow", "≤", 2), Target("absent", "≥", 1)]
    fail_on(misses(wanted[:1], {"quick": 2}))
    with pytest.raises(click.ClickException) as failure:
        fail_on(misses(wanted, {"quick": 2, "slow": 2.5}))
    assert [line.strip() for line in failure.value.message.splitlines()[1:]] == [
        "slow is 2.5, and must be ≤ 2",
        "absent is not measured, and must be ≥ 1",
    ]
