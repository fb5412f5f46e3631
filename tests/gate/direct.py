"""A quick stand-in for the worker: it calls the steps itself, without pytest or coverage.

The command line, the reading, the judging and the reports are the gate's own. test_faults.py shows
that the real worker agrees with it. Run this file to rewrite the list of what is catalogued.
"""

import gc
import inspect
import os
import pickle
import posix
import signal
import sys
import warnings
from contextlib import nullcontext
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

from coverage import Coverage

import roulette
from roulette_gate import paths
from roulette_gate.against.solution import Solution
from roulette_gate.implementation import Implementation
from roulette_gate.modules import import_path
from roulette_gate.plan import make_plan
from roulette_gate.problems import Unusable
from roulette_gate.reading.folder import read_folder
from roulette_gate.reading.vocabulary import Vocabulary
from roulette_gate.results import Result, Status
from roulette_gate.running.events import CaseEnded, Finished, Loaded
from roulette_gate.steps import plugin
from roulette_gate.steps.machinery import binding
from roulette_gate.table import table_of

CATALOGUED = Path(__file__).with_name("catalogued.txt")
"""The requirements and cases that these tests know. Later ones are left to `make gate`."""
_KNOWN = set(CATALOGUED.read_text("utf-8").splitlines())
REQUIREMENTS = {line.removeprefix("@req:") for line in _KNOWN if line.startswith("@req:")}

_REAL_LIBRARY = paths.LIBRARY
_BOOK = table_of(roulette.american_wheel())
_parameters = cache(lambda function: inspect.signature(function).parameters)


@cache
def vocabulary():
    for name in plugin.pytest_plugins:
        import_module(name)
    return Vocabulary(binding.definitions())


@cache
def own_specification():
    return read_folder(paths.OWN_FEATURES, Path("features"), vocabulary())


def catalogued(cases):
    return [case for case in cases if case.name in _KNOWN]


def events_of(job, _scratch, every_case=False):
    """Stands for runner.events_of."""
    assert not job.extra_steps, "a team's steps need the real worker"
    is_own = job.features == paths.OWN_FEATURES
    spec = (
        own_specification()
        if is_own
        else read_folder(job.features, job.features_name, vocabulary())
    )
    plan = make_plan(spec, job.scope)
    if is_own and not every_case:
        known = catalogued(plan.to_run)
        newcomer = Result(Status.INAPPLICABLE, "it is not catalogued")
        plan.left_out |= dict.fromkeys(set(plan.to_run) - set(known), newcomer)
        plan.to_run = known
    yield plan
    is_plain = not job.solution and job.library == _REAL_LIBRARY
    yield from _run(job, plan) if is_plain else _in_a_child(lambda: list(_run(job, plan)))


def _run(job, plan):
    try:
        if job.solution:
            judged = Solution(job.solution, job.scope.chapter, _BOOK, lambda home: nullcontext())
        elif job.library == _REAL_LIBRARY:
            judged = Implementation(job.library, roulette)
        else:
            judged = Implementation(job.library, import_path("faulty", job.library))
        yield Loaded(judged.home, judged.found)
        for index, case in enumerate(plan.to_run):
            yield CaseEnded(index, _result(case, judged), 0.0)
        yield Finished([], judged.table(), judged.notes())
    except Unusable as unusable:
        yield unusable.problem


def _definition_of(step):
    [definition] = vocabulary().for_step(step.text, step.kind)
    return definition


def _result(case, judged):
    game = judged.new_game()
    definitions = list(map(_definition_of, case.steps))
    only_reads = [known.step_func.__name__ for known in definitions] == ["american_wheel", "pays"]
    for index, (step, definition) in enumerate(zip(case.steps, definitions, strict=True)):
        offered = definition.parser.parse_arguments(step.text)
        offered |= {"game": game, "datatable": [row.cells for row in step.table]}
        wanted = _parameters(definition.step_func)
        try:
            if only_reads and not index:
                game.use(_wheel_read_once(judged))
            else:
                definition.step_func(**{name: offered[name] for name in offered if name in wanted})
        except BaseException as error:
            return judged.failed(error, case, index)
    return judged.passed()


class _Bin(list):
    def __init__(self, bin):
        super().__init__(SimpleNamespace(name=held.name, odds=held.odds) for held in bin)
        self.label = bin.label


@lru_cache(maxsize=1)
def _wheel_read_once(judged):
    """Most rows only look one bet up, and to build a wheel for each would be half of the time."""
    return SimpleNamespace(bins=list(map(_Bin, judged.library.american_wheel().bins)))


def _in_a_child(work):
    """Keep what judged code does to its process out of this one."""
    reader, writer = os.pipe()
    with warnings.catch_warnings(action="ignore"):  # of threads, which the child does not use
        child = os.fork()
    if not child:
        meter = Coverage.current()
        try:
            signal.alarm(120)  # only the real worker can report a hang
            gc.disable()  # it would copy all of the parent's memory
            warnings.simplefilter("ignore")
            sys.dont_write_bytecode = True
            with open(os.devnull) as sys.stdin, open(writer, "wb") as pipe:
                pickle.dump(work(), pipe)
        finally:
            if meter:
                meter.save()
            posix._exit(0)
    os.close(writer)
    with open(reader, "rb") as pipe:
        events = pickle.load(pipe)
    os.waitpid(child, 0)
    return events


if __name__ == "__main__":
    spec = own_specification()
    lines = [f"@req:{id}" for id in spec.requirements] + [case.name for case in spec.cases]
    CATALOGUED.write_text("".join(f"{line}\n" for line in lines), "utf-8")
