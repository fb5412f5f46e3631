"""A pytest plugin that loads the steps, reads features as they are typed, and makes tags marks."""

import warnings
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

import pytest
from pytest_bdd.parser import Scenario, Step

from roulette_bdd import binding
from roulette_bdd.game import Game
from roulette_bdd.sentences import kind_of_starred, with_overrides

from . import bet_steps, code_steps, name_steps, round_steps, spin_steps, table_steps, wheel_steps

F = TypeVar("F", bound=Callable[..., object])

STEP_MODULES = [
    wheel_steps,
    bet_steps,
    round_steps,
    table_steps,
    spin_steps,
    name_steps,
    code_steps,
]
"""In reading order."""


def pytest_configure(config: pytest.Config) -> None:
    for module in STEP_MODULES:
        config.pluginmanager.register(module)
    binding.read_features_as_typed(config)
    binding.choose_steps_with(with_overrides, config)


def pytest_collectstart() -> None:
    """Any tag is a mark, and a name such as req:house-edge cannot be registered."""
    warnings.filterwarnings("ignore", category=pytest.PytestUnknownMarkWarning)


@pytest.hookimpl(tryfirst=True)
def pytest_bdd_apply_tag(tag: str, function: F) -> F:
    return getattr(pytest.mark, binding.harmless(tag))(function)  # type: ignore[no-any-return]


def pytest_itemcollected(item: pytest.Item) -> None:
    """Let -k find a scenario by the name of its file, which begins pytest-bdd's docstring."""
    function = getattr(item, "function", None)
    docstring = function.__doc__ or ""
    file, found, _ = docstring.partition(".feature: ")
    if found:
        item.extra_keyword_matches.add(Path(file).name)


def pytest_collection_finish(session: pytest.Session) -> None:
    binding.compose_accents(session.config)


def pytest_bdd_before_scenario(scenario: Scenario) -> None:
    kind = "given"
    for step in scenario.steps:
        if step.keyword.strip() == "*":
            step.type = kind_of_starred(step.name, kind, binding.definitions())
        kind = step.type


def pytest_bdd_before_step_call(
    scenario: Scenario, step: Step, step_func_args: dict[str, object]
) -> None:
    game = step_func_args.get("game")
    if isinstance(game, Game):
        following = (after for before, after in pairwise(scenario.steps) if before is step)
        game.next_action = next((after.name for after in following if after.type != "then"), None)
