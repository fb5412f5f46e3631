"""A pytest plugin for a project with a suite of its own: its pytest runs, and the gate listens.

pytest is given the folder that holds the modules which bind the features, and opens no others. It
finds the settings, the conftest.py files and the plugins by itself.
"""

import os
import sys
from collections.abc import Generator
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from typing import NoReturn

import pytest

from roulette_bdd import binding

from ..against.elsewhere import refuse_an_earlier_built_in
from ..against.importing import Importer
from ..against.modules import children_path, set_children_path
from ..against.moving_in import with_advice
from ..against.sources import Source
from ..against.tracebacks import describe, is_users_code, last_line
from ..model.problems import GATE, Problem, some_of
from ..paths import TEAMS_PLUGIN, is_in_suite
from ..reading.text import check_text
from ..reading.vocabulary import Vocabulary
from ..surroundings.suite import Suite
from .channel import Channel
from .events import StartAgain
from .extra_steps import load_extra_steps
from .loading import leave_no_caches, loading
from .matching import Collected, require_one_test_each
from .measure import Meter
from .session import Session
from .switched_off import SWITCHED_OFF
from .visible_steps import VisibleSteps

_GATES_WARNING = "ignore:Module already imported so cannot be rewritten; pytest_bdd"


class ProjectSuite:
    _visible: VisibleSteps

    def __init__(
        self, suite: Suite, session: Session, channel: Channel, meter: Meter, scratch: Path
    ) -> None:
        self._suite = suite
        self._session = session
        self._channel = channel
        self._meter = meter
        self._scratch = scratch
        self._modules = set(suite.modules)
        self._folders = {folder for module in suite.modules for folder in module.parents}
        self._start = os.path.commonpath([module.parent for module in suite.modules])
        self._roots = list(map(session.copy.copy_of, session.copy.projects))
        self._switched_off: dict[str, object] = {}
        self._until_collected = ExitStack()
        self._code_files: set[str] = set()
        self._skipped: list[str] = []

    def prepare(self) -> list[str]:
        """Return pytest's arguments."""
        job = self._session.job
        leave_no_caches(self._scratch)
        set_children_path([*children_path(), *map(str, self._roots)])
        if job.solution or job.runs_a_clones_suite:  # whichever file imports it first
            folders = Importer(job.solution).folders if job.solution else [job.code]
            self._until_collected.enter_context(self._meter.importing(folders))
        else:
            self._load_the_code()
        return ["-W", _GATES_WARNING, self._start]

    @pytest.hookimpl(wrapper=True)
    def pytest_cmdline_parse(self) -> Generator[None, object, object]:
        self._channel.rewind_watchdog()
        try:
            with binding.refusing_to_bind_scenarios():
                return (yield)
        except BaseException as error:
            self._refuse(error)

    def pytest_plugin_registered(self, plugin_name: str) -> None:
        """The code is imported just when the team's plugin would import it."""
        if plugin_name == TEAMS_PLUGIN:
            self._load_the_code()

    def _load_the_code(self) -> None:
        session = self._session
        if self._code_files:
            return
        with loading(session, self._channel):
            if session.job.solution:
                refuse_an_earlier_built_in(session.job.solution)
            files = session.judged.files()
        self._code_files = {file for file in files if not Source(Path(file)).is_for_pytest}
        self._channel.rewind_watchdog()

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_load_initial_conftests(
        self, early_config: pytest.Config
    ) -> Generator[None, None, None]:
        """No conftest.py has added an option yet, so none of a team's is taken for a plugin's."""
        plugins = early_config.pluginmanager
        plugins.set_blocked("faulthandler")  # the gate does its work
        pytest_bdd = import_module("pytest_bdd.plugin")
        if not plugins.is_registered(pytest_bdd):
            plugins.register(pytest_bdd)
        given = vars(early_config.known_args_namespace)
        self._switched_off = {name: off for name, off in SWITCHED_OFF.items() if name in given}
        given.update(self._switched_off)
        self._session.put_the_copy_first()
        yield
        if self._suite.unloaded_steps:
            self._load_the_code()
            with loading(self._session, self._channel):
                files = list(self._suite.unloaded_steps)
                load_extra_steps(files, self._session.here, self._session.judged.root, early_config)
            self._channel.rewind_watchdog()
        self._note_step_files(early_config)

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_cmdline_main(self, config: pytest.Config) -> Generator[None, object, object]:
        vars(config.option).update(self._switched_off)
        config.args[:] = [self._start] if self._session.spec.cases else []
        return (yield)

    @pytest.hookimpl(tryfirst=True)
    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        if collection_path in self._folders:
            return None  # the project's settings decide
        return collection_path not in self._modules

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.skipped:
            self._skipped.append(report.nodeid)

    def pytest_exception_interact(self, call: pytest.CallInfo[object]) -> None:
        if call.when == "collect" and call.excinfo:
            self._refuse(call.excinfo.value)

    def _refuse(self, error: BaseException) -> NoReturn:
        """pytest wraps the error of an import in one of its own."""
        cause: BaseException | None = error
        while cause is not None:
            if place := last_line(cause, self._is_the_projects):
                message = with_advice(f"on import, {describe(cause)}", cause, self._session.copy)
                self._channel.end_with(Problem(*place, message))
            cause = cause.__cause__
        _usage, _, complaint = str(error).rpartition(": error: ")
        message = " ".join(complaint.split()) or type(error).__name__
        self._channel.end_with(Problem(GATE, None, f"the project's pytest stops: {message}"))

    def _is_the_projects(self, file: str) -> bool:
        if is_in_suite(file):
            return self._session.job.runs_a_clones_suite
        return any(is_users_code(file, root) for root in self._roots)

    def _note_step_files(self, config: pytest.Config) -> None:
        roots = tuple(map(str, self._roots))
        likely = (file for file in _loaded_files(config) if file.startswith(roots))
        own = (file for file in likely if self._is_the_projects(file) and not is_in_suite(file))
        self._session.step_files = set(own) - self._code_files

    def vocabulary(self, collected: Collected) -> Vocabulary:
        """Return every step that one of the tests can use."""
        config = collected.session.config
        self._start_again_if_it_binds_none(collected.tests)
        self._start_again_with_unloaded_steps(config)
        self._load_the_code()
        self._until_collected.close()
        self._note_step_files(config)
        self._visible = VisibleSteps(collected, self._session.shown)
        return self._visible.in_all

    def _start_again_if_it_binds_none(self, tests: list[pytest.Item]) -> None:
        """The modules were for other features. One that pytest skipped may be for these."""
        session = self._session
        features = {session.original_of(feature.path) for feature in session.spec.features}
        bound = set(filter(None, map(binding.feature_file_of, tests)))
        binds_none = features.isdisjoint(map(session.original_of, bound))
        if binds_none and session.spec.cases and not self._skipped:
            self._channel.end_with(StartAgain(None))

    def _start_again_with_unloaded_steps(self, config: pytest.Config) -> None:
        """By now it is too late to load them, and before now pytest might have done so too."""
        session = self._session
        if self._suite.unloaded_steps or not session.job.extra_steps:
            return
        loaded = set(map(os.path.realpath, _loaded_files(config)))
        if unloaded := [file for file in session.job.extra_steps if str(file) not in loaded]:
            suite = self._suite._replace(unloaded_steps=tuple(unloaded))
            self._channel.end_with(StartAgain(suite.moved(session.copy.original_of)))

    def check(self, collected: Collected, known: Vocabulary) -> None:
        """Add to the specification what keeps a case from running."""
        spec = self._session.spec
        self._visible.require_the_plugin(spec.cases)
        check_text(spec, known, self._visible.by_case)
        remedy = "a project with a suite must bind every feature"
        if self._skipped:
            remedy = f"pytest skips {some_of(self._skipped)}"
        require_one_test_each(collected.by_case, self._session.shown, remedy)


def _loaded_files(config: pytest.Config) -> set[str]:
    """Only the last conftest.py stays among the modules, but each is a plugin."""
    modules = [*sys.modules.values(), *config.pluginmanager.get_plugins()]
    return {str(getattr(module, "__file__", "")) for module in modules}
