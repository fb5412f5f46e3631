"""Loads the steps, and lets ``--features`` choose what test_features.py runs."""

from pathlib import Path

import pytest

from roulette_gate.language.feature_files import in_reading_order, is_feature
from roulette_gate.paths import OWN_FEATURES, PLUGIN

FEATURE_FILES: list[Path] = []


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--features",
        dest="features_folder",
        type=Path,
        default=OWN_FEATURES,
        help="a feature file, or a folder of them",
    )


def pytest_configure(config: pytest.Config) -> None:
    config.pluginmanager.import_plugin(PLUGIN)
    chosen = config.getoption("features_folder", OWN_FEATURES).absolute()
    FEATURE_FILES[:] = filter(is_feature, in_reading_order(chosen)) if chosen.is_dir() else [chosen]
    if not (FEATURE_FILES and chosen.exists()):
        raise pytest.UsageError(f"--features: there is no feature file at {chosen}")
