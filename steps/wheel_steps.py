"""A wheel and its bins."""

from roulette_bdd.failures import Part, expect
from roulette_bdd.game import Game
from roulette_bdd.values import written

from .parameter_types import given, then


@given("an American wheel")
@given("an American roulette wheel")
@given("a roulette wheel/table")
@given("a wheel")
def american_wheel(game: Game) -> None:
    """Given an American wheel"""
    game.use(game.library.american_wheel())


@given("an American wheel made with seed {seed}")
def seeded_american_wheel(game: Game, seed: int) -> None:
    """Given an American wheel made with seed 1"""
    game.use(game.library.american_wheel(seed), seeded=True)


@given("an empty wheel")
def empty_wheel(game: Game) -> None:
    """Given an empty wheel"""
    game.use(game.library.Wheel())


@given("any wheel")
@given("a wheel, with or without its bets")
def any_wheel(game: Game) -> None:
    """Given any wheel"""
    game.use(game.new_wheel())


@then("the wheel has {count} bins/pockets")
@then("the wheel has {count} separate bins/pockets")
def separate_bins(game: Game, count: int) -> None:
    """Then the wheel has 38 bins
    Then the wheel has 38 separate bins
    """
    places = len(game.wheel.bins)
    bins = len({id(pocket) for pocket in game.wheel.bins})
    wanted = f"The wheel should have {count} separate bins"
    expect(Part.BINS, places == bins == count, wanted, f"it has {bins} in {places} positions")


@then("every bin/pocket is empty")
def all_empty(game: Game) -> None:
    """Then every bin is empty"""
    held = [pocket.label for pocket in game.wheel.bins if len(pocket)]
    expect(
        Part.WHEEL, not held, "Every bin should be empty", f"there are outcomes in {written(held)}"
    )


@then("another wheel has no bet on {bet}")
def not_on_another_wheel(game: Game, bet: str) -> None:
    """Then another wheel has no bet on Red"""
    name = game.outcome(bet).name
    held = [outcome.name for pocket in game.new_wheel().bins for outcome in pocket]
    wanted = f"A new wheel should not hold {name}"
    expect(Part.WHEEL, name not in held, wanted, "Wheel() shares its bins between wheels")
