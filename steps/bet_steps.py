"""Placing a bet, and what one bet is worth."""

from . import bet_names
from .checks import Mismatch, Mistake, expect
from .game import Game
from .sentences import given, then
from .values import amount_written, money


@given("a bet of {stake=10} on {bet=Even}")
@given("a {bet=Red} bet of {stake=10}", everyday=True)
@given("the player (bet|stake|place|put)[s] {stake=20} on {bet=Black}", everyday=True)
@given("the player place[s] a bet of {stake=20} on {bet=Black}", everyday=True)
@given("[the player place[s] ]a {stake=$10} bet on {bet=Black}", everyday=True)
def place(game: Game, stake: int, bet: str) -> None:
    game.place(game.new_bet(stake, bet))


@given("[the player place[s] ]the following bets[:]", everyday=True)
def place_several(game: Game, datatable: list[list[str]]) -> None:
    for stake, bet in bets_in(datatable):
        place(game, stake, bet)


def bets_in(table: list[list[str]]) -> list[tuple[int, str]]:
    """Read the stake and the name of the bet in each row."""
    headings = [heading.lower() for heading in table[0]]
    if sorted(headings) != ["bet", "stake"] or len(table) < 2:
        raise Mistake("this table needs the headings | stake | bet |, and a row for each bet")
    rows = [dict(zip(headings, row, strict=True)) for row in table[1:]]
    return [(money(" ".join(row["stake"].split())), bet_names.name(row["bet"])) for row in rows]


@then("a {bet=Red} bet of {stake=25} wins {amount=50}")
@then("a bet of {stake=25} on {bet=Red} wins {amount=50}", everyday=True)
def wins(game: Game, bet: str, stake: int, amount: int) -> None:
    got = game.new_bet(stake, bet).winAmount()
    if got != amount:
        said = f"it wins {amount_written(got)}"
        if got == amount + stake:
            said += f', because "wins" includes the stake: the profit is {amount:,}'
        raise Mismatch(f"A bet of {stake:,} on {bet} should win {amount:,}, stake included", said)


@then("a {bet=Split 1-2} bet of {stake=10} loses {amount=10}")
@then("a bet of {stake=10} on {bet=Red} loses {amount=10}", everyday=True)
def loses(game: Game, bet: str, stake: int, amount: int) -> None:
    got = game.new_bet(stake, bet).loseAmount()
    wanted = f"A bet of {stake:,} on {bet} should lose {amount:,}"
    expect(got == amount, wanted, f"it loses {amount_written(got)}")


@then("the profit from {stake=25} on {bet=Red} is {amount=25}", wheel="none")
def profit(game: Game, stake: int, bet: str, amount: int) -> None:
    got = game.outcome(bet).winAmount(stake)
    wanted = f"The profit from {stake:,} on {bet} should be {amount:,}"
    expect(got == amount, wanted, f"it is {amount_written(got)}")


@then("the player (has|have) {stake=10} on {bet=Even}")
def has_staked(game: Game, stake: int, bet: str) -> None:
    name = game.outcome(bet).name
    waiting = game.bets and game.on_table  # a scenario that never staked anything is a mistake
    got = sum(placed.amountBet for placed in waiting if placed.outcome.name == name)
    wanted = f"The player should have {stake:,} on {bet}"
    expect(got == stake, wanted, f"the player has {amount_written(got)}")


@then("the player (has|have) {count=2} separate bet[s]")
def separate_bets(game: Game, count: int) -> None:
    got = len(set(map(id, game.bets and game.on_table)))
    expect(got == count, f"The player should have {count} separate bets", f"the player has {got}")


@then("staking {stake=1} on {bet=Red} once for each bin gets back {amount=36}")
def once_for_each_bin(game: Game, stake: int, bet: str, amount: int) -> None:
    got = sum(map(game.new_bet(stake, bet).settle, game.wheel.bins))
    wanted = f"{stake:,} on {bet}, once for each bin, should get back {amount:,}"
    expect(got == amount, wanted, f"it gets back {amount_written(got)}")


@then("a stake of {any_stake=2.50} is refused", wheel="none")
def stake_refused(game: Game, any_stake: float) -> None:
    make, red = game.library.Bet, game.library.Outcome("Red", 1)
    error = ValueError if isinstance(any_stake, int) else (TypeError, ValueError)
    game.expect_refusal(f"A stake of {any_stake:,}", error, lambda: make(any_stake, red))
