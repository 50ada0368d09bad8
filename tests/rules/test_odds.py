"""The solved odds, against the engine that plays the rounds."""

import math
from functools import cache
from itertools import product

import pytest
from msgspec.structs import replace

from prop.rules import contest as moves
from prop.rules.commands import StartContest
from prop.rules.contestants import Entry
from prop.rules.dice import Dice
from prop.rules.odds import Odds, odds
from prop.rules.party import Party
from tests.table import sheet

TRIALS = 2500


def contest_of(*sheets, table="m74", training="primary"):
    entries = tuple(Entry(each.name, "STR", training) for each in sheets)
    return moves.start(0, StartContest(entries), Party(sheets), table).contest


def adjusted(contest, **changes):
    return contest.with_contestants(*(replace(contest[n], **c) for n, c in changes.items()))


EVEN = contest_of(sheet("Alda"), sheet("Brom"))
CASES = {
    "uneven": contest_of(sheet("Alda", 2, STR=14), sheet("Brom", 3, STR=11, DEX=18)),
    "weak blows": contest_of(sheet("Alda", 4, STR=3), sheet("Brom", 0, STR=8), table="d20"),
    "higher dex": adjusted(EVEN, Alda={"points": 1, "dex": 11}, Brom={"points": 1}),
    "lower dex": adjusted(EVEN, Alda={"points": 2}, Brom={"points": 1, "dex": 18, "dex_bonus": 4}),
    "aided": adjusted(EVEN, Alda={"points": 3, "aid": 9}, Brom={"points": 4, "aid": 2}),
}


@pytest.mark.parametrize("contest", CASES.values(), ids=CASES)
def test_the_exact_odds_agree_with_the_real_engine(contest):
    dice, wins = Dice(seed=1), 0
    for _ in range(TRIALS):
        trial = contest
        while not trial.over:
            trial = moves.play_round(0, trial, dice)[-1].contest
        wins += trial.winner == "Alda"
    solved = odds(contest)
    chance = solved.chances["Alda"]
    assert solved.exact and solved.chances["Brom"] == pytest.approx(1 - chance, abs=2e-6)
    assert abs(wins / TRIALS - chance) < 3.5 * math.sqrt(chance * (1 - chance) / TRIALS)


def counted_out(contest):
    """The first contestant's chance, by plain recursion over every face of every die."""
    pair = contest.contestants
    faces = list(product(range(1, 21), repeat=2))
    ranks = [((x + pair[0].dex_bonus, pair[0].dex), (y + pair[1].dex_bonus, pair[1].dex))
             for x, y in faces]  # fmt: skip
    leads = sum(a > b for a, b in ranks) / sum(a != b for a, b in ranks)

    def blows(who, points, aided):
        bonus = [c.skill + c.aid * aided for c in pair]
        hit = sum(x + bonus[who] >= y + bonus[1 - who] for x, y in faces) / 400
        yield 1 - hit, points
        for d6 in range(1, 7):
            left = points[1 - who] - max(1, d6 + pair[who].stat_bonus)
            yield hit / 6, (points[0], left) if who == 0 else (left, points[1])

    def outcomes(points, aided):
        for first, chance in ((0, leads), (1, 1 - leads)):
            for p, between in blows(first, points, aided):
                rest = blows(1 - first, between, False) if min(between) > 0 else [(1, between)]
                yield from ((chance * p * q, after) for q, after in rest)

    @cache
    def wins(points):
        if min(points) <= 0:
            return float(points[0] > 0)
        moved = [(p, after) for p, after in outcomes(points, False) if after != points]
        return sum(p * wins(after) for p, after in moved) / sum(p for p, _ in moved)

    return sum(p * wins(after) for p, after in outcomes(tuple(c.points for c in pair), True))


@pytest.mark.parametrize("contest", CASES.values(), ids=CASES)
def test_the_odds_are_right_to_six_decimals(contest):
    assert odds(contest).chances["Alda"] == pytest.approx(counted_out(contest), abs=6e-7)


def test_equals_have_even_odds_at_the_largest_scores():
    giants = contest_of(sheet("Alda", 40, STR=30), sheet("Brom", 40, STR=30))
    assert odds(giants).chances == {"Alda": 0.5, "Brom": 0.5}


def test_one_who_cannot_be_hit_is_certain_to_win():
    contest = contest_of(sheet("Alda", 0), sheet("Brom", 40))
    assert odds(contest).chances == {"Alda": 0, "Brom": 1}


def test_a_finished_contest_has_its_winner():
    assert odds(replace(EVEN, over=True, winner="Brom")) == Odds({"Alda": 0, "Brom": 1}, True)


def test_three_get_an_estimate_that_says_so_and_stays_put():
    contest = contest_of(sheet("Alda"), sheet("Brom"), sheet("Cass"))
    estimate = odds(contest)
    assert not estimate.exact and estimate.trials > 300
    assert list(estimate.chances.values()) == pytest.approx([1 / 3] * 3, abs=0.07)
    assert sum(estimate.chances.values()) == pytest.approx(1, abs=0.02)
    assert odds(contest) == estimate
