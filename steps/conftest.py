"""The fixtures that the steps take. The gate loads this file too, and overrides these two."""

from types import ModuleType

import pytest

from roulette_bdd.game import Game

from . import hooks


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
