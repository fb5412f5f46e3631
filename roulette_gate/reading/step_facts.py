"""What the gate knows of the built-in steps without running them. Steps go by their functions."""

import inspect
import re
from collections.abc import Callable
from functools import cache

from roulette_bdd.binding import Definition
from roulette_bdd.sentences import PARAMETER, Sentence

MAKE_A_WHEEL = {
    "american_wheel",
    "seeded_american_wheel",
    "empty_wheel",
    "any_wheel",
}
NEED_NO_WHEEL = {
    "profit",
    "stake_refused",
    "make_outcome",
    "spin_another",
    "fresh_spins",
    "lookup_elsewhere_refused",
    "refusal_says",
    "equal",
    "differ",
    "outcome_reads",
    "bet_reads",
    "bet_repr",
}
PLACE_A_BET = {"place", "place_several", "bet_by_name"}
SPEAK_OF_THE_ROUND = {"bet_on_ends", "named_bet_ends", "named_bet_pays", "brings_back"}
"""To these, a kind alone is the name of a bet."""

NEVER_DESCRIPTION = {
    "an American wheel",
    "an American wheel made with seed {seed}",
    "an empty wheel",
    "a wheel, with or without its bets",
    "the wheel has {count} separate bins/pockets",
    "every bin/pocket is empty",
    "another wheel has no bet on {bet}",
    "a bet of {stake} on {bet}",
    "a/an {bet} bet of {stake} wins/win {amount}",
    "a/an {bet} bet of {stake} should win {amount}",
    "a/an {bet} bet of {stake} loses/lose {amount}",
    "a/an {bet} bet of {stake} should lose {amount}",
    "the profit from {stake} on {bet} is {amount}",
    "the profit from {stake} on {bet} should be {amount}",
    "{player} has/have {stake} on {bet}",
    "{player} should have {stake} on {bet}",
    "{player} has/have {count} separate bets/bet",
    "staking {stake} on {bet} once for each bin/pocket gets back {amount}",
    "staking {stake} on {bet} once for each bin/pocket should get back {amount}",
    "a stake of {any_stake} is refused",
    "the ball lands on {number}",
    "the player gets back {amount}",
    "the money on {bet} brings back {amount}",
    "the money on {bet} should bring back {amount}",
    "{bet} pays {odds} on {numbers}",
    "{bet} should pay {odds} on {numbers}",
    "there is no bet on {absent_bet}",
    "the table has {count} bets/bet",
    "bin/bins/pocket/pockets {numbers} holds/hold {count} outcomes/outcome",
    "bin/pocket {number} holds only {bets}",
    "bin/pocket {number} lists {bet} once",
    "the winning bin/pocket holds {bet}",
    "an outcome {name} that pays {odds}",
    "an outcome {name} at {odds} is added to bin/bins/pocket/pockets {numbers}",
    "the wheel is seeded with {seed}",
    "the wheel's generator is swapped for one that always picks {number}",
    "the wheel is spun",
    "another wheel is spun {spins} times/time",
    "seed {seed} selects bin/bins/pocket/pockets {numbers}",
    "the next spin/spins selects/select bin/bins/pocket/pockets {numbers}",
    "in {spins} spins, the ball always lands in a bin/pocket",
    "in {spins} spins, no bin/pocket changes its position",
    "in {spins} spins, every bin/pocket comes up {count} to {count} times",
    "seed {seed} gives the same spins twice",
    "two new wheels give different spins",
    "the wheel spins with a generator of its own",
    "looking up {exact_name} gives its outcome at {odds}",
    "every bet on the table can be looked up by its name",
    "looking up {exact_name} gives the very outcome that its bins hold",
    "{player} looks/look up {exact_name} and bets/bet {stake} on it",
    "looking up {exact} is refused",
    "looking up {exact} on another wheel is refused",
    "adding {bet} at {odds} to bin/pocket {number} is refused",
    "paying {bet} at {odds} is refused",
    "the refusal says {exact}",
    "fetching position/positions {positions} gives bin/bins/pocket/pockets {numbers}",
    "position {position} is refused",
    "outcomes {name} at {odds} and {name} at {odds} are equal",
    "outcomes {name} at {odds} and {name} at {odds} differ",
    "every outcome on the table equals its namesake and no other",
    "every bin/pocket says truly which outcomes are in it",
    "the bet shares its outcome with bin/bins/pocket/pockets {numbers}",
    "the bet has left its outcome as it was",
    "asking what the bet wins or loses does not change it",
    "the bet differs from the one before it",
    "changing the name or the odds of {bet} is refused",
    "the outcome {bet} reads {exact}",
    "the bet reads {exact}",
    "the bet's repr reads {exact}",
}
"""Nobody writes these under a heading as mere description, so one that stands there is refused.

Add no sentence: a stored feature may have it as description.
"""


def makes_a_wheel(built_in: Definition) -> bool:
    return built_in.step_func.__name__ in MAKE_A_WHEEL


def needs_a_wheel(built_in: Definition) -> bool:
    return built_in.step_func.__name__ not in MAKE_A_WHEEL | NEED_NO_WHEEL


def places_a_bet(built_in: Definition) -> bool:
    return built_in.step_func.__name__ in PLACE_A_BET


def speaks_of_the_round(built_in: Definition) -> bool:
    return built_in.step_func.__name__ in SPEAK_OF_THE_ROUND


def may_be_description(sentence: Sentence) -> bool:
    return sentence.name not in NEVER_DESCRIPTION


def example_of(definition: Definition) -> str:
    """Return the example in the step's docstring, or else one made of its parameters' examples.

    A team's step has none, and gives its pattern.
    """
    sentence = definition.parser
    if not isinstance(sentence, Sentence):
        return sentence.name
    return _example(sentence, definition.step_func)


@cache
def _example(sentence: Sentence, function: Callable[..., object]) -> str:
    docstring = inspect.getdoc(function) or ""
    written = re.findall(r"(?m)^(?:Given|When|Then) (.*\S)", docstring)
    values = {parameter.name: parameter.example for parameter in sentence.parameters.values()}
    first_choices = re.sub(r"/\S+", "", sentence.name)
    made = PARAMETER.sub(lambda found: values[found[1]], first_choices)
    return next(filter(sentence.is_matching, written), made)
