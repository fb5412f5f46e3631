from collections import Counter
from unittest.mock import Mock

import pytest

from roulette import BinBuilder, Outcome, Wheel, american_wheel

from .support import Int64, contents, refused


def spins(wheel):
    return [wheel.choose().label for _ in range(20)]


def test_153_outcomes_are_placed_through_add_outcome_alone():
    wheel = Mock(spec=["addOutcome"])
    BinBuilder().buildBins(wheel)
    outcomes = {call.args[1] for call in wheel.addOutcome.call_args_list}
    by_odds = {35: 38, 17: 57, 11: 12, 8: 22, 6: 1, 5: 11, 2: 6, 1: 6}
    assert Counter(outcome.odds for outcome in outcomes) == by_odds


def test_names_are_exact():
    assert sorted(outcome.name for outcome in american_wheel().get(1)) == [
        *["1", "Column 1", "Corner 1-2-4-5", "Dozen 1", "Five Bet", "Line 1-2-3-4-5-6"],
        *["Low", "Odd", "Red", "Split 1-2", "Split 1-4", "Street 1-2-3"],
    ]
    assert {"0", "00", "Black", "Even", "High"} <= set(american_wheel().all_outcomes)


def test_building_twice_changes_nothing():
    wheel = american_wheel()
    BinBuilder().buildBins(wheel)
    assert contents(wheel) == contents(american_wheel())


def test_a_clash_of_odds_leaves_no_half_built_wheel():
    wheel = Wheel()
    wheel.addOutcome(36, Outcome("High", 2))
    before = contents(wheel)
    with refused(ValueError, "'High' pays 2:1, not 1:1; use the known outcome, or another name"):
        BinBuilder().buildBins(wheel)
    assert contents(wheel) == before


@pytest.mark.parametrize(("seed", "first"), [(0, "24"), (1, "8"), (Int64(58), "00")])
def test_a_seed_fixes_the_spins(seed, first):
    assert spins(american_wheel(seed=seed)) == spins(american_wheel(seed))
    assert american_wheel(seed).choose().label == first


def test_without_a_seed_wheels_differ():
    assert spins(american_wheel()) != spins(american_wheel())


def test_a_seed_is_whole():
    with refused(TypeError, "a seed must be a whole number, not '1'; pass an int"):
        american_wheel("1")
