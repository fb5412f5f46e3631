"""Placing a bet, and what one bet is worth."""

from functools import partial

from roulette_bdd.bet_values import bets_in
from roulette_bdd.failures import (
    Part,
    amount_written,
    expect_amount,
    mistake,
    wrong_answer,
)
from roulette_bdd.game import Game

from .parameter_types import given, then


@given("a bet of {stake} on {bet}")
@given("a/an {bet} bet of {stake}", everyday=True)
@given("{player} bets/bet/stakes/stake/places/place/puts/put {stake} on {bet}", everyday=True)
@given("{player} has/have bet/staked/placed/put {stake} on {bet}", everyday=True)
@given("{player} places/place a bet of {stake} on {bet}", everyday=True)
@given("{player} places/place a {stake} bet on {bet}", everyday=True)
@given("a {stake} bet on {bet}", everyday=True)
def place(game: Game, stake: int, bet: str) -> None:
    game.place(game.new_bet(stake, bet))


@given("the following bets:/bets", everyday=True)
@given("{player} places/place the following bets:/bets", everyday=True)
def place_several(game: Game, datatable: list[list[str]]) -> None:
    for stake, bet in bets_in(datatable):
        place(game, stake, bet)


@then("a/an {bet} bet of {stake} {wins} {amount}")
@then("a bet of {stake} on {bet} {wins} {amount}", everyday=True)
def is_worth(game: Game, bet: str, stake: int, wins: bool, amount: int) -> None:
    """After a landing, this must also be true of that ball."""
    made = game.new_bet(stake, bet)
    wanted = f"A bet of {stake:,} on {bet} should {'win' if wins else 'lose'}"
    if wins:
        _expect_win(made.winAmount(), amount, stake, wanted)
    else:
        expect_amount(Part.BET_LOSE_AMOUNT, made.loseAmount(), amount, wanted, "it loses")
    if not game.has_landed:
        return
    game.require_settled(made.outcome.name)
    back = made.settle(game.ball)
    if back != (amount if wins else 0):
        found = f"it wins {amount_written(back)}" if back else "it loses"
        raise wrong_answer(Part.BET_SETTLE, f"{wanted} {amount:,}", f"{found} on {game.ball.label}")


def _expect_win(got: object, amount: int, stake: int, wanted: str) -> None:
    if got == amount:
        return
    found = f"it wins {amount_written(got)}"
    if got == amount + stake:
        found += f', because "wins" includes the stake: the profit is {amount:,}'
    raise wrong_answer(Part.BET_WIN_AMOUNT, f"{wanted} {amount:,}, stake included", found)


@then("{my} bet pays {odds}", everyday=True)
@then("{my} bet should pay {odds}", everyday=True)
def bet_pays(game: Game, odds: int) -> None:
    if len(game.bets) != 1:
        raise mistake(f'"the bet" could be any of {len(game.bets)}; write "Red pays 1:1"')
    outcome = game.bets[0].outcome
    wanted = f"The bet should pay {odds:,}:1"
    if outcome.odds != odds:
        raise wrong_answer(Part.BET_WIN_AMOUNT, wanted, f"it pays {outcome.odds}:1")
    if not game.on_table:
        if not game.last_round:
            raise mistake(
                "nothing was staked in this round; the landing before it took the bet off"
            )
        game.expect_winner(outcome, wanted)


@then(
    "the profit from {stake} on {bet} is {amount}",
    wheel="none",
    example="the profit from 10 on Red is 10",
)
@then(
    "the profit from {stake} on {bet} should be {amount}",
    wheel="none",
    example="the profit from 10 on 17 should be 350",
)
def profit(game: Game, stake: int, bet: str, amount: int) -> None:
    wanted = f"The profit from {stake:,} on {bet} should be"
    outcome = game.outcome(bet)
    expect_amount(Part.OUTCOME_WIN_AMOUNT, outcome.winAmount(stake), amount, wanted, "it is")
    game.expect_winner(outcome, f"{wanted} {amount:,}")


@then("{player} has/have {stake} on {bet}")
@then("{player} should have {stake} on {bet}")
def has_staked(game: Game, stake: int, bet: str) -> None:
    name = game.outcome(bet).name
    game.require_a_stake()
    got = sum(placed.amountBet for placed in game.on_table if placed.outcome.name == name)
    if got != stake:
        wanted = f"The player should have {stake:,} on {bet}"
        raise wrong_answer(Part.BET, wanted, f"the player has {amount_written(got)}")


@then("{player} has/have {count} separate bets/bet")
def separate_bets(game: Game, count: int) -> None:
    game.require_a_stake()
    got = len({id(bet) for bet in game.on_table})
    if got != count:
        wanted = f"The player should have {count} separate bets"
        raise wrong_answer(Part.BET, wanted, f"the player has {got}")


@then(
    "staking {stake} on {bet} once for each bin/pocket gets back {amount}",
    example="staking 1 on Red once for each bin gets back 36",
)
@then(
    "staking {stake} on {bet} once for each bin/pocket should get back {amount}",
    example="staking 1 on 17 once for each bin should get back 36",
)
def once_for_each_bin(game: Game, stake: int, bet: str, amount: int) -> None:
    got = sum(map(game.new_bet(stake, bet).settle, game.wheel.bins))
    wanted = f"{stake:,} on {bet}, once for each bin, should get back"
    expect_amount(Part.BET_SETTLE, got, amount, wanted, "it gets back")


@then("a stake of {any_stake} is refused", wheel="none")
def stake_refused(game: Game, any_stake: float) -> None:
    bet = partial(game.library.Bet, any_stake, game.library.Outcome("Red", 1))
    error = ValueError if isinstance(any_stake, int) else (TypeError, ValueError)
    game.expect_refusal(Part.BET, f"A stake of {any_stake:,}", error, bet)
