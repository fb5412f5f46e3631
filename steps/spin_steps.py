"""Spins, seeds and generators."""

from collections import Counter
from random import Random
from typing import Any

from roulette_bdd.failures import Part, expect
from roulette_bdd.game import Game
from roulette_bdd.sentences import is_step_of
from roulette_bdd.values import LABELS

from .parameter_types import given, then, when
from .round_steps import land

_ENOUGH_SPINS = 500
"""So many that no check passes or fails by chance, even on a wheel that errs once in 39 spins."""


@given("the wheel is seeded with {seed}")
def seed_the_wheel(game: Game, seed: int) -> None:
    """Given the wheel is seeded with 1"""
    game.seed(seed)


class Rigged(Random):
    """Picks one position, whether asked to choose a bin or to draw a number."""

    position: int

    def choice(self, seq: Any) -> Any:
        return seq[self.position]

    def randrange(self, *bounds: Any, **_: Any) -> int:
        return range(*bounds)[self.position]

    def randint(self, a: int, b: int) -> int:
        return self.randrange(a, b + 1)  # as Python's own did until 3.14

    def random(self) -> float:
        return (self.position + 0.5) / len(LABELS)


@given("the wheel's generator is swapped for one that always picks {number}")
def rig_the_wheel(game: Game, number: str) -> None:
    """Given the wheel's generator is swapped for one that always picks 7"""
    game.seed(0)  # which fails on a wheel that has no generator to swap
    rigged = Rigged(0)
    rigged.position = LABELS.index(number)
    game.wheel.rng = rigged


@when("the wheel is spun")
def spin(game: Game) -> None:
    """When the wheel is spun

    If the next step says where the ball lands, the two are one spin.
    """
    is_joined = bool(game.next_action and is_step_of(land, game.next_action))
    drawn = game.spin(may_vary=is_joined)
    if not is_joined:
        game.land(drawn)
    elif game.is_seeded:
        game.drawn = drawn


@when("another wheel is spun {spins} times/time")
def spin_another(game: Game, spins: int) -> None:
    """When another wheel is spun 100 times"""
    _spins(game.new_wheel(), spins)


@then("seed {seed} selects bin/bins/pocket/pockets {numbers}")
def seed_selects(game: Game, seed: int, numbers: list[str]) -> None:
    """Then seed 1 selects bin 8"""
    game.seed(seed)
    chosen = [game.own_bin(game.wheel.choose()) for _ in numbers]
    _expect_selected(chosen, numbers, f"Seed {seed}")


@then("the next spin/spins selects/select bin/bins/pocket/pockets {numbers}")
def next_spin_selects(game: Game, numbers: list[str]) -> None:
    """Then the next spin selects bin 8"""
    game.has_spun_on = True
    chosen = [game.spin() for _ in numbers]
    _expect_selected(chosen, numbers, "The wheel")


def _expect_selected(chosen: list[Any], numbers: list[str], who: str) -> None:
    got = [pocket.label for pocket in chosen]
    wanted = f"{who} should select {', '.join(numbers)}"
    expect(Part.CHOOSE, got == numbers, wanted, f"it selects {', '.join(got)}")


@then("in {spins} spins, the ball always lands in a bin/pocket")
def always_a_bin(game: Game, spins: int) -> None:
    """Then in 100 spins, the ball always lands in a bin"""
    for _ in range(spins):
        game.spin(may_vary=True)


@then("in {spins} spins, no bin/pocket changes its position")
def keeps_order(game: Game, spins: int) -> None:
    """Then in 100 spins, no bin changes its position"""
    before = game.bin_objects()
    known = set(map(id, before))  # a wheel may hand out copies, which have no place to keep
    for _ in range(spins):
        game.wheel.choose()
        pairs = zip(before, game.bin_objects(), strict=False)
        has_moved = any(now is not was and id(now) in known for was, now in pairs)
        expect(Part.BINS, not has_moved, "The bins should keep their order", "a spin moves them")


@then("in {spins} spins, every bin/pocket comes up {count} to {count} times")
def fair_spins(game: Game, spins: int, count: int, other_count: int) -> None:
    """Then in 3,800 spins, every bin comes up 60 to 140 times"""
    least, most = count, other_count
    seen = Counter(game.spin().label for _ in range(spins))
    off = [f"{n} comes up {seen[n]:,} times" for n in LABELS if not least <= seen[n] <= most]
    wanted = f"Every bin should come up {least:,} to {most:,} times"
    expect(Part.CHOOSE, not off, wanted, ", ".join(off[-3:]))


@then("seed {seed} gives the same spins twice")
def seed_repeats(game: Game, seed: int) -> None:
    """Then seed 1 gives the same spins twice"""
    runs = []
    for _ in range(2):
        game.seed(seed)
        runs.append(_spins(game.wheel))
    cause = "so choose() may be reseeding the generator"
    got = f"it gave different spins, {cause}"
    expect(Part.CHOOSE, runs[0] == runs[1], "The same seed should give the same spins", got)
    got = f"every spin was the same, {cause}"
    expect(Part.CHOOSE, len(set(runs[0])) > 1, "A seed should start a run of varied spins", got)


@then("two new wheels give different spins")
def fresh_spins(game: Game) -> None:
    """Then two new wheels give different spins"""
    first, second = (_spins(game.new_wheel()) for _ in range(2))
    wanted = "Two new, unseeded wheels should give different spins"
    got = "they gave the same run of spins, so Wheel() may fix a seed"
    expect(Part.RNG, first != second, wanted, got)


@then("the wheel spins with a generator of its own")
def own_generator(game: Game) -> None:
    """Then the wheel spins with a generator of its own"""
    wanted = "Each wheel should spin with a generator of its own"
    other = game.new_wheel()
    rng = game.wheel.rng

    before = rng.getstate()
    _spins(other)
    is_untouched = rng.getstate() == before
    expect(Part.RNG, is_untouched, wanted, "two wheels share one; Wheel() should make its own")

    game.seed(len(LABELS))
    before = game.wheel.rng.getstate()
    _spins(game.wheel)
    is_drawn_on = game.wheel.rng.getstate() != before
    expect(Part.CHOOSE, is_drawn_on, wanted, "choose() does not draw on its rng")


def _spins(wheel: Any, spins: int = _ENOUGH_SPINS) -> list[str]:
    """Spin, and leave it to other steps to say whether a bin comes out."""
    chosen = (wheel.choose() for _ in range(spins))
    return [getattr(pocket, "label", None) or repr(pocket) for pocket in chosen]
