"""A wheel and its bins."""

from functools import partial

from .checks import Mistake, expect
from .game import Game
from .sentences import given, then
from .values import written


@given("an American wheel", wheel="makes")
@given(
    "a (roulette wheel|roulette table|American roulette wheel|wheel)", wheel="makes", everyday=True
)
def american_wheel(game: Game) -> None:
    game.use(game.library.american_wheel())


@given("an American wheel made with seed {seed=1}", wheel="makes")
def seeded_american_wheel(game: Game, seed: int) -> None:
    game.use(game.library.american_wheel(seed), seeded=True)


@given("an empty wheel", wheel="makes")
def empty_wheel(game: Game) -> None:
    game.use(game.library.Wheel())


@given("a wheel, with or without its bets", wheel="makes")
def any_wheel(game: Game) -> None:
    game.use(game.new_wheel())


@then("the wheel has {count=38} separate bins")
def separate_bins(game: Game, count: int) -> None:
    places, bins = len(game.wheel.bins), len(set(map(id, game.wheel.bins)))
    got = f"it has {bins} in {places} positions"
    expect(places == bins == count, f"The wheel should have {count} separate bins", got)


@then("every bin is empty")
def all_empty(game: Game) -> None:
    filled = [bin.label for bin in game.wheel.bins if len(bin)]
    expect(not filled, "Every bin should be empty", f"there are outcomes in {written(filled)}")


@then("another wheel has no bet on {bet=Red}")
def not_on_another_wheel(game: Game, bet: str) -> None:
    name = game.outcome(bet).name
    held = [outcome.name for bin in game.new_wheel().bins for outcome in bin]
    expect(
        name not in held,
        f"A new wheel should not hold {name}",
        "Wheel() shares its bins between wheels",
    )


@then("fetching position(s) {positions=37} gives bin(s) {numbers=00}")
def fetch(game: Game, positions: list[int], numbers: list[str]) -> None:
    if len(positions) != len(numbers):
        raise Mistake(f"there are {len(positions)} positions here, but {len(numbers)} bins")
    for position, number in zip(positions, numbers, strict=True):
        got = game.wheel.get(position)
        wanted = f"Position {position} should give bin {number}"
        expect(got is game.bin(number), wanted, f"it gives {getattr(got, 'label', repr(got))}")


@then("position {position=38} is refused")
def no_such_position(game: Game, position: int) -> None:
    add = partial(game.wheel.addOutcome, position, game.library.Outcome("Stray", 1))
    game.expect_refusal(f"Position {position}", IndexError, partial(game.wheel.get, position))
    game.expect_refusal(f"Adding an outcome at position {position}", IndexError, add)
