"""Loads the steps, reads the features and runs the plan, telling the runner as it goes.

It is a process of its own, so that the code it judges can crash, hang or exit.
"""

import gc
import pickle
import sys
import traceback
from collections.abc import Iterator
from contextlib import chdir, contextmanager, nullcontext
from importlib import import_module
from pathlib import Path

import pytest

from ..problems import GATE, Problem, Unusable
from ..reading.vocabulary import Vocabulary
from ..steps.machinery import binding
from ..tracebacks import failed_import
from .channel import Channel
from .events import Finished
from .extra_steps import load_extra_steps
from .job import Job
from .measure import Meter
from .recorder import Recorder
from .session import Session

_PLUGIN = "roulette_gate.steps.plugin"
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
        self.meter = Meter(scratch)
        self.session = Session(self.job, self.meter.importing)
        self.recorder = Recorder(self.session, self.channel, self.meter)

    @contextmanager
    def loading(self) -> Iterator[None]:
        try:
            with self.channel.watched():
                yield
        except Unusable as unusable:
            self.channel.end_with(unusable.problem)
        except BaseException as error:
            self.channel.end_with(failed_import(error, self.job.code, self.job.code).problem)

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self, session: pytest.Session) -> None:
        sys.dont_write_bytecode = True  # from here on, what is imported may be the user's
        session.config.pluginmanager.register(self.recorder)
        if self.job.extra_steps:
            self._load_extra_steps(session.config)
        with chdir(self.started_in):
            binding.compose_accents()
            self.known = Vocabulary(binding.definitions())
            if self.job.only_list_steps:
                self.channel.end_with(Finished([], [], list(self.known.listing())))
            plan = self.session.make_plan(self.known)
        self.channel.send(plan)
        paths = dict.fromkeys(str(case.feature.path) for case in plan.to_run)
        (self.scratch / "test_features.py").write_text(_SUITE.format(list(paths)))

    def _load_extra_steps(self, config: pytest.Config) -> None:
        """The judged code is loaded first, so that it is what they import."""
        with self.loading():
            home = self.session.judged.home
        # They may import more of a solution.
        with self.loading(), self.meter.importing(home) if self.job.solution else nullcontext():
            self.session.step_files = load_extra_steps(
                self.job.extra_steps, self.started_in, config
            )

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self.channel.log.write(f"{report.longreprtext}\n")

    def pytest_internalerror(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        self.channel.log.write(f"{excinfo.exconly()}\n")

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        if not session.testsfailed:
            gc.freeze()  # what there is by now stays to the end, so the collector may skip it
            with self.loading():  # this late, so that its modules' names cannot confuse pytest
                self.channel.send(self.session.loaded())
            self.recorder.run(self.known, session.items)
            self.has_run = True
            self.channel.rewind_watchdog()
        return True

    def finish(self, code: int) -> None:
        """A team's hook or a plugin may fail pytest's run as a whole."""
        if code and not self.recorder.is_red and self.session.plan.to_run:
            cause = f"no scenario failed, but pytest ends with the exit code {code:d}"
            self.channel.end_with(Problem(GATE, None, f"{cause}; run it to see why"))
        self.meter.save()
        self.channel.rewind_watchdog()
        self.channel.end_with(self.session.finished())


def _pytest_options(scratch: Path, job: Job) -> list[str]:
    options = ["-c", str(scratch / "pytest.ini"), "--rootdir", str(scratch), "--noconftest"]
    options += ["-p", _PLUGIN, "--import-mode=importlib", "-s", "-qq"]
    for unwanted in "faulthandler", "warnings", "unraisableexception", "threadexception":
        options += ["-p", f"no:{unwanted}"]
    if not job.extra_steps:  # a team's steps may rely on any plugin that is installed
        options += ["--disable-plugin-autoload", "-p", "pytest_bdd.plugin", "--assert=plain"]
    return [*options, str(scratch / "test_features.py")]


def main(scratch: Path) -> int:
    gc.set_threshold(20_000)
    for name in import_module(_PLUGIN).pytest_plugins:  # pytest would hide a fault in one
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
