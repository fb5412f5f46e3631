"""For programmers: positions, equality, membership, sharing, read-only fields and text."""

from collections.abc import Callable
from functools import partial
from itertools import permutations
from typing import Any

from roulette_bdd.failures import Part, expect, mistake, wrong_answer, wrong_count
from roulette_bdd.game import Game
from roulette_bdd.values import as_new_text

from .parameter_types import then


@then("fetching position/positions {positions} gives bin/bins/pocket/pockets {numbers}")
def fetch(game: Game, positions: list[int], numbers: list[str]) -> None:
    """Then fetching position 7 gives bin 7"""
    if len(positions) != len(numbers):
        raise mistake(f"there are {len(positions)} positions here, but {len(numbers)} bins")
    for position, number in zip(positions, numbers, strict=True):
        got = game.wheel.get(position)
        wanted = f"Position {position} should give bin {number}"
        found = f"it gives {getattr(got, 'label', repr(got))}"
        expect(Part.GET, got is game.bin(number), wanted, found)


@then("position {position} is refused")
def no_such_position(game: Game, position: int) -> None:
    """Then position 38 is refused"""
    get = partial(game.wheel.get, position)
    add = partial(game.wheel.addOutcome, position, game.library.Outcome("Stray", 1))
    expect_refusal = partial(game.expect_refusal, is_usual=_is_out_of_range)
    expect_refusal(Part.GET, f"Position {position}", get)
    expect_refusal(Part.ADD_OUTCOME, f"Adding at position {position}", add)


def _is_out_of_range(error: Exception) -> bool:
    return isinstance(error, IndexError)


@then("outcomes {name} at {odds} and {name} at {odds} are equal")
def equal(game: Game, name: str, odds: int, other_name: str, other_odds: int) -> None:
    """Then outcomes "Lucky" at 1:1 and "Lucky" at 1:1 are equal"""
    _expect_equal(game.library.Outcome(name, odds), game.library.Outcome(other_name, other_odds))


@then("outcomes {name} at {odds} and {name} at {odds} differ")
def differ(game: Game, name: str, odds: int, other_name: str, other_odds: int) -> None:
    """Then outcomes "Red" at 1:1 and "Odd" at 1:1 differ"""
    _expect_unequal(game.library.Outcome(name, odds), game.library.Outcome(other_name, other_odds))


@then("every outcome on the table equals its namesake and no other")
def equal_by_name_alone(game: Game) -> None:
    """Then every outcome on the table equals its namesake and no other"""
    outcomes = sorted(game.outcomes().items())
    if len(outcomes) < 2:
        raise wrong_count("The table should have outcomes to compare", "it has too few")
    for name, outcome in outcomes:
        _expect_equal(outcome, game.library.Outcome(as_new_text(name), outcome.odds))
    for (_, a), (_, b) in permutations(outcomes, 2):
        _expect_unequal(a, b)


def _expect_equal(a: Any, b: Any) -> None:
    wanted = f"Two outcomes named {a.name} and {b.name} should be equal"
    expect(Part.OUTCOME_EQ, a == b, wanted, "== says that they are not")
    expect(Part.OUTCOME_NE, not a != b, wanted, "!= says that they differ")  # noqa: SIM202
    is_alike = hash(a) == hash(b)
    expect(Part.OUTCOME_HASH, is_alike, "Equal outcomes should hash alike", "they do not")


def _expect_unequal(a: Any, b: Any) -> None:
    wanted = f"Two outcomes named {a.name} and {b.name} should differ"
    expect(Part.OUTCOME_EQ, not a == b, wanted, "== says that they are equal")  # noqa: SIM201
    expect(Part.OUTCOME_NE, a != b, wanted, "!= says that they are equal")


@then("every bin/pocket says truly which outcomes are in it")
def membership(game: Game) -> None:
    """Then every bin says truly which outcomes are in it"""
    outcomes = sorted(game.outcomes().items())
    wanted = "There should be outcomes to ask about"
    expect(Part.ADD_OUTCOME, bool(outcomes), wanted, "there are none")
    for pocket in game.wheel.bins:
        held = {outcome.name for outcome in pocket}
        for name, outcome in outcomes:
            is_held = name in held
            if (outcome in pocket) != is_held:
                wanted = f'"outcome in bin" should be {is_held} for {name} and bin {pocket.label}'
                raise wrong_answer(Part.BIN_CONTAINS, wanted, f"it is {not is_held}")


@then("the bet shares its outcome with bin/bins/pocket/pockets {numbers}")
def shares(game: Game, numbers: list[str]) -> None:
    """Then the bet shares its outcome with bin 7"""
    outcome = game.bets[-1].outcome
    is_kept = outcome is game.backed.outcome
    expect(
        Part.BET, is_kept, "A bet should keep the very outcome that it is given", "it holds a copy"
    )
    for number in numbers:
        wanted = f"Bin {number} should hold the bet's outcome, {outcome.name}"
        namesakes = [held for held in game.bin(number) if held.name == outcome.name]
        expect(Part.UNKNOWN, bool(namesakes), wanted, "it does not")
        is_shared = any(held is outcome for held in namesakes)
        game.prefer(Part.ADD_OUTCOME, is_shared, wanted, "it holds a copy of its own")


@then("the bet has left its outcome as it was")
def outcome_unchanged(game: Game) -> None:
    """Then the bet has left its outcome as it was"""
    outcome, name, odds = game.backed
    wanted = f"{name} should stay at {odds}:1"
    got = f"it is now {outcome.name} at {outcome.odds}:1"
    expect(Part.BET, (outcome.name, outcome.odds) == (name, odds), wanted, got)


@then("asking what the bet wins or loses does not change it")
def bet_unchanged(game: Game) -> None:
    """Then asking what the bet wins or loses does not change it"""
    bet = game.bets[-1]
    _expect_no_change(bet, Part.BET_WIN_AMOUNT, bet.winAmount)
    _expect_no_change(bet, Part.BET_LOSE_AMOUNT, bet.loseAmount)


def _expect_no_change(bet: Any, part: Part, ask: Callable[[], int]) -> None:
    stake = bet.amountBet
    first = ask()
    second = ask()
    wanted = f"Asking {ask.__name__}() should not change the bet"
    expect(part, first == second, wanted, f"it gives {first!r}, then {second!r}")
    got = f"the stake was {stake!r} and is now {bet.amountBet!r}"
    expect(part, bet.amountBet == stake, wanted, got)


@then("the bet differs from the one before it")
def bets_differ(game: Game) -> None:
    """Then the bet differs from the one before it"""
    wanted = "The last two bets should differ"
    expect(Part.BET, len(game.bets) > 1, wanted, "there is only one bet")
    expect(Part.BET_EQ, game.bets[-1] != game.bets[-2], wanted, "they are equal")


@then("changing the name or the odds of {bet} is refused")
def read_only(game: Game, bet: str) -> None:
    """Then changing the name or the odds of Red is refused"""
    for field, value in ("name", "Changed"), ("odds", 99):
        change = partial(setattr, game.outcome(bet), field, value)
        what = f"Changing the {field} of {bet}"
        game.expect_refusal(Part.OUTCOME, what, change, is_usual=_is_read_only)


def _is_read_only(error: Exception) -> bool:
    return isinstance(error, AttributeError)


@then("the outcome {bet} reads {exact}")
def outcome_reads(game: Game, bet: str, exact: str) -> None:
    """Then the outcome Red reads "Red (1:1)" """
    game.expect_text(Part.OUTCOME_STR, "The outcome", str(game.outcome(bet)), exact)


@then("the bet reads {exact}")
def bet_reads(game: Game, exact: str) -> None:
    """Then the bet reads "10 on Red (1:1)" """
    game.expect_text(Part.BET_STR, "The bet", str(game.bets[-1]), exact)


@then("the bet's repr reads {exact}")
def bet_repr(game: Game, exact: str) -> None:
    """Then the bet's repr reads "Bet(amount=10, outcome=Outcome('Red', 1))" """
    game.expect_text(Part.BET_REPR, "The bet's repr", repr(game.bets[-1]), exact)
