"""Loads the steps, reads the features and runs the plan, telling the runner as it goes.

It is a process of its own, so that the code it judges can crash, hang or exit.
"""

import gc
import os
import pickle
import sys
import traceback
from collections.abc import Generator, Iterator
from contextlib import chdir, contextmanager, nullcontext
from importlib import import_module
from pathlib import Path

import pytest

from ..paths import PLUGIN
from ..problems import GATE, Problem, Unusable
from ..reading.vocabulary import Vocabulary
from ..steps.machinery import binding
from ..tracebacks import describe, failed_import, last_line
from .channel import Channel
from .events import Finished
from .extra_steps import load_extra_steps
from .fixtures import Fixtures
from .job import Job
from .measure import Meter
from .recorder import Recorder
from .session import Session

_SUITE = "from pytest_bdd import scenarios\nfor path in {!a}:\n    scenarios(path)\n"


class Worker:
    """A pytest plugin that does one job."""

    known: Vocabulary
    has_run = False

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.started_in = Path.cwd()
        self.job: Job = pickle.loads((scratch / "job").read_bytes())
        self.channel = Channel(self.job.timeout)
        self.meter = Meter(scratch, self.channel.end_with)
        self.session = Session(self.job, scratch, self.meter.importing)
        self.recorder = Recorder(self.session, self.channel, self.meter)

    @contextmanager
    def loading(self) -> Iterator[None]:
        try:
            _ = self.session.importer  # copying a folder is not held to --timeout
            with self.channel.watched():
                yield
        except Unusable as unusable:
            self.channel.end_with(unusable.problem)
        except BaseException as error:
            self.channel.end_with(failed_import(error, self.job.code, self.job.code).problem)

    def pytest_load_initial_conftests(self, early_config: pytest.Config) -> None:
        """A team's files come in when a conftest.py would, so that pytest calls their hooks."""
        early_config.pluginmanager.register(Fixtures(self.session, self.recorder))
        if not self.job.extra_steps:
            return
        _leave_no_caches(self.scratch)
        with self.loading():  # the judged code goes first, so that it is what they import
            home = self.session.judged.home
        # They may import more of a solution.
        with self.loading(), self.meter.importing(home) if self.job.solution else nullcontext():
            files = load_extra_steps(self.job.extra_steps, self.started_in, home, early_config)
        self.session.step_files = files
        self.channel.rewind_watchdog()

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_collection(self, session: pytest.Session) -> Generator[None, object, object]:
        self.channel.stop_watchdog()
        _leave_no_caches(self.scratch)
        session.config.pluginmanager.register(self.recorder)
        with chdir(self.started_in):
            binding.compose_accents()
            self.known = Vocabulary(binding.definitions())
            if self.job.only_list_steps:
                self.channel.end_with(Finished([], [], list(self.known.listing())))
            plan = self.session.make_plan(self.known)
        self.channel.send(plan)
        paths = dict.fromkeys(str(case.feature.path) for case in plan.to_run)
        (self.scratch / "test_features.py").write_text(_SUITE.format(list(paths)))
        return (yield)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self.channel.log.write(f"{report.longreprtext}\n")

    def pytest_internalerror(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        self._blame_a_teams_hook(excinfo.value)
        self.channel.log.write(f"{excinfo.exconly()}\n")

    def pytest_keyboard_interrupt(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        self._blame_a_teams_hook(excinfo.value)

    @pytest.hookimpl(wrapper=True)
    def pytest_cmdline_main(self) -> Generator[None, object, object]:
        try:
            return (yield)
        except BaseException as error:
            self._blame_a_teams_hook(error)
            raise

    def _blame_a_teams_hook(self, error: BaseException) -> None:
        if place := last_line(error, self.session.step_files.__contains__):
            self.channel.end_with(Problem(*place, f"pytest stops: {describe(error, 'a hook')}"))

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> Generator[None, object, object]:
        if not session.testsfailed:  # or pytest could not collect, and stops by itself
            gc.freeze()  # what there is by now stays to the end, so the collector may skip it
            with self.loading():  # this late, so that its modules' names cannot confuse pytest
                self.channel.send(self.session.loaded())
            self.recorder.prepare(self.known)
            self.has_run = True
        try:
            return (yield)
        finally:
            self.channel.rewind_watchdog()

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_sessionfinish(self) -> Generator[None, None, None]:
        """pytest has gone back to the user's folder, and the solution is to be called again."""
        if self.has_run and (importer := self.session.importer):
            os.chdir(importer.mirror.copy_of(importer.home))
        yield

    def finish(self, code: int) -> None:
        objection = None
        if code and not self.recorder.has_failed_report and self.session.plan.to_run:
            cause = f"no scenario failed, but pytest ends with the exit code {code:d}"
            objection = Problem(GATE, None, f"{cause}; run it to see why")
        self.meter.save()
        self.channel.rewind_watchdog()
        self.channel.end_with(self.session.finished()._replace(objection=objection))


def _leave_no_caches(scratch: Path) -> None:
    """From here on, what is imported may be the user's, in this process or in a child of it."""
    sys.dont_write_bytecode = True
    os.environ["PYTHONDONTWRITEBYTECODE"] = "1"
    os.environ.setdefault("HYPOTHESIS_STORAGE_DIRECTORY", str(scratch / "hypothesis"))


def _pytest_options(scratch: Path, job: Job) -> list[str]:
    """A step sees the current folder as pytest's root, where pytest reads and writes nothing."""
    options = ["--rootdir=.", "-c", str(scratch / "pytest.ini"), "-o", f"cache_dir={scratch}"]
    options += ["--noconftest", "--confcutdir", str(scratch)]
    options += ["-p", PLUGIN, "--import-mode=importlib", "-s", "-qq"]
    options += ["-p", "no:faulthandler", "-p", "no:threadexception"]  # the gate does their work
    if not job.extra_steps:  # a team's steps may rely on any plugin that is installed
        options += ["--disable-plugin-autoload", "-p", "pytest_bdd.plugin", "--assert=plain"]
        options += ["-p", "no:warnings", "-p", "no:unraisableexception"]
    return [*options, str(scratch / "test_features.py")]


def main(scratch: Path) -> int:
    gc.set_threshold(20_000)
    for name in import_module(PLUGIN).pytest_plugins:  # pytest would hide a fault in one
        import_module(name)
    worker = Worker(scratch)
    for name in "pytest.ini", "test_features.py":
        (scratch / name).touch()
    try:
        code = pytest.main(_pytest_options(scratch, worker.job), plugins=[worker])
    except BaseException:
        traceback.print_exc(file=worker.channel.log)
        raise
    if worker.has_run:
        worker.finish(code)
    return code


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv.pop())))
