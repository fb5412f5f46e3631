"""Finding an outcome by name, and keeping one name to one set of odds."""

from .game import Game, Mismatch, expect
from .sentences import step
from .values import LABELS, Mistake


@step("Then", 'looking up {exact="Red"} gives its outcome at {odds=1:1}')
def look_up(game: Game, exact: str, odds: int) -> None:
    game.find(exact)
    wanted = f'Looking up "{exact}" should give its outcome at {odds}:1'
    try:
        got = game.wheel.getOutcome(exact)
    except LookupError as refusal:
        raise Mismatch(wanted, f"it is refused: {refusal}") from None
    fits = (getattr(got, "name", None), getattr(got, "odds", None)) == (exact, odds)
    expect(fits, wanted, f"it gives {got}")
    expect(any(got in bin for bin in game.wheel.bins), wanted, "it gives one that no bin holds")


@step("Then", 'looking up {exact="Purple"} is refused')
def lookup_refused(game: Game, exact: str) -> None:
    wheel = game.wheel
    game.expect_refusal(f'Looking up "{exact}"', LookupError, lambda: wheel.getOutcome(exact))


@step("Then", "adding {bet=Red} at {odds=2:1} to bin {number=2} is refused")
def other_odds_refused(game: Game, bet: str, odds: int, number: str) -> None:
    offered = game.library.Outcome(game.outcome(bet).name, odds)
    wheel, position = game.wheel, LABELS.index(number)
    game.expect_refusal(f"Adding {offered}", ValueError, lambda: wheel.add(position, offered))


@step("Then", "paying {bet=Red} at {odds=2:1} is refused")
def other_payout_refused(game: Game, bet: str, odds: int) -> None:
    claim = game.library.Bet(1, game.library.Outcome(game.outcome(bet).name, odds))
    ball = game.ball
    game.expect_refusal(f"Paying {claim.outcome}", ValueError, lambda: claim.settle(ball))


@step("Then", 'the refusal says {exact="there is no outcome named"}')
def refusal_says(game: Game, exact: str) -> None:
    if game.refusal is None:
        raise Mistake('nothing has been refused; add a step that ends in "is refused"')
    said = str(game.refusal)
    expect(exact in said, f'The refusal should say "{exact}"', f'it says "{said}"')
