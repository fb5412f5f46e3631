"""A pytest plugin that loads the steps, reads features as they are typed, and makes tags marks."""

import sys
import warnings
from collections.abc import Callable
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from types import ModuleType
from typing import TypeVar

import pytest
from pytest_bdd.parser import Scenario, Step

from roulette_bdd import binding
from roulette_bdd.failures import mistake
from roulette_bdd.feature_files import in_reading_order
from roulette_bdd.game import Game
from roulette_bdd.sentences import kind_of_starred, with_overrides

from . import failure_reports, pending

F = TypeVar("F", bound=Callable[..., object])

_NO_CHECK = 'this scenario checks nothing; it needs a step that begins with "Then", spelt just so'


@binding.refusing_to_bind_scenarios()
def _import_step_modules() -> list[ModuleType]:
    """Import every *_steps.py in or under this folder, so that a failed assert shows its values."""
    folder = Path(__file__).parent
    files = [file for file in in_reading_order(folder) if file.name.endswith("_steps.py")]
    paths = [file.relative_to(folder).with_suffix("") for file in files]
    names = [".".join([__package__, *path.parts]) for path in paths]
    pytest.register_assert_rewrite(*names)
    return list(map(import_module, names))


STEP_MODULES = _import_step_modules()


def register(config: pytest.Config) -> None:
    """Make this module a plugin, unless it is one already."""
    if not config.pluginmanager.is_registered(sys.modules[__name__]):
        config.pluginmanager.register(sys.modules[__name__])


def pytest_configure(config: pytest.Config) -> None:
    for module in STEP_MODULES:
        config.pluginmanager.register(module)
    config.pluginmanager.register(failure_reports, "roulette-failure-reports")
    config.pluginmanager.register(pending, "roulette-pending")
    binding.read_features_as_typed(config)
    binding.choose_steps_with(with_overrides, config)


def pytest_collectstart() -> None:
    """Any tag is a mark, and a name such as req:house-edge cannot be registered."""
    warnings.filterwarnings("ignore", category=pytest.PytestUnknownMarkWarning)


@pytest.hookimpl(tryfirst=True)
def pytest_bdd_apply_tag(tag: str, function: F) -> F:
    return getattr(pytest.mark, binding.harmless(tag))(function)  # type: ignore[no-any-return]


def pytest_itemcollected(item: pytest.Item) -> None:
    """Let -k find a scenario by the name of its file."""
    if file := binding.feature_file_of(item):
        item.extra_keyword_matches.add(file.stem)


def pytest_collection_finish(session: pytest.Session) -> None:
    binding.compose_accents(session.config)


def pytest_bdd_before_scenario(scenario: Scenario) -> None:
    kind = "given"
    for step in scenario.steps:
        if step.keyword.strip() == "*":
            step.type = kind_of_starred(step.name, kind, binding.definitions())
        kind = step.type
    own_steps = [step for step in scenario.steps if step.line_number > scenario.line_number]
    if all(step.type != "then" for step in own_steps):
        raise mistake(_NO_CHECK)


def pytest_bdd_before_step_call(
    scenario: Scenario, step: Step, step_func_args: dict[str, object]
) -> None:
    game = step_func_args.get("game")
    if isinstance(game, Game):
        following = (after for before, after in pairwise(scenario.steps) if before is step)
        game.next_action = next((after.name for after in following if after.type != "then"), None)
