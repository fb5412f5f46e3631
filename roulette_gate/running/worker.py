"""Loads the steps, reads the features and runs the plan, telling the runner as it goes.

It is a process of its own, so that the code it judges can crash, hang or exit.
"""

import gc
import pickle
import sys
import traceback
from collections.abc import Iterator
from contextlib import chdir, contextmanager, nullcontext
from functools import cached_property
from importlib import import_module
from pathlib import Path

import pytest

from ..implementation import Implementation
from ..modules import import_path
from ..plan import make_plan
from ..problems import GATE, Problem, Unusable
from ..reading.folder import read_folder
from ..reading.vocabulary import Vocabulary
from ..steps.machinery import binding
from ..table import table_of
from ..tracebacks import failed_import
from .events import Channel, Finished, Job, Loaded
from .extra_steps import load_extra_steps
from .measure import Meter
from .recorder import Recorder

_PLUGIN = "roulette_gate.steps.plugin"
_SUITE = "from pytest_bdd import scenarios\nfor path in {!a}:\n    scenarios(path)\n"


class Worker:
    """A pytest plugin that does one job."""

    known: Vocabulary
    has_run = False

    def __init__(self, scratch: Path) -> None:
        self.scratch, self.started_in = scratch, Path.cwd()
        self.job: Job = pickle.loads((scratch / "job").read_bytes())
        self.channel, self.meter = Channel(self.job.timeout), Meter(scratch)
        self.recorder = Recorder(self.channel, self.meter)

    @contextmanager
    def loading(self) -> Iterator[None]:
        try:
            with self.channel.watched():
                yield
        except Unusable as unusable:
            self.channel.end_with(unusable.problem)
        except BaseException as error:
            self.channel.end_with(failed_import(error, self.job.code, self.job.code).problem)

    @cached_property
    def judged(self) -> Implementation:
        """Loaded late, so that its modules' names cannot confuse pytest; but before a team's steps,
        so that it is what they import."""
        job = self.job
        with self.loading():
            with nullcontext() if job.solution else self.meter.importing(job.library):
                library = import_path("roulette", job.library)
            if not job.solution:
                return Implementation(job.library, library)
            from ..against.solution import Solution

            book = table_of(library.american_wheel())
            return Solution(job.solution, job.scope.chapter, book, self.meter.importing)

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self, session: pytest.Session) -> None:
        job, recorder, config = self.job, self.recorder, session.config
        sys.dont_write_bytecode = True  # from here on, what is imported may be the user's
        config.pluginmanager.register(recorder)
        if job.extra_steps:
            home = self.judged.home  # their steps may import more of a solution
            with self.loading(), self.meter.importing(home) if job.solution else nullcontext():
                recorder.own_files = load_extra_steps(job.extra_steps, self.started_in, config)
        with chdir(self.started_in):
            self.known = Vocabulary(binding.definitions())
            if job.only_list_steps:
                self.channel.end_with(Finished([], [], list(self.known.listing())))
            spec = read_folder(job.features, job.features_name, self.known)
            recorder.plan = make_plan(spec, job.scope)
        self.channel.send(recorder.plan)
        paths = dict.fromkeys(str(case.feature.path) for case in recorder.plan.to_run)
        (self.scratch / "test_features.py").write_text(_SUITE.format(list(paths)))

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self.channel.log.write(f"{report.longreprtext}\n")

    def pytest_internalerror(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        self.channel.log.write(f"{excinfo.exconly()}\n")

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        if not session.testsfailed:
            gc.freeze()  # what there is by now stays to the end, so the collector may skip it
            self.recorder.judged = self.judged
            self.channel.send(Loaded(self.judged.home, self.judged.found))
            self.recorder.run(self.known, session.items)
            self.has_run = True
            self.channel.rewind_watchdog()
        return True

    def finish(self, code: int) -> None:
        """A team's hook or a plugin may fail pytest's run as a whole."""
        if code and not self.recorder.is_red and self.recorder.plan.to_run:
            cause = f"no scenario failed, but pytest ends with the exit code {code:d}"
            self.channel.end_with(Problem(GATE, None, f"{cause}; run it to see why"))
        self.meter.save()
        self.channel.rewind_watchdog()
        files = [file for file in self.judged.files() if file not in self.recorder.own_files]
        self.channel.end_with(Finished(files, self.judged.table(), self.judged.notes()))


def main(scratch: Path) -> int:
    gc.set_threshold(20_000)
    for name in import_module(_PLUGIN).pytest_plugins:  # pytest would hide a fault in one
        import_module(name)
    worker = Worker(scratch)
    for name in "pytest.ini", "test_features.py":
        (scratch / name).touch()
    options = ["-c", scratch / "pytest.ini", "--rootdir", scratch, "--noconftest", "-p", _PLUGIN]
    options += ["--import-mode=importlib", "-s", "-qq", scratch / "test_features.py"]
    for unwanted in "faulthandler", "warnings", "unraisableexception", "threadexception":
        options += ["-p", f"no:{unwanted}"]
    if not worker.job.extra_steps:  # a team's steps may rely on any plugin that is installed
        options += ["--disable-plugin-autoload", "-p", "pytest_bdd.plugin", "--assert=plain"]
    try:
        code = pytest.main(list(map(str, options)), plugins=[worker])
    except BaseException:
        traceback.print_exc(file=worker.channel.log)
        raise
    if worker.has_run:
        worker.finish(code)
    return code


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv.pop())))
