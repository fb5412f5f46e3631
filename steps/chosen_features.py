"""A pytest plugin that lets the command line name features: pytest features/04-splits.feature

pytest collects only Python files, so it is given test_features.py in place of such paths. That
module binds every feature on every run, so that a test always has the same ID. This plugin then
deselects what was not asked for. pyproject.toml loads it.
"""

import os
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path

import pytest

from roulette_bdd.binding import feature_file_of
from roulette_bdd.feature_files import in_reading_order, is_feature

_FEATURES = Path(__file__).resolve().parent.parent / "features"
_TEST_MODULE = Path(__file__).resolve().with_name("test_features.py")


@dataclass
class _Chosen:
    files: list[Path] = field(default_factory=list)
    tests: list[str] = field(default_factory=list)
    """The names of the tests that were asked for by their IDs."""


chosen = _Chosen()


def feature_files() -> list[Path]:
    """Return the files to bind: all of features/, and then any that were named outside it."""
    files = [*_features_at(_FEATURES), *sorted(chosen.files)]
    if not files:
        raise pytest.UsageError(f"there is no feature file in {_FEATURES}")
    return list(dict.fromkeys(files))


def pytest_configure(config: pytest.Config) -> None:
    chosen.files = []
    chosen.tests = []
    for_pytest = []
    for argument in config.args:
        written, _, test = argument.partition("::")
        path = Path(os.path.realpath(written))
        if not test and _features_at(path):
            chosen.files += _not_ignored(_features_at(path), path, config)
            for_pytest.append(str(_TEST_MODULE))
            continue
        for_pytest.append(argument)
        if test and path == _TEST_MODULE:
            chosen.tests.append(test)
        elif _TEST_MODULE.is_relative_to(path):
            chosen.files += _not_ignored(_features_at(_FEATURES), path, config)
    config.args[:] = dict.fromkeys(for_pytest)


def _features_at(path: Path) -> list[Path]:
    if os.path.isdir(path) and path.is_relative_to(_FEATURES):
        return list(filter(is_feature, in_reading_order(path)))
    return [path] if is_feature(path) and os.path.isfile(path) else []


def _not_ignored(files: list[Path], named: Path, config: pytest.Config) -> list[Path]:
    """As in pytest, --ignore does not apply to the path that was ``named``, or to any above it."""
    ignored = [Path(os.path.realpath(path)) for path in config.getoption("ignore") or ()]
    globs = [os.path.realpath(glob) for glob in config.getoption("ignore_glob") or ()]

    def is_ignored(path: Path) -> bool:
        is_listed = path in ignored or any(fnmatch(str(path), glob) for glob in globs)
        return is_listed and not named.is_relative_to(path)

    return [file for file in files if not any(map(is_ignored, [file, *file.parents]))]


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    in_module = (item for item in items if item.path.resolve() == _TEST_MODULE)
    scenarios = [item for item in in_module if feature_file_of(item)]
    files = set(chosen.files)
    wanted = {item for item in scenarios if feature_file_of(item) in files}
    for test in chosen.tests:
        named = [item for item in scenarios if test in (item.name, item.name.partition("[")[0])]
        if scenarios and not named:  # pytest itself checks an ID only if no path covers it
            raise pytest.UsageError(f"not found: {_TEST_MODULE}::{test}")
        wanted.update(named)
    if unwanted := set(scenarios) - wanted:
        config.hook.pytest_deselected(items=[item for item in items if item in unwanted])
        items[:] = [item for item in items if item not in unwanted]
