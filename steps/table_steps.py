"""Which bets there are, and which bins pay them."""

from .bet_names import BASKET, book_name, is_basket, same_name
from .checks import Mismatch, Mistake, WrongBet, WrongCount, expect
from .game import Game
from .sentences import given, then, when
from .values import LABELS, written


@given('an outcome {name="Lucky"} that pays {odds=3:1}', wheel="none")
def make_outcome(game: Game, name: str, odds: int) -> None:
    game.own_outcomes[name] = game.library.Outcome(name, odds)


@when("an outcome {name=Lucky} at {odds=3:1} is added to bin(s) {numbers=7}")
def add_outcome(game: Game, name: str, odds: int, numbers: list[str]) -> None:
    name = same_name(name, game.outcomes()) or name
    make_outcome(game, name, odds)
    for number in numbers:
        game.wheel.addOutcome(LABELS.index(number), game.own_outcomes[name])


@then("{bet=Split 1-2} pays {odds=17:1}", everyday=True)
@then("{bet=Split 1-2} covers {numbers=1 and 2}", everyday=True)
@then("{bet=Split 1-2} pays {odds=17:1} on {numbers=1 and 2}")
def pays(game: Game, bet: str, odds: int | None = None, numbers: list[str] | None = None) -> None:
    terms = [] if odds is None else [f"pay {odds:,}:1"]
    terms += [] if numbers is None else [f"cover {written(numbers)}"]
    outcome = game.find(bet)
    name = (book_name(bet) or bet) if outcome is None else outcome.name
    wanted = f"{name} should {' and '.join(terms)}"
    if outcome is None:
        raise WrongBet(name, wanted, str(game.missing(bet)), numbers)
    held = [(bin.label, o.odds) for bin in game.wheel.bins for o in bin if o.name == name]
    faults = [] if numbers is None else _differences({label for label, _ in held}, set(numbers))
    paid = [outcome.odds, *(its_odds for _, its_odds in held)]
    if odds is not None and (wrong := [other for other in paid if other != odds]):
        faults.append(f"should pay {odds:,}:1, but pays {wrong[0]!r}:1")
    got = f"{name} {', and '.join(faults)}"
    if faults and name in game.own_outcomes:  # then it is the adding that went wrong
        raise Mismatch(wanted, got)
    if faults:
        raise WrongBet(name, wanted, got, numbers)


def _differences(covered: set[str], wanted: set[str]) -> list[str]:
    sides = {"lacks": wanted - covered, "should not cover": covered - wanted}
    return [f"{words} {written(numbers)}" for words, numbers in sides.items() if numbers]


@then("{number=17} is {trait=black}", everyday=True)
def has_trait(game: Game, number: str, trait: str) -> None:
    if not _covers(game, trait, number):
        raise WrongBet(trait, f"{number} should be {trait.lower()}", f"{trait} lacks {number}")


@then("{number=0} is not {trait=even}", everyday=True)
@then("{number=0} is neither {trait=red} nor {other_trait=black}", everyday=True)
def lacks_trait(game: Game, number: str, trait: str, other_trait: str | None = None) -> None:
    for bet in trait, other_trait:
        if bet and _covers(game, bet, number):
            wanted = f"{number} should not be {bet.lower()}"
            raise WrongBet(bet, wanted, f"{bet} should not cover {number}")


@then("{number=0} is green", everyday=True)
def is_green(game: Game, number: str) -> None:
    lacks_trait(game, number, "Red", "Black")


def _covers(game: Game, bet: str, number: str) -> bool:
    return game.outcome(bet).name in (outcome.name for outcome in game.bin(number))


@then("there is no bet on {absent_bet=Split 3-4}")
def no_such_bet(game: Game, absent_bet: str) -> None:
    if (outcome := game.find(absent_bet)) is not None:
        wanted = f"There should be no bet on {absent_bet}"
        raise WrongBet(outcome.name, wanted, f"{outcome.name} should not be on the table", [])
    if is_basket(absent_bet):
        raise Mistake(BASKET)


@then("the table has {count=153} bet[s]")
def count_bets(game: Game, count: int) -> None:
    got = len(game.outcomes())
    expect(got == count, f"The table should have {count:,} bets", f"it has {got:,}", WrongCount)


@then("bin[s] {numbers=34 and 36} hold(s) {count=11} outcome[s]")
def count_outcomes(game: Game, numbers: list[str], count: int) -> None:
    for number in numbers:
        got = len(game.bin(number))
        wanted = f"Bin {number} should hold {count:,} outcomes"
        expect(got == count, wanted, f"it holds {got:,}", WrongCount)


@then("bin {number=00} holds only {bets=00 and the Five Bet}")
def holds_only(game: Game, number: str, bets: list[str]) -> None:
    wanted = sorted(game.outcome(bet).name for bet in bets)
    got = sorted(outcome.name for outcome in game.bin(number))
    expected = f"Bin {number} should hold only {', '.join(wanted)}"
    expect(got == wanted, expected, f"it holds {', '.join(got) or 'nothing'}", WrongCount)


@then("bin {number=7} lists {bet=Red} once")
def lists_once(game: Game, number: str, bet: str) -> None:
    name = game.outcome(bet).name
    times = [outcome.name for outcome in game.bin(number)].count(name)
    expect(times == 1, f"Bin {number} should list {name} once", f"it lists it {times} times")


@then("the winning bin holds {bet=Red}")
def winning_bin_holds(game: Game, bet: str) -> None:
    number = game.ball.label
    got = f"the ball is in bin {number}, which does not"
    expect(_covers(game, bet, number), f"The winning bin should hold {bet}", got)
