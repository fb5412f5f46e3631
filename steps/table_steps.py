"""The table: which bets there are, and which bins pay them."""

from .machinery.bet_names import BASKET, book_name, is_basket, kind_of, same_name
from .machinery.checks import Mismatch, Mistake, WrongBet, WrongCount, expect
from .machinery.game import Game
from .machinery.sentences import given, then, when
from .machinery.values import LABELS, written


@then("{bet} pays {odds}", everyday=True)
@then("{bet} should pay {odds}", everyday=True)
@then("{bet} covers {numbers}", everyday=True)
@then("{bet} pays {odds} on {numbers}")
@then("{bet} should pay {odds} on {numbers}")
def pays(game: Game, bet: str, odds: int | None = None, numbers: list[str] | None = None) -> None:
    terms = [] if odds is None else [f"pay {odds:,}:1"]
    terms += [] if numbers is None else [f"cover {written(numbers)}"]
    outcome = game.find(bet)
    name = (book_name(bet) or bet) if outcome is None else outcome.name
    held = [(bin.label, o.odds) for bin in game.wheel.bins for o in bin if o.name == name]
    covered, faults, off = {label for label, _ in held}, [], dict[str, object]()
    if numbers is not None and covered != set(numbers):
        sides = {"lacks": set(numbers) - covered, "should not cover": covered - set(numbers)}
        faults += [f"{words} {written(labels)}" for words, labels in sides.items() if labels]
        off["numbers"] = tuple(map(frozenset, sides.values()))
    paid = [] if outcome is None else [outcome.odds, *(its_odds for _, its_odds in held)]
    if odds is not None and (wrong := [other for other in paid if other != odds]):
        faults.append(f"should pay {odds:,}:1, but pays {wrong[0]!r}:1")
        off["odds"] = odds, repr(wrong[0])
    wanted, got = f"{name} should {' and '.join(terms)}", f"{name} {', and '.join(faults)}"
    if outcome is None:
        missing = game.missing(bet)
        got, off = str(missing), getattr(missing, "off", {"numbers": name, "odds": name})
    elif off and name in game.own_outcomes:
        raise Mismatch("Wheel.addOutcome", wanted, got)
    if off:
        raise WrongBet(name, wanted, got, off, numbers, odds)


@then("every/each {kind} pays {odds}", everyday=True, later=True)
@then("all {kind} pay {odds}", everyday=True, later=True)
@then("every/each {kind} should pay {odds}", everyday=True)
def kind_pays(game: Game, kind: str, odds: int) -> None:
    if not (bets := [name for name in sorted(game.outcomes()) if kind_of(name) == kind]):
        raise WrongCount("table", f"Every {kind} bet should pay {odds:,}:1", "there is none")
    for bet in bets:
        pays(game, bet, odds)


@then("{number} is {trait}", everyday=True)
def has_trait(game: Game, number: str, trait: str) -> None:
    if not _covers(game, trait, number):
        wanted = f"{number} should be {trait.lower()}"
        raise WrongBet(trait, wanted, f"{trait} lacks {number}", {"numbers": ("lacks", number)})


@then("{number} is not {trait}", everyday=True)
@then("{number} is neither {trait} nor {trait}", everyday=True)
@then("{number} is green", everyday=True)
def lacks_trait(game: Game, number: str, trait: str = "", other_trait: str = "") -> None:
    for bet in (trait, other_trait) if trait else ("Red", "Black"):
        if bet and _covers(game, bet, number):
            wanted, off = f"{number} should not be {bet.lower()}", {"numbers": ("has", number)}
            raise WrongBet(bet, wanted, f"{bet} should not cover {number}", off)


def _covers(game: Game, bet: str, number: str) -> bool:
    return game.outcome(bet).name in (outcome.name for outcome in game.bin(number))


@then("there is no bet on {absent_bet}")
def no_such_bet(game: Game, absent_bet: str) -> None:
    if (outcome := game.find(absent_bet)) is not None:
        wanted, got = f"There should be no bet on {absent_bet}", "should not be on the table"
        raise WrongBet(outcome.name, wanted, f"{outcome.name} {got}", {"numbers": "extra"}, [])
    if is_basket(absent_bet):
        raise Mistake(BASKET)


@then("the table has {count} bets/bet")
@then("there are/is {count} {kind}", everyday=True, later=True)
def count_bets(game: Game, count: int, kind: str = "") -> None:
    if (got := sum(not kind or kind_of(name) == kind for name in game.outcomes())) != count:
        wanted = f"The table should have {count:,} {kind}{' ' * bool(kind)}bets"
        raise WrongCount("table", wanted, f"it has {got:,}")


@then("{count} numbers/bins/pockets are {trait}", everyday=True, later=True)
@then("{count} numbers/bins/pockets are green", everyday=True, later=True)
@then("there are {count} {trait} numbers/bins/pockets", everyday=True, later=True)
@then("there are {count} green numbers/bins/pockets", everyday=True, later=True)
def count_numbers(game: Game, count: int, trait: str = "") -> None:
    names = {game.outcome(bet).name for bet in ([trait] if trait else ["Red", "Black"])}
    got = sum(any(o.name in names for o in bin) == bool(trait) for bin in game.wheel.bins)
    if got != count:
        wanted = f"{count:,} numbers should be {trait.lower() or 'green'}"
        raise WrongCount("table", wanted, f"there are {got}")


@then("bin/bins/pocket/pockets {numbers} holds/hold {count} outcomes/outcome")
def count_outcomes(game: Game, numbers: list[str], count: int) -> None:
    for number in numbers:
        if (got := len(game.bin(number))) != count:
            wanted = f"Bin {number} should hold {count:,} outcomes"
            raise WrongCount("table", wanted, f"it holds {got:,}")


@then("bin/pocket {number} holds only {bets}")
def holds_only(game: Game, number: str, bets: list[str]) -> None:
    wanted = sorted(game.outcome(bet).name for bet in bets)
    if (got := sorted(outcome.name for outcome in game.bin(number))) != wanted:
        expected = f"Bin {number} should hold only {', '.join(wanted)}"
        raise WrongCount("table", expected, f"it holds {', '.join(got) or 'nothing'}")


@then("bin/pocket {number} lists {bet} once")
def lists_once(game: Game, number: str, bet: str) -> None:
    name = game.outcome(bet).name
    times = [outcome.name for outcome in game.bin(number)].count(name)
    expect("Bin", times == 1, f"Bin {number} should list {name} once", f"it lists it {times} times")


@then("the winning bin/pocket holds {bet}")
def winning_bin_holds(game: Game, bet: str) -> None:
    number = game.ball.label
    got = f"the ball is in bin {number}, which does not"
    expect("Wheel.choose", _covers(game, bet, number), f"The winning bin should hold {bet}", got)


@given("an outcome {name} that pays {odds}", wheel="none")
def make_outcome(game: Game, name: str, odds: int) -> None:
    game.own_outcomes[name] = game.library.Outcome(name, odds)


@when("an outcome {name} at {odds} is added to bin/bins/pocket/pockets {numbers}")
def add_outcome(game: Game, name: str, odds: int, numbers: list[str]) -> None:
    name = same_name(name, game.outcomes()) or name
    make_outcome(game, name, odds)
    for number in numbers:
        game.wheel.addOutcome(LABELS.index(number), game.own_outcomes[name])
