"""Setting up a wheel, and spinning it."""

from collections import Counter
from functools import partial
from random import Random
from typing import Any

from .game import Game, expect
from .sentences import step
from .values import LABELS, Mistake, written


@step("Given", "an American wheel")
def american_wheel(game: Game) -> None:
    game.use(game.library.american_wheel())


@step("Given", "an American wheel made with seed {seed=1}")
def seeded_american_wheel(game: Game, seed: int) -> None:
    game.use(game.library.american_wheel(seed), seeded=True)


@step("Given", "an empty wheel")
def empty_wheel(game: Game) -> None:
    game.use(game.library.Wheel())


@step("Given", "the wheel is seeded with {seed=1}")
def seed_the_wheel(game: Game, seed: int) -> None:
    game.seed(seed)


class Rigged(Random):
    """Picks one position, whether asked to choose a bin or to draw a number."""

    position: int

    def choice(self, seq: Any) -> Any:
        return seq[self.position]

    def randrange(self, *bounds: Any, **_: Any) -> int:
        return range(*bounds)[self.position]

    def randint(self, a: int, b: int) -> int:
        return self.randrange(a, b + 1)


@step("Given", "the wheel's generator is swapped for one that always picks {number=17}")
def rig_the_wheel(game: Game, number: str) -> None:
    rigged = Rigged(0)
    rigged.position = LABELS.index(number)
    game.wheel.rng, game.seeded = rigged, True


@step("When", "the wheel is spun")
def spin(game: Game) -> None:
    game.land(game.spin())


@step("When", "the ball lands on {number=00}")
def land(game: Game, number: str) -> None:
    game.land(game.bin(number))


@step("When", "another wheel is spun {spins=5} time[s]")
def spin_another(game: Game, spins: int) -> None:
    other = game.library.american_wheel()
    for _ in range(spins):
        other.choose()


@step("Then", "seed {seed=1} selects bin(s) {numbers=8}")
def seed_selects(game: Game, seed: int, numbers: list[str]) -> None:
    game.seed(seed)
    _expect_spins(game, f"Seed {seed}", numbers)


@step("Then", "the next spin(s) select[s] bin(s) {numbers=8}")
def next_spins(game: Game, numbers: list[str]) -> None:
    _expect_spins(game, "The wheel", numbers)


def _expect_spins(game: Game, who: str, numbers: list[str]) -> None:
    got = [game.spin().label for _ in numbers]
    wanted = f"{who} should select {', '.join(numbers)}"
    expect(got == numbers, wanted, f"it selects {', '.join(got)}")


@step("Then", "in {spins=3,800} spins, every bin comes up {least=60} to {most=140} times")
def fair_spins(game: Game, spins: int, least: int, most: int) -> None:
    seen = Counter(game.spin().label for _ in range(spins))
    off = [f"{n} comes up {seen[n]:,} times" for n in LABELS if not least <= seen[n] <= most]
    expect(not off, f"Every bin should come up {least:,} to {most:,} times", ", ".join(off[-3:]))


@step("Then", "the wheel has {count=38} separate bins")
def separate_bins(game: Game, count: int) -> None:
    places, bins = len(game.wheel.bins), len(set(map(id, game.wheel.bins)))
    got = f"it has {bins} in {places} positions"
    expect(places == bins == count, f"The wheel should have {count} separate bins", got)


@step("Then", "every bin is empty")
def all_empty(game: Game) -> None:
    filled = [bin.label for bin in game.wheel.bins if len(bin)]
    expect(not filled, "Every bin should be empty", f"there are outcomes in {written(filled)}")


@step("Then", "fetching position(s) {positions=37} gives bin(s) {numbers=00}")
def fetch(game: Game, positions: list[int], numbers: list[str]) -> None:
    if len(positions) != len(numbers):
        raise Mistake(f"there are {len(positions)} positions here, but {len(numbers)} bins")
    for position, number in zip(positions, numbers, strict=True):
        got = game.wheel.get(position)
        wanted = f"Position {position} should give bin {number}"
        expect(got is game.bin(number), wanted, f"it gives {getattr(got, 'label', repr(got))}")


@step("Then", "position {position=38} is refused")
def no_such_position(game: Game, position: int) -> None:
    add = partial(game.wheel.addOutcome, position, game.library.Outcome("Stray", 1))
    game.expect_refusal(f"Position {position}", IndexError, partial(game.wheel.get, position))
    game.expect_refusal(f"Adding an outcome at position {position}", IndexError, add)
