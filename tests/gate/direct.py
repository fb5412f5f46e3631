"""A quick stand-in for pytest in the worker: it calls the steps itself, and measures no coverage.

All else is the gate's own. test_planted_faults.py shows that the real worker agrees with it. Run
this file to rewrite the list of what is catalogued.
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
from functools import cache
from itertools import zip_longest
from pathlib import Path

from coverage import Coverage

import roulette_gate.against.solution  # noqa: F401 (once here, and not in each child)
from roulette_gate import paths
from roulette_gate.model.problems import Unusable
from roulette_gate.model.results import Result, Status
from roulette_gate.reading import built_in
from roulette_gate.reading.folder import parse_folder
from roulette_gate.reading.text import check_text
from roulette_gate.reading.vocabulary import Vocabulary
from roulette_gate.running.case_run import CaseRun
from roulette_gate.running.session import Session

CATALOGUED = Path(__file__).with_name("catalogued.txt")
"""The requirements and cases that these tests know. Later ones are left to `make gate`."""
_KNOWN = set(CATALOGUED.read_text("utf-8").splitlines())
REQUIREMENTS = {line.removeprefix("@req:") for line in _KNOWN if line.startswith("@req:")}

_REAL_LIBRARY = paths.LIBRARY
_parameters = cache(lambda function: inspect.signature(function).parameters)


@cache
def vocabulary():
    return Vocabulary(built_in.definitions())


def read_folder(folder, name, known):
    spec = parse_folder(folder, name)
    check_text(spec, known, {})
    return spec


@cache
def own_specification():
    return read_folder(paths.OWN_FEATURES, Path("features"), vocabulary())


def _entry(case):
    """A new feature may have a namesake of a scenario."""
    return f"{case.feature.title}: {case.name}"


def catalogued(cases):
    return [case for case in cases if _entry(case) in _KNOWN]


def room_for_additions():
    """A bound on the page's size is for what the project ships. What is added may take more."""
    spec = own_specification()
    cases = len(spec.cases) - len(catalogued(spec.cases))
    return 3_000 * (cases + len(spec.requirements) - len(REQUIREMENTS))


def sample(cases, about):
    """Keep every case of the requirements in ``about``, and the first of each other one."""
    firsts = {claim: case for case in reversed(cases) for claim in case.claims}
    return [case for case in cases if case.claims & about or case in firsts.values()]


def events_of(job, make_copy, scratch, about=None):
    """Stands for process.events_of. ``about`` holds the requirements that a fault is about."""
    assert not job.step_files, "a team's steps or suite need the real worker"
    session = Session(job, make_copy(), lambda _folders: nullcontext())
    if job.features == paths.OWN_FEATURES:
        session.spec = own_specification()
    else:
        check_text(session.spec, vocabulary(), {})
    plan = session.make_plan()
    if job.features == paths.OWN_FEATURES:
        known = catalogued(plan.to_run)
        known = known if about is None else sample(known, about)
        left_out = Result(Status.INAPPLICABLE, "this test leaves it out")
        plan.left_out |= dict.fromkeys(set(plan.to_run) - set(known), left_out)
        plan.to_run = known
    yield plan
    is_plain = not job.solution and job.library == _REAL_LIBRARY
    yield from _run(session) if is_plain else _in_a_child(lambda: _run_afresh(session))


def _run_afresh(session):
    session.move_in()
    if session.job.library != _REAL_LIBRARY:
        for name in [name for name in sys.modules if name.startswith("roulette.")]:
            del sys.modules[name]
    return list(_run(session))


def _run(session):
    try:
        with session.importing():
            loaded = session.loaded()
        yield loaded
        for number in range(len(session.plan.to_run)):
            running = CaseRun(number, session)
            running.game = session.judged.new_game()
            try:
                _call_steps(running)
            except BaseException as error:
                running.fail_step(error)
            yield running.end()
        yield session.finished()._replace(files=[])
    except Unusable as unusable:
        yield unusable.problem


def _call_steps(running):
    steps = running.case.steps
    for step, following in zip_longest(steps, steps[1:]):
        [definition] = vocabulary().for_step(step.text, step.kind)
        running.begin_step(step.text)
        running.game.next_action = following and following.kind != "then" and following.text
        offered = definition.parser.parse_arguments(step.text)
        offered |= {"game": running.game, "datatable": [row.cells for row in step.table]}
        wanted = _parameters(definition.step_func)
        definition.step_func(**{name: offered[name] for name in offered if name in wanted})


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
    lines = [f"@req:{id}" for id in spec.requirements] + list(map(_entry, spec.cases))
    CATALOGUED.write_text("".join(f"{line}\n" for line in lines), "utf-8")
