"""The ball lands, and the bets are settled."""

from .checks import Mistake, expect
from .game import Game
from .sentences import then, when
from .values import amount_written


@when("the ball lands on {number=00}")
@when("the (winning number is|ball lands in|ball stops on) {number=17}", everyday=True)
@when("{number=17} comes up", everyday=True)
def land(game: Game, number: str) -> None:
    game.land(game.bin(number))


@then("the player gets back {amount=0}")
@then("the player (receive[s]|get back) {amount=70}", everyday=True)
@then("the player get[s] {amount=70} back", everyday=True)
def gets_back(game: Game, amount: int) -> None:
    got = sum(back for _, back in game.rounds[-1])
    wanted = f"The player should get back {amount:,}"
    expect(got == amount, wanted, f"the player gets back {amount_written(got)}")


@then("the money on {bet=Red} brings back {amount=20}")
def brings_back(game: Game, bet: str, amount: int) -> None:
    name = game.outcome(bet).name
    returns = [back for placed, back in game.rounds[-1] if placed.outcome.name == name]
    if not returns:
        raise Mistake(f'nothing was staked on {bet} in this round; add "a bet of 10 on {bet}"')
    wanted = f"The money on {bet} should bring back {amount:,}"
    expect(sum(returns) == amount, wanted, f"it brings back {amount_written(sum(returns))}")


@then("(the|my|the player's) bet wins", everyday=True)
def bet_wins(game: Game) -> None:
    expect(_has_won(game), "The bet should win", f"it loses on {game.ball.label}")


@then("(the|my|the player's) bet loses", everyday=True)
def bet_loses(game: Game) -> None:
    expect(not _has_won(game), "The bet should lose", f"it wins on {game.ball.label}")


def _has_won(game: Game) -> bool:
    settled = game.rounds[-1]
    if len(settled) != 1:
        raise Mistake(
            f'"the bet" needs exactly one bet in the round, and there were {len(settled)}; '
            'write a step such as "the money on Red brings back 20"'
        )
    return bool(settled[0].back)


@then("the house keeps {amount=10}", everyday=True)
def house_keeps(game: Game, amount: int) -> None:
    got = sum(bet.loseAmount() for bet, back in game.rounds[-1] if not back)
    wanted = f"The house should keep {amount:,}, the stakes that lost"
    expect(got == amount, wanted, f"it keeps {amount_written(got)}")


@then("the player (is|am) {amount=75} (ahead|up)", everyday=True)
@then("the player (is|am) (ahead by|up by|up) {amount=75}", everyday=True)
def ahead(game: Game, amount: int) -> None:
    got = sum(back - bet.amountBet for settled in game.rounds for bet, back in settled)
    wanted = f"The player should be {_balance(amount)}"
    expect(got == amount, wanted, f"the player is {_balance(got)}")


@then("the player (is|am) {amount=10} (behind|down)", everyday=True)
@then("the player (is|am) (behind by|down by|down) {amount=10}", everyday=True)
def behind(game: Game, amount: int) -> None:
    ahead(game, -amount)


@then("the player break[s] even", everyday=True)
def breaks_even(game: Game) -> None:
    ahead(game, 0)


def _balance(gain: int) -> str:
    return f"{amount_written(abs(gain))} {'ahead' if gain > 0 else 'behind'}" if gain else "even"
