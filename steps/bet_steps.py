"""Placing a bet, and what one bet is worth."""

from functools import partial
from typing import Any

from roulette_bdd import bet_names, bet_values
from roulette_bdd.failures import (
    Part,
    amount_written,
    expect_amount,
    mistake,
    wrong_answer,
    wrong_bet,
)
from roulette_bdd.game import Game, Settled

from .parameter_types import given, then

_NO_NAMES = {"it", "that", "this", "them", "table", "layout", "wheel"}


@given("a bet of {stake} on {bet}")
@given("a/an {bet} bet of {stake}")
@given("{player} bets/bet/stakes/stake/places/place/puts/put {stake} on {bet}")
@given("{player} has/have bet/staked/placed/put {stake} on {bet}")
@given("{player} places/place a bet of {stake} on {bet}")
@given("{player} places/place a {stake} bet on {bet}")
@given("a {stake} bet on {bet}")
def place(game: Game, stake: int, bet: str) -> None:
    """Given a bet of 10 on Red"""
    game.place(game.new_bet(stake, bet))


@given("the following bets:/bets")
@given("{player} places/place the following bets:/bets")
def place_several(game: Game, datatable: list[list[str]]) -> None:
    """Given the following bets:"""
    for stake, bet in bet_values.bets_in(datatable):
        place(game, stake, bet)


@then("a/an {bet} bet of {stake} wins/win {amount}")
@then("a/an {bet} bet of {stake} should win {amount}")
@then("a bet of {stake} on {bet} wins/win {amount}")
@then("a bet of {stake} on {bet} should win {amount}")
def bet_wins(game: Game, bet: str, stake: int, amount: int) -> None:
    """Then a Red bet of 25 wins 50"""
    made = game.new_bet(stake, bet)
    got = made.winAmount()
    wanted = f"A bet of {stake:,} on {bet} should win {amount:,}"
    if got != amount:
        found = f"it wins {amount_written(got)}, at odds of {game.outcome(bet).odds}:1"
        raise wrong_answer(Part.BET_WIN_AMOUNT, f"{wanted}, stake included", found)
    _expect_of_the_last_ball(game, made, amount, wanted)


@then("a/an {bet} bet of {stake} loses/lose {amount}")
@then("a/an {bet} bet of {stake} should lose {amount}")
@then("a bet of {stake} on {bet} loses/lose {amount}")
@then("a bet of {stake} on {bet} should lose {amount}")
def bet_loses(game: Game, bet: str, stake: int, amount: int) -> None:
    """Then a Split 1-2 bet of 10 loses 10
    Then a Red bet of 10 should lose 10
    Then a bet of 10 on Red loses 10
    Then a bet of 10 on Red should lose 10
    """
    made = game.new_bet(stake, bet)
    got = made.loseAmount()
    wanted = f"A bet of {stake:,} on {bet} should lose"
    expect_amount(Part.BET_LOSE_AMOUNT, got, amount, wanted, "it loses")
    _expect_of_the_last_ball(game, made, 0, f"{wanted} {amount:,}")


def _expect_of_the_last_ball(game: Game, bet: Any, due_back: int, wanted: str) -> None:
    if game.has_landed:
        game.require_settled(bet.outcome.name)
        game.expect_back(Settled(bet, bet.settle(game.ball)), due_back, wanted)


@then("{my} bet pays {odds}")
@then("{my} bet should pay {odds}")
def bet_pays(game: Game, odds: int) -> None:
    """Then the bet pays 1:1"""
    if len(game.bets) != 1:
        raise mistake(f'"the bet" could be any of {len(game.bets)}; write "Red pays 1:1"')
    _expect_odds(game, game.bets[0].outcome, odds)
    if not game.on_table:
        if not game.last_round:
            raise mistake(
                "nothing was staked in this round; the landing before it took the bet off"
            )
        game.expect_paid(game.last_round, odds, f"The bet should pay {odds:,}:1")


@then("my {bet} bet pays {odds}")
def named_bet_pays(game: Game, bet: str, odds: int) -> None:
    """Then my Red bet pays 1:1"""
    waiting = game.waiting_on(bet)
    outcome = game.staked_on(bet)[0].bet.outcome if waiting is None else waiting
    _expect_odds(game, outcome, odds)
    if waiting is None:
        wanted = f"The bet on {outcome.name} should pay {odds:,}:1"
        game.expect_paid(game.staked_on(bet), odds, wanted)


def _expect_odds(game: Game, outcome: Any, odds: int) -> None:
    if outcome.odds == odds:
        return
    name = outcome.name
    wanted = f"{name} should pay {odds:,}:1"
    if name in game.own_outcomes:
        raise wrong_answer(Part.OUTCOME_ODDS, wanted, f"it pays {outcome.odds}:1")
    difference = {Part.ODDS: (odds, repr(outcome.odds))}
    raise wrong_bet(name, wanted, f"{wanted}, but pays {outcome.odds}:1", difference, (), odds=odds)


@then("the profit from {stake} on {bet} is {amount}")
@then("the profit from {stake} on {bet} should be {amount}")
def profit(game: Game, stake: int, bet: str, amount: int) -> None:
    """Then the profit from 10 on Red is 10
    Then the profit from 10 on 17 should be 350
    """
    wanted = f"The profit from {stake:,} on {bet} should be"
    outcome = game.outcome(bet)
    expect_amount(Part.OUTCOME_WIN_AMOUNT, outcome.winAmount(stake), amount, wanted, "it is")
    if game.has_landed:  # until then, the code need have no Bet
        made = game.new_bet(stake, bet)
        _expect_of_the_last_ball(game, made, stake + amount, f"{wanted} {amount:,}")


@then("{player} has/have {stake} on {bet}")
@then("{player} should have {stake} on {bet}")
def has_staked(game: Game, stake: int, bet: str) -> None:
    """Then the player has 10 on Red"""
    name = game.outcome(bet).name
    game.require_a_stake()
    got = sum(placed.amountBet for placed in game.on_table if placed.outcome.name == name)
    if got != stake:
        wanted = f"The player should have {stake:,} on {bet}"
        raise wrong_answer(Part.BET, wanted, f"the player has {amount_written(got)}")


@then("{player} has/have {count} separate bets/bet")
def separate_bets(game: Game, count: int) -> None:
    """Then the player has 2 separate bets"""
    game.require_a_stake()
    got = len({id(bet) for bet in game.on_table})
    if got != count:
        wanted = f"The player should have {count} separate bets"
        raise wrong_answer(Part.BET, wanted, f"the player has {got}")


@then("staking {stake} on {bet} once for each bin/pocket gets back {amount}")
@then("staking {stake} on {bet} once for each bin/pocket should get back {amount}")
def once_for_each_bin(game: Game, stake: int, bet: str, amount: int) -> None:
    """Then staking 1 on Red once for each bin gets back 36
    Then staking 1 on 17 once for each bin should get back 36
    """
    got = sum(map(game.new_bet(stake, bet).settle, game.wheel.bins))
    wanted = f"{stake:,} on {bet}, once for each bin, should get back"
    expect_amount(Part.BET_SETTLE, got, amount, wanted, "it gets back")


@then("a stake of {any_stake} is refused")
def stake_refused(game: Game, any_stake: float) -> None:
    """Then a stake of 2.50 is refused"""
    bet = partial(game.library.Bet, any_stake, game.library.Outcome("Red", 1))
    advice = ", and only Bet() was asked" + _to_ask_a_table(f"{any_stake:,}", "Red")
    what = f"A stake of {any_stake:,}"
    game.expect_refusal(Part.BET, what, bet, advice)


@then("a bet on {refused_bet} is refused")
def bet_refused(game: Game, refused_bet: str) -> None:
    """Then a bet on Purple is refused"""
    typed = bet_values.name(refused_bet)
    outcome = game.find_by_name_or_numbers(typed)
    if outcome is not None:
        wanted = f"A bet on {typed} should be refused"
        found = f"only the wheel was asked, and it has {outcome.name}"
        raise wrong_answer(Part.GET_OUTCOME, wanted, found + _to_ask_a_table("10", refused_bet))
    _require_a_clear_name(game, refused_bet)
    game.expect_unknown_name(game.wheel, typed, f"A bet on {typed}")


@then("a bet of {any_stake} on {refused_bet} is refused")
def stake_on_a_bet_refused(game: Game, any_stake: Any, refused_bet: str) -> None:
    """Then a bet of 0 on Red is refused"""
    outcome = game.find_by_name_or_numbers(bet_values.name(refused_bet))
    if outcome is None:
        bet_refused(game, refused_bet)
        return

    def place_it() -> object:
        bet = game.new_bet(any_stake, outcome.name)
        game.place(bet)  # where a team's Table has its say
        return bet

    what = f"A bet of {any_stake:,} on {outcome.name}"
    game.expect_refusal(Part.BET, what, place_it)


def _to_ask_a_table(stake: str, bet: str) -> str:
    return f'. To ask a Table of your own, write "a bet of {stake} on {bet} is refused"'


def _require_a_clear_name(game: Game, text: str) -> None:
    """Any library would refuse a name that is vague or mistyped."""
    if bet_values.is_quoted(text):
        if cause := bet_values.why_vague(text):
            raise mistake(cause)
        return
    typed = bet_values.name(text)
    if typed.lower() in _NO_NAMES:
        raise mistake(f'"{text}" names no bet, so this would always pass; {bet_names.HOW_TO_NAME}')
    if bet_names.is_basket(typed):
        raise mistake(bet_names.BASKET)
    if meant := bet_names.misspelt_name(typed, game.outcomes()):
        raise bet_values.misspelt(typed, meant)
