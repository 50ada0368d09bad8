"""Every benchmark beside the baselines, over several rounds. The last line of output is JSON."""

import json
import math
import sys
from collections import defaultdict
from functools import partial

import click

from benchmarks import combined, service, starts
from benchmarks.gauges import Readings, figure_of, last_words, launch, processor_ticks
from benchmarks.targets import fail_on, misses, targets

RELEASES = 100  # the fewest that have a p99 which is not simply the worst


def apart(python: str, module: str, prefix: str = "") -> Readings:
    figures = last_words(launch(python, "-m", f"benchmarks.{module}"))
    return {prefix + key: value for key, value in figures.items()}


@click.command()
@click.argument("mpf_python")
@click.option("--rounds", default=3, type=click.IntRange(1))
def main(mpf_python: str, rounds: int) -> None:
    duels = max(service.DUELS, math.ceil(RELEASES / rounds))
    parts = {
        "bare gpiozero": partial(apart, sys.executable, "floor", "floor_"),
        "MPF": partial(apart, mpf_python, "pinball", "mpf_"),
        "starts": partial(starts.measure, mpf_python),
        "presses": service.lamp,
        "duels": partial(service.show, duels),
        "50 pages": service.crowd,
        **{
            name: partial(apart, sys.executable, name)
            for name in ("ledger", "load", "odds", "bridge", "simulator", "screen", "room")
        },
        "all at once": partial(combined.measure, duels),
    }
    taken = defaultdict(list)
    for number in range(1, rounds + 1):
        before = processor_ticks()
        for name, part in parts.items():
            click.echo(f"Round {number} of {rounds}: {name}", err=True)
            for key, reading in part().items():
                taken[key].append(reading)
                click.echo(f"    {key} {figure_of(reading):.3f}", err=True)
        worked, stolen = (now - was for now, was in zip(processor_ticks(), before, strict=True))
        taken["machine_stolen_percent"].append(100 * stolen / (worked + stolen))
    figures = {key: figure_of(*readings) for key, readings in taken.items()}
    wanted = targets(figures)
    for key, value in figures.items():
        by_round = list(map(figure_of, taken[key]))
        line = f"{key:38}{value:9.3f}  ({min(by_round):.3f} to {max(by_round):.3f})"
        verdicts = (
            f"{target.sign} {target.limit:.3f}  {'met' if target.met_by(figures) else 'MISSED'}"
            for target in wanted
            if target.key == key
        )
        click.echo(f"{line:72}{', '.join(verdicts)}".rstrip())
    click.echo(json.dumps(figures))
    fail_on(misses(wanted, figures))


main()
