"""The ball lands, and the bets are settled."""

from roulette_bdd.failures import (
    Part,
    amount_written,
    expect,
    expect_amount,
    mistake,
    wrong_answer,
    wrong_bet,
)
from roulette_bdd.game import Game, Settled
from roulette_bdd.layout import OUTSIDE

from .parameter_types import then, when

_WITH_THE_STAKE = ("including", "with")


@when("the ball lands on {number}")
@when("the ball lands in {number}")
@when("the ball lands in bin/pocket {number}")
@when("the ball stops on {number}")
@when("the winning number is {number}")
@when("{number} comes up")
def land(game: Game, number: str) -> None:
    """When the ball lands on 7"""
    game.land(game.bin(number))


@then("the winning number is {number}")
@then("the winning number should be {number}")
@then("the ball lands on {number}")
@then("the ball lands in {number}")
@then("the ball lands in bin/pocket {number}")
@then("the ball stops on {number}")
@then("{number} comes up")
def has_landed(game: Game, number: str) -> None:
    """Then the winning number is 7"""
    got = game.ball.label
    expect(Part.CHOOSE, got == number, f"The winning number should be {number}", f"it is {got}")


@then("the player gets back {amount}")
@then("{player} gets/get back {amount}")
@then("{player} gets/get {amount} back")
@then("{player} receives/receive {amount}")
@then("{player} should get back {amount}")
@then("{player} should get {amount} back")
@then("{player} should receive {amount}")
def gets_back(game: Game, amount: int) -> None:
    """Then the player gets back 20
    Then I get back 20
    """
    got = sum(back for _, back in game.last_round)
    expect_amount(
        Part.BET_SETTLE, got, amount, "The player should get back", "the player gets back"
    )


@then("the payout is {amount} {including} {the_stake}")
@then("the payout should be {amount} {including} {the_stake}")
def payout(game: Game, amount: int, including: str, the_stake: str) -> None:
    """Then the payout is 20 including the stake"""
    has_stake = including in _WITH_THE_STAKE
    winners = [settled for settled in game.last_round if settled.back]
    got = sum(settled.back for settled in winners)
    if not has_stake:
        got -= sum(settled.bet.amountBet for settled in winners)
    wanted = f"{'With' if has_stake else 'Without'} the stake, the payout should be"
    expect_amount(Part.BET_SETTLE, got, amount, wanted, "it is")
    if including == "plus" or (has_stake and the_stake.endswith("stakes")):
        _expect_end(game, game.last_round, wins=True)  # these words say that every stake came back


@then("{player} wins/win {amount} {including} {the_stake}")
def player_wins(game: Game, amount: int, including: str, the_stake: str) -> None:
    """Then the player wins 20 including the stake"""
    payout(game, amount, including, the_stake)
    if including in _WITH_THE_STAKE:
        has_won = any(settled.back for settled in game.last_round)
        expect(Part.BET_SETTLE, has_won, "The stake should come back", "no bet won")


@then("the money on {bet} brings back {amount}")
@then("the money on {bet} should bring back {amount}")
def brings_back(game: Game, bet: str, amount: int) -> None:
    """Then the money on Red brings back 20"""
    got = sum(back for _, back in game.staked_on(bet))
    wanted = f"The money on {bet} should bring back"
    expect_amount(Part.BET_SETTLE, got, amount, wanted, "it brings back")


@then("{my} bet {wins}")
def the_bet_ends(game: Game, wins: bool) -> None:
    """Then the bet wins"""
    if (count := len(_finished_round(game))) != 1:
        cause = f'"the bet" needs exactly one bet in the round, and there were {count}'
        raise mistake(f'{cause}; name it, as in "the bet on Red wins"')
    _expect_end(game, game.last_round, wins, "The bet")


@then("{my} bet on {bet} {wins}")
def bet_on_ends(game: Game, bet: str, wins: bool) -> None:
    """Then the bet on Red wins"""
    _expect_end(game, game.staked_on(bet), wins)


@then("{my} {bet} bet {wins}")
def named_bet_ends(game: Game, my: str, bet: str, wins: bool) -> None:
    """Then the Red bet wins

    With nothing staked, "the Five Bet wins" speaks of the outcome, as "Red wins" does.
    """
    name = game.name_in_the_round(bet)
    if my == "the" and name.endswith(" Bet") and name not in game.settled_names():
        outcome_ends(game, bet, wins)
    else:
        bet_on_ends(game, bet, wins)


@then("{bare_bet} {wins}")
def outcome_ends(game: Game, bare_bet: str, wins: bool) -> None:
    """Then Red wins"""
    name = game.outcome(bare_bet).name
    has_won = name in [outcome.name for outcome in game.ball]
    game.require_settled(name)
    if has_won != wins:
        number = game.ball.label
        wanted = f"{name} should {'win' if wins else 'lose'}"
        got = f"{name} {'wins' if has_won else 'loses'} on {number}"
        raise wrong_bet(
            name, wanted, got, {Part.NUMBERS: ("has" if has_won else "lacks", number)}, [number]
        )


@then("all outside bets lose")
@then("all the outside bets lose")
@then("all outside bets should lose")
@then("every outside bet loses")
def outside_bets_lose(game: Game) -> None:
    """Then all outside bets lose"""
    for bet in OUTSIDE:
        outcome_ends(game, bet, wins=False)


@then("{player} loses/lose {the_stake}")
@then("{player} should lose {the_stake}")
def loses_stake(game: Game) -> None:
    """Then I lose my stake"""
    all_bets_end(game, wins=False)


@then("all bets {wins}")
@then("all {my} bets {wins}")
def all_bets_end(game: Game, wins: bool) -> None:
    """Then all bets win
    Then all my bets lose
    """
    if not _finished_round(game):
        raise mistake("nothing was staked in this round; the landing before it took the bets off")
    _expect_end(game, game.last_round, wins)


@then("both bets {wins}")
def both_bets_end(game: Game, wins: bool) -> None:
    """Then both bets win"""
    if (count := len(_finished_round(game))) != 2:
        raise mistake(f'"both bets" needs exactly two bets in the round, and there were {count}')
    all_bets_end(game, wins)


def _finished_round(game: Game) -> list[Settled]:
    settled = game.last_round
    game.require_settled()
    return settled


def _expect_end(game: Game, settled: list[Settled], wins: bool, who: str = "") -> None:
    for bet, back in settled:
        subject = who or f"The bet on {bet.outcome.name}"
        wanted = f"{subject} should {'win' if wins else 'lose'}"
        got = f"it {'wins' if back else 'loses'} on {game.ball.label}"
        expect(Part.BET_SETTLE, bool(back) == wins, wanted, got)


@then("the house keeps {amount}")
@then("the house should keep {amount}")
def house_keeps(game: Game, amount: int) -> None:
    """Then the house keeps 20"""
    got = sum(bet.loseAmount() for bet, back in game.last_round if not back)
    expect_amount(Part.BET_SETTLE, got, amount, "The house should keep", "the stakes that lost are")


@then("{player} is/am {amount} {ahead}")
@then("{player} is/am {ahead} by {amount}")
@then("{player} is/am {ahead} {amount}")
@then("{player} should be {amount} {ahead}")
@then("{player} should be {ahead} by {amount}")
@then("{player} should be {ahead} {amount}")
def is_ahead_or_behind(game: Game, amount: int, ahead: bool) -> None:
    """Then the player is 20 ahead"""
    _expect_gain(game, amount if ahead else -amount)


@then("{player} breaks/break even")
@then("{player} should break even")
def breaks_even(game: Game) -> None:
    """Then the player breaks even"""
    _expect_gain(game, 0)


def _expect_gain(game: Game, gain: int) -> None:
    got = sum(back - bet.amountBet for settled in game.rounds for bet, back in settled)
    if got != gain:
        wanted = f"The player should be {_balance(gain)}"
        raise wrong_answer(Part.BET_SETTLE, wanted, f"the player is {_balance(got)}")


def _balance(gain: int) -> str:
    if not gain:
        return "even"
    side = "ahead" if gain > 0 else "behind"
    return f"{amount_written(abs(gain))} {side}"
