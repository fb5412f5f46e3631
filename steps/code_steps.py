"""What only a programmer sees: equality, membership, sharing, read-only fields and text."""

from functools import partial
from itertools import permutations
from typing import Any

from .checks import Mismatch, Mistake, expect
from .game import Backed, Game
from .sentences import then
from .values import as_new_text

_TWO = "outcomes {name=Red} at {odds=1:1} and {other_name=%s} at {other_odds=1:1}"


@then(f"{_TWO % 'Red'} are equal", wheel="none")
def equal(game: Game, name: str, odds: int, other_name: str, other_odds: int) -> None:
    _expect_equal(game.library.Outcome(name, odds), game.library.Outcome(other_name, other_odds))


@then(f"{_TWO % 'Black'} differ", wheel="none")
def differ(game: Game, name: str, odds: int, other_name: str, other_odds: int) -> None:
    _expect_unequal(game.library.Outcome(name, odds), game.library.Outcome(other_name, other_odds))


@then("every outcome on the table equals its namesake and no other")
def equal_by_name_alone(game: Game) -> None:
    outcomes = sorted(game.outcomes().items())
    expect(len(outcomes) > 1, "The table should have outcomes to compare", "it has too few")
    for name, outcome in outcomes:
        _expect_equal(outcome, game.library.Outcome(as_new_text(name), outcome.odds))
    for (_, a), (_, b) in permutations(outcomes, 2):
        _expect_unequal(a, b)


def _expect_equal(a: Any, b: Any) -> None:
    wanted = f"Two outcomes named {a.name} and {b.name} should be equal"
    expect(a == b, wanted, "== says that they are not")
    expect(not a != b, wanted, "!= says that they differ")  # noqa: SIM202
    expect(hash(a) == hash(b), "Equal outcomes should hash alike", "their hashes differ")


def _expect_unequal(a: Any, b: Any) -> None:
    operator = "==" if a == b else "" if a != b else "!="
    if operator:
        wanted = f"Two outcomes named {a.name} and {b.name} should differ"
        raise Mismatch(wanted, f"{operator} says that they are equal")


@then("every bin says truly which outcomes are in it")
def membership(game: Game) -> None:
    outcomes = sorted(game.outcomes().items())
    expect(bool(outcomes), "The wheel should have outcomes to ask about", "it has none")
    for bin in game.wheel.bins:
        held = {outcome.name for outcome in bin}
        for name, outcome in outcomes:
            if (outcome in bin) != (name in held):
                wanted = f'"outcome in bin" should be {name in held} for {name} and bin {bin.label}'
                raise Mismatch(wanted, f"it is {name not in held}")


@then("the bet shares its outcome with bin(s) {numbers=2}")
def shares(game: Game, numbers: list[str]) -> None:
    outcome = game.bets[-1].outcome
    is_kept = outcome is _backed(game).outcome
    expect(is_kept, "A bet should keep the very outcome that it is given", "it holds a copy")
    for number in numbers:
        wanted = f"Bin {number} should hold the bet's outcome, {outcome.name}"
        expect(outcome.name in (held.name for held in game.bin(number)), wanted, "it does not")


@then("the bet has left its outcome as it was")
def outcome_unchanged(game: Game) -> None:
    outcome, name, odds = _backed(game)
    got = f"it is now {outcome.name} at {outcome.odds}:1"
    expect((outcome.name, outcome.odds) == (name, odds), f"{name} should stay at {odds}:1", got)


def _backed(game: Game) -> Backed:
    if game.last_backed is None:
        raise Mistake('add a step such as "Given a bet of 10 on Red"')
    return game.last_backed


@then("asking what the bet wins or loses does not change it")
def bet_unchanged(game: Game) -> None:
    bet = game.bets[-1]
    for method in "winAmount", "loseAmount":
        stake, wanted = bet.amountBet, f"Asking {method}() should not change the bet"
        first, second = (getattr(bet, method)() for _ in range(2))
        got = f"the stake was {stake!r} and is now"
        expect(first == second, wanted, f"it gives {first!r}, then {second!r}")
        expect(bet.amountBet == stake, wanted, f"{got} {bet.amountBet!r}")


@then("the bet differs from the one before it")
def bets_differ(game: Game) -> None:
    wanted = "The last two bets should differ"
    expect(len(game.bets) > 1, wanted, "there is only one bet")
    expect(game.bets[-1] != game.bets[-2], wanted, "they are equal")


@then("changing the name or the odds of {bet=Red} is refused")
def read_only(game: Game, bet: str) -> None:
    for field, value in ("name", "Changed"), ("odds", 99):
        change = partial(setattr, game.outcome(bet), field, value)
        game.expect_refusal(f"Changing the {field} of {bet}", AttributeError, change)


@then('the outcome {bet=Red} reads {exact="Red (1:1)"}', wheel="none")
def outcome_reads(game: Game, bet: str, exact: str) -> None:
    game.expect_text("The outcome", str(game.outcome(bet)), exact)


@then('the bet reads {exact="10 on Even (1:1)"}', wheel="none")
def bet_reads(game: Game, exact: str) -> None:
    game.expect_text("The bet", str(game.bets[-1]), exact)


@then("the bet's repr reads {exact=\"Bet(amount=10, outcome=Outcome('Even', 1))\"}", wheel="none")
def bet_repr(game: Game, exact: str) -> None:
    game.expect_text("The bet's repr", repr(game.bets[-1]), exact)
