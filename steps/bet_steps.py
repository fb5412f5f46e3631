"""Placing bets and paying them."""

from .game import Game, WrongPayout, expect
from .sentences import step


@step("Given", "a bet of {stake=10} on {bet=Even}")
def place(game: Game, stake: int, bet: str) -> None:
    game.place(game.library.Bet(stake, game.outcome(bet)))


@step("Then", "a {bet=Red} bet of {stake=25} wins {amount=50}")
def wins(game: Game, bet: str, stake: int, amount: int) -> None:
    got = game.library.Bet(stake, game.outcome(bet)).winAmount()
    wanted = f"A bet of {stake} on {bet} should win {amount}, stake included"
    expect(got == amount, wanted, f"it wins {got!r}", WrongPayout)


@step("Then", "a {bet=Split 1-2} bet of {stake=10} loses {amount=10}")
def loses(game: Game, bet: str, stake: int, amount: int) -> None:
    got = game.library.Bet(stake, game.outcome(bet)).loseAmount()
    expect(got == amount, f"A bet of {stake} on {bet} should lose {amount}", f"it loses {got!r}")


@step("Then", "the profit from {stake=25} on {bet=Red} is {amount=25}")
def profit(game: Game, stake: int, bet: str, amount: int) -> None:
    got = game.outcome(bet).winAmount(stake)
    expect(got == amount, f"The profit from {stake} on {bet} should be {amount}", f"it is {got!r}")


@step("Then", "the player gets back {amount=0}")
def gets_back(game: Game, amount: int) -> None:
    got = sum(bet.settle(game.ball) for bet in game.bets)
    wanted = f"The player should get back {amount}"
    expect(got == amount, wanted, f"the player gets back {got}", WrongPayout)


@step("Then", "the money on {bet=Red} brings back {amount=20}")
def brings_back(game: Game, bet: str, amount: int) -> None:
    got = sum(placed.settle(game.ball) for placed in game.bets_on(bet))
    wanted = f"The money on {bet} should bring back {amount}"
    expect(got == amount, wanted, f"it brings back {got}", WrongPayout)


@step("Then", "the player has {stake=10} on {bet=Even}")
def has_staked(game: Game, stake: int, bet: str) -> None:
    outcome = game.outcome(bet)
    got = sum(placed.amountBet for placed in game.bets if placed.outcome == outcome)
    expect(got == stake, f"The player should have {stake} on {bet}", f"the player has {got}")


@step("Then", "the player has {count=2} separate bet[s]")
def separate_bets(game: Game, count: int) -> None:
    got = len(set(map(id, game.bets)))
    expect(got == count, f"The player should have {count} separate bets", f"the player has {got}")


@step("Then", "staking {stake=1} on {bet=Red} once for each bin gets back {amount=36}")
def once_for_each_bin(game: Game, stake: int, bet: str, amount: int) -> None:
    placed = game.library.Bet(stake, game.outcome(bet))
    got = sum(map(placed.settle, game.wheel.bins))
    wanted = f"{stake} on {bet}, once for each bin, should get back {amount}"
    expect(got == amount, wanted, f"it gets back {got}", WrongPayout)


@step("Then", "a stake of {stake=-600} is refused")
def stake_refused(game: Game, stake: int) -> None:
    red = game.library.Outcome("Red", 1)
    game.expect_refusal(f"A stake of {stake}", ValueError, lambda: game.library.Bet(stake, red))
