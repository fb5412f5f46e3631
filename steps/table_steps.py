"""Which bets there are, and which bins pay them."""

from .game import Game, Mismatch, WrongBet, expect
from .sentences import step
from .values import LABELS, written


@step("When", "an outcome {bet=Lucky} at {odds=3:1} is added to bin(s) {numbers=7}")
def add_outcome(game: Game, bet: str, odds: int, numbers: list[str]) -> None:
    known = game.find(bet)
    for number in numbers:
        outcome = game.library.Outcome(known.name if known else bet, odds)
        game.wheel.addOutcome(LABELS.index(number), outcome)


@step("Then", "{bet=Split 1-2} pays {odds=17:1} on {numbers=1 and 2}")
def pays(game: Game, bet: str, odds: int, numbers: list[str]) -> None:
    outcome = game.find(bet)
    if outcome is None:
        raise WrongBet(bet, numbers, odds, f"cover {written(numbers)}", "it has no such bet")
    bins = [bin for bin in game.wheel.bins if outcome in bin]
    covered = {bin.label for bin in bins}
    paid = [outcome.odds, *(o.odds for bin in bins for o in bin if o.name == outcome.name)]
    faults = []
    if covered != set(numbers):
        faults.append((f"cover {written(numbers)}", f"covers {written(covered)}"))
    if wrong := [other for other in paid if other != odds]:
        faults.append((f"pay {odds}:1", f"pays {wrong[0]}:1"))
    if faults:
        should, does = map(" and ".join, zip(*faults, strict=True))
        raise WrongBet(outcome.name, numbers, odds, should, f"it {does}")


@step("Then", "there is no bet on {bet=Split 3-4}")
def no_such_bet(game: Game, bet: str) -> None:
    if (outcome := game.find(bet)) is not None:
        raise Mismatch(f"There should be no bet on {bet}", f"it has {outcome}")


@step("Then", "the table has {count=153} bet[s]")
def count_bets(game: Game, count: int) -> None:
    game.relies_on = None
    got = len({outcome.name for bin in game.wheel.bins for outcome in bin})
    expect(got == count, f"The table should have {count} bets", f"it has {got}")


@step("Then", "bin[s] {numbers=34 and 36} hold(s) {count=11} outcome[s]")
def count_outcomes(game: Game, numbers: list[str], count: int) -> None:
    game.relies_on = None
    for number in numbers:
        got = len(game.bin(number))
        expect(got == count, f"Bin {number} should hold {count} outcomes", f"it holds {got}")


@step("Then", "bin {number=00} holds only {bets=00 and the Five Bet}")
def holds_only(game: Game, number: str, bets: list[str]) -> None:
    game.relies_on = None
    wanted = sorted(game.outcome(bet).name for bet in bets)
    got = sorted(outcome.name for outcome in game.bin(number))
    expect(
        got == wanted,
        f"Bin {number} should hold only {', '.join(wanted)}",
        f"it holds {', '.join(got) or 'nothing'}",
    )


@step("Then", "the winning bin holds {bet=Red}")
def winning_bin_holds(game: Game, bet: str) -> None:
    ball = game.ball
    got = f"the ball is in bin {ball.label}, which does not"
    expect(game.outcome(bet) in ball, f"The winning bin should hold {bet}", got)
