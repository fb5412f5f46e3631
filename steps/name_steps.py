"""Finding an outcome by name, and keeping one name to one set of odds."""

from functools import partial
from typing import Any

from roulette_bdd.failures import Part, expect, mistake, wrong_answer, wrong_count
from roulette_bdd.game import Game
from roulette_bdd.values import LABELS

from .parameter_types import then, when


@then("looking up {exact_name} gives its outcome at {odds}")
def look_up(game: Game, exact_name: str, odds: int) -> None:
    """Then looking up "Red" gives its outcome at 1:1"""
    _expect_found(game, exact_name, odds)
    wanted = f'Looking up "{exact_name}" should give the outcome in the bins'
    expect(
        Part.GET_OUTCOME, exact_name in game.outcomes(), wanted, "it gives one that no bin holds"
    )


@then("every bet on the table can be looked up by its name")
def look_up_all(game: Game) -> None:
    """Then every bet on the table can be looked up by its name"""
    if not (outcomes := game.outcomes()):
        raise wrong_count("The table should have bets to look up", "it has none")
    for name, outcome in sorted(outcomes.items()):
        _expect_found(game, name, outcome.odds)


@then("looking up {exact_name} gives the very outcome that its bins hold")
def look_up_locates(game: Game, exact_name: str) -> None:
    """Then looking up "Red" gives the very outcome that its bins hold"""
    found = _looked_up(game, exact_name)
    held = [outcome for pocket in game.wheel.bins for outcome in pocket]
    is_held = any(outcome is found for outcome in held)
    wanted = "Looking a name up should give the very outcome that the bins hold"
    game.prefer(Part.GET_OUTCOME, is_held, wanted, "it gives a copy")


@when("{player} looks/look up {exact_name} and bets/bet {stake} on it")
def bet_by_name(game: Game, exact_name: str, stake: int) -> None:
    """When the player looks up "Red" and bets 10 on it"""
    game.place(game.bet_on(stake, partial(_looked_up, game, exact_name)))


def _looked_up(game: Game, name: str) -> Any:
    _expect_found(game, name, game.outcome(name).odds)
    return game.wheel.getOutcome(name)


def _expect_found(game: Game, name: str, odds: int) -> None:
    wanted = f'Looking up "{name}" should give its outcome at {odds}:1'
    try:
        got = game.wheel.getOutcome(name)
    except LookupError as refusal:
        raise wrong_answer(Part.GET_OUTCOME, wanted, f"it is refused: {refusal}", name) from None
    if not hasattr(got, "odds") or (got.name, got.odds) != (name, odds):
        given = f"{got.name} at {got.odds}:1" if hasattr(got, "odds") else repr(got)
        raise wrong_answer(Part.GET_OUTCOME, wanted, f"it gives {given}", name)


@then("looking up {exact} is refused")
def lookup_refused(game: Game, exact: str) -> None:
    """Then looking up "Purple" is refused"""
    game.expect_unknown_name(game.wheel, exact, f'Looking up "{exact}"')


@then("looking up {exact} on another wheel is refused")
def lookup_elsewhere_refused(game: Game, exact: str) -> None:
    """Then looking up "Lucky" on another wheel is refused"""
    what = f'Looking up "{exact}" on a new wheel, which lacks it,'
    game.expect_unknown_name(game.new_wheel(), exact, what)


@then("adding {bet} at {odds} to bin/pocket {number} is refused")
def other_odds_refused(game: Game, bet: str, odds: int, number: str) -> None:
    """Then adding Red at 2:1 to bin 7 is refused"""
    offered = game.library.Outcome(game.outcome(bet).name, odds)
    add = partial(game.wheel.add, LABELS.index(number), offered)
    game.expect_refusal(Part.ADD_OUTCOME, f"Adding {offered}", add)


@then("paying {bet} at {odds} is refused")
def other_payout_refused(game: Game, bet: str, odds: int) -> None:
    """Then paying Red at 2:1 is refused"""
    claim = game.library.Bet(1, game.library.Outcome(game.outcome(bet).name, odds))
    pay = partial(claim.settle, game.ball)
    game.expect_refusal(Part.BET_SETTLE, f"Paying {claim.outcome}", pay)


@then("the refusal says {exact}")
def refusal_says(game: Game, exact: str) -> None:
    """Then the refusal says "1 or more" """
    if game.refusal is None:
        raise mistake('nothing has been refused; add a step that ends in "is refused"')
    if not exact.strip():
        raise mistake("every refusal says that; put some words in the quotes")
    message = str(game.refusal)
    expect(
        Part.UNKNOWN, exact in message, f'The refusal should say "{exact}"', f'it says "{message}"'
    )
