"""The fixtures that the steps take, and the option that chooses the features."""

from pathlib import Path
from types import ModuleType

import pytest

import roulette
from roulette_bdd.feature_files import in_reading_order, is_feature
from roulette_bdd.game import Game

from . import hooks

FEATURES = Path(__file__).parent.parent / "features"
FEATURE_FILES: list[Path] = []


@pytest.fixture
def library() -> ModuleType:
    """The code that the steps check. Override it to check other code with the same API."""
    return roulette


@pytest.fixture
def game(library: ModuleType) -> Game:
    return Game(library)


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--features",
        dest="features_folder",
        type=Path,
        default=FEATURES,
        help="a feature file, or a folder of them",
    )


def pytest_configure(config: pytest.Config) -> None:
    config.pluginmanager.register(hooks)
    chosen = config.getoption("features_folder", FEATURES).absolute()
    FEATURE_FILES[:] = filter(is_feature, in_reading_order(chosen)) if chosen.is_dir() else [chosen]
    if not (FEATURE_FILES and chosen.exists()):
        raise pytest.UsageError(f"--features: there is no feature file at {chosen}")
