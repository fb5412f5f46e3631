"""The pytest plugin: the step definitions, their fixtures, and tags as marks."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

import pytest
from pytest_bdd.parser import Scenario

from . import binding
from .game import Game

F = TypeVar("F", bound=Callable[..., object])

pytest_plugins = [
    f"{__package__}.{subject}_steps"
    for subject in ("wheel", "spin", "table", "bet", "round", "name", "code")
]


@pytest.fixture
def library() -> object:
    """What is checked. Override this to check something else with the API of ``roulette``."""
    return import_module("roulette")


@pytest.fixture
def game(library: object) -> Game:
    return Game(library)


def pytest_configure(config: pytest.Config) -> None:
    binding.read_features_as_typed(config)
    # Any tag is a mark, and a name such as req:house-edge cannot be registered.
    config.addinivalue_line("filterwarnings", "ignore::pytest.PytestUnknownMarkWarning")


@pytest.hookimpl(tryfirst=True)
def pytest_bdd_apply_tag(tag: str, function: F) -> F:
    return getattr(pytest.mark, binding.harmless(tag))(function)  # type: ignore[no-any-return]


def pytest_itemcollected(item: pytest.Item) -> None:
    """Let -k find a scenario by the name of its file, which begins pytest-bdd's docstring."""
    about: Any = getattr(getattr(item, "function", None), "__doc__", None) or ""
    file, found, _ = about.partition(".feature: ")
    if found:
        item.extra_keyword_matches.add(Path(file).name)


def pytest_bdd_before_scenario(scenario: Scenario) -> None:
    kind = "given"
    for step in scenario.steps:
        if step.keyword.strip() == "*":
            step.type = binding.kind_of_starred(step.name, kind, binding.definitions())
        kind = step.type
