"""The table: which bets there are, and which bins pay them."""

from collections.abc import Hashable
from typing import Any, NamedTuple

from roulette_bdd import bet_values
from roulette_bdd.bet_names import book_name, kind_of, same_name
from roulette_bdd.failures import (
    Kind,
    Part,
    StepFailed,
    expect,
    mistake,
    wrong_answer,
    wrong_bet,
    wrong_count,
)
from roulette_bdd.game import Game
from roulette_bdd.values import LABELS, written

from .parameter_types import given, then, when

_COLOURS = ["Red", "Black"]


class _Difference(NamedTuple):
    """How a bet's numbers or its odds are wrong."""

    words: str
    data: Hashable


@then("{bet} pays {odds}")
@then("{bet} should pay {odds}")
def pays(game: Game, bet: str, odds: int) -> None:
    """Then Red pays 1:1"""
    outcome = _expect_terms(game, bet, odds=odds)
    if _speaks_of_a_stake(game, bet, outcome.name):
        game.expect_paid(game.staked_on(bet), odds, _terms(outcome.name, odds, None))


@then("{bet} covers {numbers}")
def covers(game: Game, bet: str, numbers: list[str]) -> None:
    """Then Low covers 1 to 18"""
    _expect_terms(game, bet, numbers=numbers)


@then("{bet} pays {odds} on {numbers}")
@then("{bet} should pay {odds} on {numbers}")
def pays_on(game: Game, bet: str, odds: int, numbers: list[str]) -> None:
    """Then Dozen 1 pays 2:1 on 1 to 12
    Then Split 1-2 should pay 17:1 on 1 and 2
    """
    _expect_terms(game, bet, odds, numbers)


def _expect_terms(
    game: Game, bet: str, odds: int | None = None, numbers: list[str] | None = None
) -> Any:
    """Look in the bins for the odds and the numbers of ``bet``, and return its outcome."""
    outcome = game.find(bet)
    if outcome is None:
        raise _missing_bet(game, bet, odds, numbers)
    name = outcome.name
    held = [
        (pocket.label, each) for pocket in game.wheel.bins for each in pocket if each.name == name
    ]
    differences: dict[Part, _Difference] = {}
    if numbers is not None:
        differences |= _wrong_numbers({label for label, _ in held}, set(numbers))
    if odds is not None:
        differences |= _wrong_odds([outcome.odds, *(each.odds for _, each in held)], odds)
    wanted = _terms(name, odds, numbers)
    if not differences:
        return outcome
    got = f"{name} {', and '.join(each.words for each in differences.values())}"
    if name in game.own_outcomes:
        raise wrong_answer(Part.ADD_OUTCOME, wanted, got)
    if odds is None and set(numbers or ()) < {label for label, _ in held}:
        other = f'"{bet} includes {written(numbers or ())}"'
        got += f'; "covers" gives all of its numbers, and {other} only some'
    misplaced = () if numbers is None else {label for label, _ in held} ^ set(numbers)
    data = {part: each.data for part, each in differences.items()}
    raise wrong_bet(name, wanted, got, data, misplaced, numbers, odds)


def _speaks_of_a_stake(game: Game, typed: str, name: str) -> bool:
    """Tell "the bet on Red", which has been placed and settled, from "Red" and "a bet on Red"."""
    words = typed.lower().split()
    if "bet" not in words or words[0] in ("a", "an") or typed.lower() == name.lower():
        return False
    return name in game.settled_names()


def _terms(name: str, odds: int | None, numbers: list[str] | None) -> str:
    terms = []
    if odds is not None:
        terms.append(f"pay {odds:,}:1")
    if numbers is not None:
        terms.append(f"cover {written(numbers)}")
    return f"{name} should {' and '.join(terms)}"


def _missing_bet(game: Game, bet: str, odds: int | None, numbers: list[str] | None) -> StepFailed:
    name = book_name(bet) or bet
    missing = game.missing(bet).failure
    terms = _terms(name, odds, numbers)
    if missing.kind is Kind.WRONG_BET:
        return StepFailed(missing._replace(bet=name, expected=terms, numbers=numbers, odds=odds))
    differences = {Part.NUMBERS: name, Part.ODDS: name}
    return wrong_bet(name, terms, str(missing), differences, numbers or (), numbers, odds)


def _wrong_numbers(covered: set[str], wanted: set[str]) -> dict[Part, _Difference]:
    if covered == wanted:
        return {}
    lacking = frozenset(wanted - covered)
    extra = frozenset(covered - wanted)
    words = []
    if lacking:
        words.append(f"lacks {written(lacking)}")
    if extra:
        words.append(f"should not cover {written(extra)}")
    return {Part.NUMBERS: _Difference(", and ".join(words), (lacking, extra))}


def _wrong_odds(paid: list[int], wanted: int) -> dict[Part, _Difference]:
    """Each bin may have its own copy of an outcome, so there are several odds to look at."""
    wrong = [repr(odds) for odds in paid if odds != wanted]
    if not wrong:
        return {}
    words = f"should pay {wanted:,}:1, but pays {wrong[0]}:1"
    return {Part.ODDS: _Difference(words, (wanted, wrong[0]))}


@then("every/each {kind} pays {odds}")
@then("all {kind} pay {odds}")
@then("every/each {kind} should pay {odds}")
@then("a/an {kind} pays {odds}")
@then("a/an {kind} should pay {odds}")
def kind_pays(game: Game, kind: str, odds: int) -> None:
    """Then every street pays 11:1
    Then all streets pay 11:1
    Then every corner should pay 8:1
    Then a split bet pays 17 to 1
    Then a line should pay 5:1
    """
    bets = _bets_of_kind(game, kind)
    if not bets:
        raise wrong_count(f"Every {kind} bet should pay {odds:,}:1", "there is none")
    for bet in bets:
        pays(game, bet, odds)


def _bets_of_kind(game: Game, kind: str) -> list[str]:
    return [name for name in sorted(game.outcomes()) if kind_of(name) == kind]


@then("{bet} includes {numbers}")
def includes(game: Game, bet: str, numbers: list[str]) -> None:
    """Then Red includes 7"""
    name = game.outcome(bet).name
    if lacking := [number for number in numbers if not _covers(game, name, number)]:
        wanted = f"{name} should include {written(numbers)}"
        got = f"{name} lacks {written(lacking)}"
        raise wrong_bet(name, wanted, got, {Part.NUMBERS: ("lacks", *lacking)}, lacking)


@then("{several} are {trait}")
def share_a_trait(game: Game, several: list[str], trait: str) -> None:
    """Then 1 and 3 are red"""
    for number in several:
        has_trait(game, number, trait)


@then("{several} are green")
def are_green(game: Game, several: list[str]) -> None:
    """Then 0 and 00 are green"""
    for number in several:
        is_green(game, number)


@then("{number} is {trait}")
def has_trait(game: Game, number: str, trait: str) -> None:
    """Then 7 is red"""
    if not _covers(game, trait, number):
        wanted = f"{number} should be {trait.lower()}"
        raise wrong_bet(
            trait, wanted, f"{trait} lacks {number}", {Part.NUMBERS: ("lacks", number)}, [number]
        )


@then("{number} is not {trait}")
def lacks_trait(game: Game, number: str, trait: str) -> None:
    """Then 0 is not even"""
    if _covers(game, trait, number):
        wanted = f"{number} should not be {trait.lower()}"
        got = f"{trait} should not cover {number}"
        raise wrong_bet(trait, wanted, got, {Part.NUMBERS: ("has", number)}, [number])


@then("{number} is neither {trait} nor {trait}")
def lacks_both_traits(game: Game, number: str, trait: str, other_trait: str) -> None:
    """Then 0 is neither red nor black"""
    lacks_trait(game, number, trait)
    lacks_trait(game, number, other_trait)


@then("{number} is green")
def is_green(game: Game, number: str) -> None:
    """Then 00 is green"""
    lacks_both_traits(game, number, *_COLOURS)


def _covers(game: Game, bet: str, number: str) -> bool:
    return game.outcome(bet).name in (outcome.name for outcome in game.bin(number))


@then("there is no bet on {absent_bet}")
def no_such_bet(game: Game, absent_bet: str) -> None:
    """Then there is no bet on Split 3-4"""
    typed = bet_values.name(absent_bet)
    outcome = game.find_by_name_or_numbers(typed)
    if outcome is not None:
        name = outcome.name
        wanted = f"There should be no bet on {typed}"
        raise wrong_bet(
            name,
            wanted,
            f"{name} should not be on the table",
            {Part.NUMBERS: "extra"},
            game.covers()[name],
            [],
        )
    if cause := bet_values.why_vague(absent_bet):
        raise mistake(cause)


@then("the table has {count} bets/bet")
def count_bets(game: Game, count: int) -> None:
    """Then the table has 153 bets"""
    got = len(game.outcomes())
    if got != count:
        raise wrong_count(f"The table should have {count:,} bets", f"it has {got:,}")


@then("there are/is {count} {kind}")
def count_bets_of_a_kind(game: Game, count: int, kind: str) -> None:
    """Then there are 12 streets"""
    got = len(_bets_of_kind(game, kind))
    if got != count:
        raise wrong_count(f"The table should have {count:,} {kind} bets", f"it has {got:,}")


@then("{count} numbers/bins/pockets are {trait}")
@then("there are {count} {trait} numbers/bins/pockets")
def count_numbers(game: Game, count: int, trait: str) -> None:
    """Then 18 numbers are red
    Then there are 18 red numbers
    """
    got = _bins_holding(game, [trait])
    if got != count:
        raise wrong_count(f"{count:,} numbers should be {trait.lower()}", f"there are {got}")


@then("{count} numbers/bins/pockets are green")
@then("there are {count} green numbers/bins/pockets")
def count_green_numbers(game: Game, count: int) -> None:
    """Then 2 numbers are green"""
    got = len(game.wheel.bins) - _bins_holding(game, _COLOURS)
    if got != count:
        raise wrong_count(f"{count:,} numbers should be green", f"there are {got}")


def _bins_holding(game: Game, bets: list[str]) -> int:
    names = {game.outcome(bet).name for bet in bets}
    return sum(any(outcome.name in names for outcome in pocket) for pocket in game.wheel.bins)


@then("bin/bins/pocket/pockets {numbers} holds/hold {count} outcomes/outcome")
def count_outcomes(game: Game, numbers: list[str], count: int) -> None:
    """Then bin 7 holds 14 outcomes"""
    for number in numbers:
        if (got := len(game.bin(number))) != count:
            wanted = f"Bin {number} should hold {count:,} outcomes"
            raise wrong_count(wanted, f"it holds {got:,}", [number])


@then("bin/pocket {number} holds only {bets}")
def holds_only(game: Game, number: str, bets: list[str]) -> None:
    """Then bin 0 holds only 0 and the Five Bet"""
    wanted = sorted(game.outcome(bet).name for bet in bets)
    got = sorted(outcome.name for outcome in game.bin(number))
    if got != wanted:
        expected = f"Bin {number} should hold only {', '.join(wanted)}"
        raise wrong_count(expected, f"it holds {', '.join(got) or 'nothing'}", [number])


@then("bin/pocket {number} lists {bet} once")
def lists_once(game: Game, number: str, bet: str) -> None:
    """Then bin 7 lists Red once"""
    name = game.outcome(bet).name
    times = [outcome.name for outcome in game.bin(number)].count(name)
    expect(
        Part.BIN, times == 1, f"Bin {number} should list {name} once", f"it lists it {times} times"
    )


@then("the winning bin/pocket holds {bet}")
def winning_bin_holds(game: Game, bet: str) -> None:
    """Then the winning bin holds Red"""
    number = game.ball.label
    got = f"the ball is in bin {number}, which does not"
    expect(Part.CHOOSE, _covers(game, bet, number), f"The winning bin should hold {bet}", got)


@given("an outcome {name} that pays {odds}")
def make_outcome(game: Game, name: str, odds: int) -> None:
    """Given an outcome "Lucky" that pays 1:1"""
    game.own_outcomes[name] = game.new_outcome(name, odds)


@when("an outcome {name} at {odds} is added to bin/bins/pocket/pockets {numbers}")
def add_outcome(game: Game, name: str, odds: int, numbers: list[str]) -> None:
    """When an outcome "Lucky" at 1:1 is added to bin 7"""
    name = same_name(name, game.outcomes()) or name
    make_outcome(game, name, odds)
    for number in numbers:
        game.wheel.addOutcome(LABELS.index(number), game.own_outcomes[name])
