"""What only a programmer sees: equality, sharing, read-only fields and text."""

from functools import partial

from .game import Game, WrongText, expect
from .sentences import step


@step("Then", "outcomes {bet=Red} at {odds=1:1} and {other=Red} at {other_odds=1:1} are equal")
def equal(game: Game, bet: str, odds: int, other: str, other_odds: int) -> None:
    a, b = game.library.Outcome(bet, odds), game.library.Outcome(other, other_odds)
    expect(a == b, f"Two outcomes named {bet} and {other} should be equal", "they differ")
    expect(hash(a) == hash(b), "Equal outcomes should hash alike", "their hashes differ")


@step("Then", "outcomes {bet=Red} at {odds=1:1} and {other=Black} at {other_odds=1:1} differ")
def differ(game: Game, bet: str, odds: int, other: str, other_odds: int) -> None:
    a, b = game.library.Outcome(bet, odds), game.library.Outcome(other, other_odds)
    expect(a != b, f"Two outcomes named {bet} and {other} should differ", "they are equal")


@step("Then", "the bet shares its outcome with bin(s) {numbers=2}")
def shares(game: Game, numbers: list[str]) -> None:
    outcome = game.bets[-1].outcome
    for number in numbers:
        wanted = f"Bin {number} should hold the bet's outcome, {outcome.name}"
        expect(outcome in game.bin(number), wanted, "it does not")


@step("Then", "the bet differs from the one before it")
def bets_differ(game: Game) -> None:
    wanted = "The last two bets should differ"
    expect(len(game.bets) > 1, wanted, "there is only one bet")
    expect(game.bets[-1] != game.bets[-2], wanted, "they are equal")


@step("Then", "changing the name or the odds of {bet=Red} is refused")
def read_only(game: Game, bet: str) -> None:
    for field, value in ("name", "Changed"), ("odds", 99):
        change = partial(setattr, game.outcome(bet), field, value)
        game.expect_refusal(f"Changing the {field} of {bet}", AttributeError, change)


@step("Then", 'the outcome {bet=Red} reads {exact="Red (1:1)"}')
def outcome_reads(game: Game, bet: str, exact: str) -> None:
    _expect_text("The outcome", str(game.outcome(bet)), exact)


@step("Then", 'the bet reads {exact="10 on Even (1:1)"}')
def bet_reads(game: Game, exact: str) -> None:
    _expect_text("The bet", str(game.bets[-1]), exact)


@step("Then", "the bet's repr reads {exact=\"Bet(amount=10, outcome=Outcome('Even', 1))\"}")
def bet_repr(game: Game, exact: str) -> None:
    _expect_text("The bet's repr", repr(game.bets[-1]), exact)


def _expect_text(what: str, got: str, wanted: str) -> None:
    expect(got == wanted, f'{what} should read "{wanted}"', f'it reads "{got}"', WrongText)
