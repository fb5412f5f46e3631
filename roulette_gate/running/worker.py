"""Loads the steps, reads the features and runs the plan, telling the runner as it goes.

It is a process of its own, so that the code it judges can crash, hang or exit.
"""

import gc
import pickle
import sys
import traceback
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import NoReturn

import pytest

from ..implementation import Implementation
from ..modules import import_path
from ..plan import Plan, make_plan
from ..problems import Unusable
from ..reading.folder import read_folder
from ..reading.vocabulary import Vocabulary
from ..steps.machinery import binding
from ..tracebacks import failed_import
from .events import Channel, Finished, GaveUp, Job, Listed, Loaded, Planned
from .extra_steps import load_extra_steps
from .measure import Meter, context_names
from .recorder import Recorder

_SUITE = "from pytest_bdd import scenarios\nfor path in {!a}:\n    scenarios(path)\n"


class Worker:
    """A pytest plugin that does one job."""

    plan: Plan
    recorder: Recorder

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.job: Job = pickle.loads((scratch / "job").read_bytes())
        self.channel = Channel(self.job.timeout)
        self.meter = Meter(scratch)

    def give_up(self, unusable: Unusable) -> NoReturn:
        self.channel.end_with(GaveUp(unusable.problem))

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self, session: pytest.Session) -> None:
        job = self.job
        sys.dont_write_bytecode = True  # from here on, what is imported may be the user's
        try:
            self.library = self.load(job.library, lambda: self.load_library(session.config))
        except Unusable as unusable:
            self.give_up(unusable)
        known = Vocabulary(binding.definitions())
        if job.only_list_steps:
            self.channel.end_with(Listed(list(known.listing())))
        self.plan = make_plan(read_folder(job.features, job.features_name, known), job.scope)
        contexts = context_names(self.plan.to_run)
        self.channel.send(Planned(self.plan, contexts))
        self.recorder = Recorder(self.plan, contexts, self.channel, self.meter, job.extra_steps)
        session.config.pluginmanager.register(self.recorder)
        paths = [str(feature.path) for feature in self.recorder.features]
        (self.scratch / "test_features.py").write_text(_SUITE.format(paths))

    def load_library(self, config: pytest.Config) -> Implementation:
        """A team's steps may import the library, so their import is measured with its own."""
        job = self.job
        with nullcontext() if job.solution else self.meter.importing(job.library):
            library = Implementation(job.library, import_path("roulette", job.library))
            load_extra_steps(job.extra_steps, config)
        return library

    def load(self, code: Path, importer: Callable[[], Implementation]) -> Implementation:
        try:
            with self.channel.watched():
                return importer()
        except Unusable:
            raise
        except BaseException as error:
            raise Unusable(*failed_import(error, code, code)) from None

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self.channel.log.write(f"{report.longreprtext}\n")

    def pytest_internalerror(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        self.channel.log.write(f"{excinfo.exconly()}\n")

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        """A solution is loaded last, so that the names of its modules cannot confuse pytest."""
        if not session.testsfailed:
            gc.freeze()  # what there is by now stays to the end, so the collector may skip it
            self.run(session.items)
        return True

    def run(self, items: list[pytest.Item]) -> None:
        job, judged = self.job, self.library
        try:
            if job.solution:
                from ..against.solution import load_solution

                judged = self.load(
                    job.solution,
                    lambda: load_solution(
                        job.code, self.plan, judged, self.scratch, self.meter.importing
                    ),
                )
            self.channel.send(Loaded(judged.home, judged.found))
            self.recorder.run(items, judged)
        except Unusable as unusable:
            self.give_up(unusable)
        self.meter.save()
        with self.channel.watched():
            table = judged.table()
        self.channel.end_with(Finished(judged.files(), table, judged.notes()))


def main(scratch: Path) -> int:
    gc.set_threshold(20_000)
    worker = Worker(scratch)
    for name in "pytest.ini", "test_features.py":
        (scratch / name).touch()
    options = ["-c", scratch / "pytest.ini", "--rootdir", scratch, "--noconftest"]
    options += ["--import-mode=importlib", "-s", "-qq", scratch / "test_features.py"]
    options += [] if worker.job.extra_steps else ["--assert=plain"]
    for unwanted in "cacheprovider", "faulthandler", "warnings", "unraisableexception":
        options += ["-p", f"no:{unwanted}"]
    options += ["-p", "pytest_bdd.plugin", "-p", "roulette_gate.steps.plugin"]
    try:
        return pytest.main(list(map(str, options)), plugins=[worker])
    except BaseException:
        traceback.print_exc(file=worker.channel.log)
        raise


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv.pop())))
