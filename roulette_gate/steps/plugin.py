"""The plugin for a team's plain pytest: the built-in steps, on the code that the settings name.

The code runs where it lies, and not in a copy, so that a debugger's breakpoints hold. Under the
gate, the same fixtures give the code that the gate has loaded.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from pathlib import Path

import pytest

from roulette_bdd.binding import feature_file_of, patch_for_the_run
from roulette_bdd.game import Game

from ..against.elsewhere import refuse_an_earlier_built_in
from ..against.importing import Importer, built_in_library
from ..against.solution import Solution
from ..model.problems import GATE, Unusable
from ..paths import INSTALLED_LIBRARY, LIBRARY, shown
from ..reading.built_in import hooks
from ..running.session import GATE_SESSION
from ..settings import BUILT_IN, Settings, find_settings, refuse_other_settings
from ..surroundings.code import (
    differences_from_the_library,
    refuse_a_changed_clone,
    refuse_unnamed_code,
)

__all__ = ["Game"]

_SETTINGS = pytest.StashKey[Settings | None]()
_JUDGED = pytest.StashKey[Solution | Unusable | None]()
"""None stands for the built-in library. A refusal counts only where ``library`` is asked for."""


def pytest_configure(config: pytest.Config) -> None:
    hooks.register(config)


def pytest_plugin_registered(plugin: object) -> None:
    """Import the code at once, so that it is what a team's steps get from ``import roulette``."""
    if isinstance(plugin, pytest.Config) and GATE_SESSION not in plugin.stash:
        try:
            plugin.stash[_JUDGED] = _load(plugin)
        except Unusable as unusable:
            plugin.stash[_JUDGED] = unusable


def _settings(config: pytest.Config) -> Settings | None:
    here = config.invocation_params.dir
    return find_settings(here if here.is_relative_to(config.rootpath) else config.rootpath)


def _load(config: pytest.Config) -> Solution | None:
    settings = config.stash[_SETTINGS] = _settings(config)
    values = settings.values() if settings else {}
    if settings is None or "against" not in values:
        project = settings.file.parent if settings else config.rootpath
        refuse_unnamed_code(project, project, values.get("extra_steps", []))
        return None
    if values["against"] == BUILT_IN:
        refuse_a_changed_clone(settings.file.parent)
        return None
    _restore_imports_at_the_end(config)
    return _solution(values["against"].resolve())


def _restore_imports_at_the_end(config: pytest.Config) -> None:
    patch = patch_for_the_run(config)
    patch.setattr(sys, "path", list(sys.path))
    patch.setattr(sys, "meta_path", list(sys.meta_path))
    patch.setenv("PYTHONPATH", os.environ.get("PYTHONPATH", ""))


def _solution(path: Path) -> Solution:
    refuse_an_earlier_built_in(path)
    return Solution(Importer(path), None, lambda _folders: nullcontext())


def pytest_report_header(config: pytest.Config) -> str | None:
    if GATE_SESSION in config.stash:
        return None
    judged = config.stash[_JUDGED]
    if isinstance(judged, Unusable):
        return f"{GATE}: no code is judged, unless you override the `library` fixture"
    code = shown(judged.path) if judged else "the built-in library"
    return f"{GATE}: judges {code}, unless you override the `library` fixture"


@pytest.fixture
def library(request: pytest.FixtureRequest, pytestconfig: pytest.Config) -> Iterator[object]:
    """The code that is judged, with the book's names."""
    if gate := pytestconfig.stash.get(GATE_SESSION, None):
        yield gate.judged.library
        return
    judged = pytestconfig.stash[_JUDGED]
    with _refusing(request.session):
        if isinstance(judged, Unusable):
            raise judged
        if feature := feature_file_of(request.node):
            refuse_other_settings(feature.parent, pytestconfig.stash[_SETTINGS])
        if judged is None:
            yield built_in_library(_library_folder())
            return
        judged.refuse_other_code(shown)
        yield judged.library
        judged.refuse_other_code(shown)  # a step may have imported more


@cache
def _library_folder() -> Path:
    """Prefer the installed library if it is intact: that is what a step's own import gives."""
    return LIBRARY if differences_from_the_library(INSTALLED_LIBRARY) else INSTALLED_LIBRARY


@contextmanager
def _refusing(session: pytest.Session) -> Iterator[None]:
    try:
        yield
    except Unusable as unusable:
        cause = str(unusable.problem)
        if hasattr(session.config, "workerinput"):  # pytest-xdist drops the cause of an exit
            session.shouldfail = cause
            raise pytest.fail.Exception(cause, pytrace=False) from None
        pytest.exit(cause, pytest.ExitCode.USAGE_ERROR)


@pytest.fixture
def game(library: object, pytestconfig: pytest.Config) -> Game:
    gate = pytestconfig.stash.get(GATE_SESSION, None)
    judged = gate.judged if gate else pytestconfig.stash[_JUDGED]
    if isinstance(judged, Solution) and library is judged.library:
        return judged.new_game()
    return Game(library)
