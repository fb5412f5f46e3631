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


@when("the ball lands on {number}")
@when("the ball lands in {number}", everyday=True)
@when("the ball lands in bin/pocket {number}", everyday=True)
@when("the ball stops on {number}", everyday=True)
@when("the winning number is {number}", everyday=True)
@when("{number} comes up", everyday=True)
def land(game: Game, number: str) -> None:
    game.land(game.bin(number))


@then("the winning number is {number}", everyday=True)
@then("the winning number should be {number}", everyday=True)
@then("the ball lands on {number}", everyday=True)
@then("the ball lands in {number}", everyday=True)
@then("the ball lands in bin/pocket {number}", everyday=True)
@then("the ball stops on {number}", everyday=True)
@then("{number} comes up", everyday=True)
def has_landed(game: Game, number: str) -> None:
    got = game.ball.label
    expect(Part.CHOOSE, got == number, f"The winning number should be {number}", f"it is {got}")


@then("the player gets back {amount}")
@then("{player} gets/get back {amount}", everyday=True, example="I get back 20")
@then("{player} gets/get {amount} back", everyday=True)
@then("{player} receives/receive {amount}", everyday=True)
@then("{player} should get back {amount}", everyday=True)
@then("{player} should get {amount} back", everyday=True)
@then("{player} should receive {amount}", everyday=True)
def gets_back(game: Game, amount: int) -> None:
    got = sum(back for _, back in game.last_round)
    expect_amount(
        Part.BET_SETTLE, got, amount, "The player should get back", "the player gets back"
    )


@then("the payout is {amount} {including} {the_stake}", everyday=True)
@then("the payout should be {amount} {including} {the_stake}", everyday=True)
@then("{player} wins/win {amount} {including} {the_stake}", everyday=True)
def payout(game: Game, amount: int, including: str, the_stake: str) -> None:
    has_stake = including in ("including", "with")
    winners = [settled for settled in game.last_round if settled.back]
    got = sum(settled.back for settled in winners)
    if not has_stake:
        got -= sum(settled.bet.amountBet for settled in winners)
    wanted = f"{'With' if has_stake else 'Without'} the stake, the payout should be"
    expect_amount(Part.BET_SETTLE, got, amount, wanted, "it is")
    if including == "plus" or (has_stake and the_stake.endswith("stakes")):
        _expect_end(game, game.last_round, wins=True)  # these words say that every stake came back


@then("the money on {bet} brings back {amount}")
@then("the money on {bet} should bring back {amount}")
def brings_back(game: Game, bet: str, amount: int) -> None:
    got = sum(back for _, back in game.staked_on(bet))
    wanted = f"The money on {bet} should bring back"
    expect_amount(Part.BET_SETTLE, got, amount, wanted, "it brings back")


@then("{my} bet {wins}", everyday=True)
def the_bet_ends(game: Game, wins: bool) -> None:
    if (count := len(_finished_round(game))) != 1:
        cause = f'"the bet" needs exactly one bet in the round, and there were {count}'
        raise mistake(f'{cause}; name it, as in "the bet on Red wins"')
    _expect_end(game, game.last_round, wins, "The bet")


@then("{my} bet on {bet} {wins}", everyday=True)
def bet_on_ends(game: Game, bet: str, wins: bool) -> None:
    _expect_end(game, game.staked_on(bet), wins)


@then("{my} {bet} bet {wins}", everyday=True)
def named_bet_ends(game: Game, my: str, bet: str, wins: bool) -> None:
    """With nothing staked, "the Five Bet wins" speaks of the outcome, as "Red wins" does."""
    name = game.outcome(bet).name
    if my == "the" and name.endswith(" Bet") and name not in game.settled_names():
        outcome_ends(game, bet, wins)
    else:
        bet_on_ends(game, bet, wins)


@then("{bare_bet} {wins}", everyday=True)
def outcome_ends(game: Game, bare_bet: str, wins: bool) -> None:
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


@then("all outside bets lose", everyday=True)
@then("all the outside bets lose", everyday=True)
@then("all outside bets should lose", everyday=True)
@then("every outside bet loses", everyday=True)
def outside_bets_lose(game: Game) -> None:
    for bet in OUTSIDE:
        outcome_ends(game, bet, wins=False)


@then("{player} loses/lose {the_stake}", everyday=True, example="I lose my stake")
@then("{player} should lose {the_stake}", everyday=True)
def loses_stake(game: Game) -> None:
    all_bets_end(game, wins=False)


@then("all bets {wins}", everyday=True, example="all bets win")
@then("all {my} bets {wins}", everyday=True, example="all my bets lose")
def all_bets_end(game: Game, wins: bool) -> None:
    if not _finished_round(game):
        raise mistake("nothing was staked in this round; the landing before it took the bets off")
    _expect_end(game, game.last_round, wins)


@then("both bets {wins}", everyday=True, example="both bets win")
def both_bets_end(game: Game, wins: bool) -> None:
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


@then("the house keeps {amount}", everyday=True)
@then("the house should keep {amount}", everyday=True)
def house_keeps(game: Game, amount: int) -> None:
    got = sum(bet.loseAmount() for bet, back in game.last_round if not back)
    expect_amount(Part.BET_SETTLE, got, amount, "The house should keep", "the stakes that lost are")


@then("{player} is/am {amount} {ahead}", everyday=True)
@then("{player} is/am {ahead} by {amount}", everyday=True)
@then("{player} is/am {ahead} {amount}", everyday=True)
@then("{player} should be {amount} {ahead}", everyday=True)
@then("{player} should be {ahead} by {amount}", everyday=True)
@then("{player} should be {ahead} {amount}", everyday=True)
@then("{player} breaks/break even", everyday=True)
@then("{player} should break even", everyday=True)
def stands(game: Game, amount: int = 0, ahead: bool = True) -> None:
    got = sum(back - bet.amountBet for settled in game.rounds for bet, back in settled)
    gain = amount if ahead else -amount
    if got != gain:
        wanted = f"The player should be {_balance(gain)}"
        raise wrong_answer(Part.BET_SETTLE, wanted, f"the player is {_balance(got)}")


def _balance(gain: int) -> str:
    if not gain:
        return "even"
    side = "ahead" if gain > 0 else "behind"
    return f"{amount_written(abs(gain))} {side}"
