"""Gives pytest the steps, and the fixtures that they take."""

from importlib import import_module
from types import ModuleType

import pytest

from roulette_bdd.game import Game

# `python -m pytest`, in this folder, imports this file with no package round it.
hooks = import_module(f"{__package__ or 'steps'}.hooks")


class Fixtures:
    """A plugin, because a file of steps could not override a fixture of a conftest.py."""

    @pytest.fixture
    def library(self) -> ModuleType:
        """The code that the steps check. Override it to check other code with the same API."""
        import roulette  # only here, so that the gate can load this file and judge other code

        return roulette

    @pytest.fixture
    def game(self, library: ModuleType) -> Game:
        return Game(library)


def pytest_configure(config: pytest.Config) -> None:
    config.pluginmanager.register(Fixtures(), "roulette-fixtures")
    hooks.register(config)
