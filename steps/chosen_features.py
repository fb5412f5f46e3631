"""A pytest plugin that lets the command line name features: pytest features/04-splits.feature

pytest collects only Python files. So it is given test_features.py in place of such paths, and that
module asks here which features to bind. pyproject.toml loads this plugin.
"""

import os
from pathlib import Path

import pytest

from roulette_bdd.feature_files import in_reading_order, is_feature

_FEATURES = Path(__file__).resolve().parent.parent / "features"
_TEST_MODULE = Path(__file__).resolve().with_name("test_features.py")

_chosen = [_FEATURES]


def feature_files() -> list[Path]:
    files = [file for path in _chosen for file in _features_at(path)]
    if not files:
        raise pytest.UsageError(f"there is no feature file in {_FEATURES}")
    return list(dict.fromkeys(files))


def pytest_configure(config: pytest.Config) -> None:
    paths = {argument: Path(os.path.realpath(argument)) for argument in config.args}
    others = [argument for argument in config.args if not _features_at(paths[argument])]
    named = [path for argument, path in paths.items() if argument not in others]
    if any(_TEST_MODULE.is_relative_to(paths[argument]) for argument in others):
        _chosen[:] = [_FEATURES, *named]  # as `pytest steps` does
        config.args[:] = others
    elif named:
        _chosen[:] = named
        config.args[:] = [str(_TEST_MODULE), *others]


def _features_at(path: Path) -> list[Path]:
    if os.path.isdir(path) and path.is_relative_to(_FEATURES):
        return list(filter(is_feature, in_reading_order(path)))
    return [path] if is_feature(path) and os.path.isfile(path) else []
