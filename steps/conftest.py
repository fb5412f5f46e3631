"""Registers the step definitions, and hands them the implementation to check."""

from importlib import import_module
from pathlib import Path

import pytest

from . import SUBJECTS
from .files import FEATURES
from .game import Game

LIBRARY = pytest.StashKey[object]()
"""Something with the API of ``roulette``, to check in its place."""


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--features", dest="features_folder", type=Path, default=FEATURES, help="features to run"
    )


def pytest_configure(config: pytest.Config) -> None:
    for module in SUBJECTS:
        config.pluginmanager.import_plugin(module)


@pytest.fixture
def library(pytestconfig: pytest.Config) -> object:
    return pytestconfig.stash.get(LIBRARY, None) or import_module("roulette")


@pytest.fixture
def game(library: object) -> Game:
    return Game(library)
