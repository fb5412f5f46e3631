"""Loads the steps, reads the features and runs the plan, telling the runner as it goes.

It is a process of its own, so that the code it judges can crash, hang or exit.
"""

import gc
import os
import pickle
import sys
import traceback
from collections.abc import Generator, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

import pytest

from roulette_bdd import binding
from roulette_bdd.failures import Place

from ..against.tracebacks import last_line
from ..model.problems import GATE, Problem, Unusable
from ..paths import TEAMS_PLUGIN
from ..reading.listing import listing
from ..reading.vocabulary import Vocabulary
from .channel import Channel
from .comparisons import Comparisons
from .events import Finished
from .extra_steps import load_extra_steps
from .fixtures import Fixtures
from .job import Job
from .measure import Meter
from .recorder import Recorder
from .redaction import Redactor
from .session import Session
from .suite import definitions, load_suite

_SUITE = "from pytest_bdd import scenarios\nfor path in {!a}:\n    scenarios(path)\n"


class Worker:
    """A pytest plugin that does one job."""

    known: Vocabulary
    has_run = False
    stop: Problem | None = None

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        job, copy = pickle.loads(sys.stdin.buffer.read())
        self.channel = Channel(job.timeout)
        self.meter = Meter(scratch, self.channel.end_with)
        self.session = Session(job, copy, self.meter.importing)
        self.job = self.session.job
        self.comparisons = Comparisons(Redactor(copy))
        self.recorder = Recorder(self.session, self.channel, self.meter)

    @contextmanager
    def loading(self) -> Iterator[None]:
        try:
            with self.channel.watched(), self.session.importing():
                yield
        except Unusable as unusable:
            self.channel.end_with(unusable.problem)

    def pytest_load_initial_conftests(self, early_config: pytest.Config) -> None:
        """A team's files come in when a conftest.py would, so that pytest calls their hooks."""
        with self.loading():
            load_suite(self.session, early_config)
        early_config.pluginmanager.register(Fixtures(self.session, self.recorder))
        if not self.job.extra_steps:
            return
        early_config.pluginmanager.register(self.comparisons)
        _leave_no_caches(self.scratch)
        with self.loading():  # the judged code goes first, so that it is what they import
            root = self.session.judged.root
        # They may import more of a solution.
        with self.loading(), self.meter.importing([root]) if self.job.solution else nullcontext():
            files = load_extra_steps(self.job.extra_steps, self.session.here, root, early_config)
        self.session.step_files = files
        self.channel.rewind_watchdog()

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_collection(self, session: pytest.Session) -> Generator[None, object, object]:
        self.channel.stop_watchdog()
        _leave_no_caches(self.scratch)
        session.config.pluginmanager.register(self.recorder)
        binding.compose_accents(session.config)
        self.known = Vocabulary(definitions(), self.session.shown)
        if self.job.only_list_steps:
            self.channel.end_with(Finished([], [], list(listing(self.known))))
        plan = self.session.make_plan(self.known)
        self.channel.send(plan)
        files = dict.fromkeys(case.feature.path for case in plan.to_run)
        paths = [
            str(self.session.copy.copy_of(file.parent.resolve() / file.name)) for file in files
        ]
        (self.scratch / "test_features.py").write_text(_SUITE.format(paths))
        return (yield)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            cause = f"the scenarios could not be run: {_last_error_line(report.longreprtext)}"
            self.stop = self.stop or Problem(GATE, None, cause)

    def pytest_internalerror(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        self._stop(excinfo.value)

    def pytest_keyboard_interrupt(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        self._stop(excinfo.value)

    @pytest.hookimpl(wrapper=True)
    def pytest_cmdline_main(self, config: pytest.Config) -> Generator[None, object, object]:
        """pytest has found its settings in the copy. From here on, it names the real folder."""
        config.invocation_params = replace(config.invocation_params, dir=self.session.started_in)
        try:
            return (yield)
        except BaseException as error:
            self._stop(error)
            return pytest.ExitCode.INTERNAL_ERROR

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_sessionfinish(self) -> Generator[None, None, None]:
        os.chdir(self.session.current_folder)  # pytest has just gone to the real one
        return (yield)

    def _stop(self, error: BaseException) -> None:
        """Keep the first cause for which pytest stops, with the likeliest line to edit."""
        place = last_line(error, self.session.step_files.__contains__)
        if place is None and self.recorder.is_running:
            case = self.recorder.running.case
            place = Place(str(case.feature.path), case.line)
        cause = f"pytest stops with {type(error).__name__}: {error}".removesuffix(": ")
        self.stop = self.stop or Problem(*(place or Place(GATE)), cause)

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> Generator[None, object, object]:
        if not session.testsfailed:  # or pytest could not collect, and stops by itself
            gc.freeze()  # what there is by now stays to the end, so the collector may skip it
            with self.loading():  # this late, so that its modules' names cannot confuse pytest
                self.channel.send(self.session.loaded())
            self.recorder.prepare(self.known, session.config)
            self.has_run = True
        try:
            return (yield)
        except BaseException as error:
            self._stop(error)
            raise
        finally:
            self.channel.rewind_watchdog()

    def finish(self, code: int) -> NoReturn:
        if not self.has_run:
            self.channel.end_with(self.stop or _unexplained(code))
        self.meter.save()
        self.channel.rewind_watchdog()
        finished = self.session.finished()
        problems = self.recorder.problems
        is_explained = problems or self.recorder.red_cases or not self.session.plan.to_run
        if self.stop or (code and not is_explained):
            problems.append(self.stop or _unexplained(code))
        self.channel.end_with(finished._replace(problems=(*finished.problems, *problems)))


def _unexplained(code: int) -> Problem:
    cause = f"a hook or a plugin fails the run: pytest ends with the exit code {code:d}"
    return Problem(GATE, None, f"{cause}; run it to see why")


def _last_error_line(traceback: str) -> str:
    lines = [line for line in traceback.splitlines() if line.startswith("E ")] or [traceback]
    return lines[-1].removeprefix("E ").strip()


def _leave_no_caches(scratch: Path) -> None:
    """From here on, what is imported may be the user's, in this process or in a child of it."""
    sys.dont_write_bytecode = True
    os.environ["PYTHONDONTWRITEBYTECODE"] = "1"
    os.environ.setdefault("HYPOTHESIS_STORAGE_DIRECTORY", str(scratch / "hypothesis"))


def _pytest_options(scratch: Path, job: Job, root: Path) -> list[str]:
    """A step sees the user's current folder as ``root``, where pytest reads and writes nothing."""
    options = [f"--rootdir={root}", "-c", str(scratch / "pytest.ini")]
    options += ["-o", f"cache_dir={scratch}"]
    options += ["--noconftest", "--confcutdir", str(scratch)]
    options += ["-p", "no:randomly"]  # the same features always run in the same order
    options += ["-p", f"no:{TEAMS_PLUGIN}"]  # a conftest.py may name it; Fixtures does its work
    options += ["-p", "no:roulette-failure-reports"]  # the gate's messages have the place already
    options += ["-p", "no:roulette-pending"]  # the gate judges that from the approval
    options += ["--import-mode=importlib", "-s", "-qq", "--tb=short"]
    options += ["-p", "no:faulthandler", "-p", "no:threadexception"]  # the gate does their work
    if not job.extra_steps:  # a team's steps may rely on any plugin that is installed
        options += ["--disable-plugin-autoload", "-p", "pytest_bdd.plugin"]
        options += ["-p", "no:warnings", "-p", "no:unraisableexception", "--tb=no"]
    return [*options, str(scratch / "test_features.py")]


def main(folder: str) -> NoReturn:
    scratch = Path(folder)
    gc.set_threshold(20_000)
    worker = Worker(scratch)
    for name in "pytest.ini", "test_features.py":
        (scratch / name).touch()
    worker.session.move_in()
    for name in "PYTEST_ADDOPTS", "PYTEST_PLUGINS", "PYTEST_DISABLE_PLUGIN_AUTOLOAD":
        os.environ.pop(name, None)
    options = _pytest_options(scratch, worker.job, Path.cwd())
    try:
        code = pytest.main(options, plugins=[worker])
    except BaseException:
        traceback.print_exc(file=worker.channel.log)
        raise
    worker.finish(code)
