"""The fixtures that the steps take. The gate loads this file too, and overrides these two."""

from importlib import import_module
from types import ModuleType

import pytest

from roulette_bdd.game import Game

# `python -m pytest`, in this folder, imports this file with no package round it.
hooks = import_module(f"{__package__ or 'steps'}.hooks")


@pytest.fixture
def library() -> ModuleType:
    """The code that the steps check. Override it to check other code with the same API."""
    import roulette  # only here, so that the gate can load this file and judge other code

    return roulette


@pytest.fixture
def game(library: ModuleType) -> Game:
    return Game(library)


def pytest_configure(config: pytest.Config) -> None:
    config.pluginmanager.register(hooks)
