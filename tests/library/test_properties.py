from random import Random

from roulette import Bet, Outcome, Wheel, american_wheel
from tests.dev_extra import needs

needs("hypothesis")

from hypothesis import given, settings
from hypothesis import strategies as st

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=50)
NAMES = st.sampled_from(sorted(american_wheel().all_outcomes))


@seeded
@given(st.integers(min_value=1), NAMES)
def test_a_full_round_returns_36_stakes_or_35_on_the_five_bet(stake, name):
    wheel = american_wheel()
    bet = Bet(stake, wheel.getOutcome(name))
    assert sum(map(bet.settle, wheel.bins)) == stake * (35 if name == "Five Bet" else 36)


@seeded
@given(st.integers())
def test_spins_follow_the_generator(seed):
    wheel, generator = american_wheel(seed), Random(seed)
    assert all(wheel.choose() is wheel.get(generator.randint(0, 37)) for _ in range(20))


@seeded
@given(st.lists(st.tuples(st.integers(-2, 39), st.sampled_from("abc"), st.integers(1, 2))))
def test_the_name_map_is_exactly_what_the_bins_hold(additions):
    wheel, first_odds = Wheel(), {}
    for position, name, odds in additions:
        fits = 0 <= position <= 37 and first_odds.setdefault(name, odds) == odds
        try:
            wheel.addOutcome(position, Outcome(name, odds))
        except (IndexError, ValueError):
            assert not fits
        else:
            assert fits
    assert {o.name: o.odds for bin in wheel.bins for o in bin} == first_odds
    assert {name: o.odds for name, o in wheel.all_outcomes.items()} == first_odds
