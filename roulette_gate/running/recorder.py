"""A pytest plugin that keeps pytest to the planned cases, and reports how each really ended.

Each exception is recorded as it passes, so no mark, option or hook can soften it. It then goes on
to pytest, whose plugins hear of it as they always do.
"""

import sys
import threading
import time
import warnings
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from traceback import walk_tb
from typing import Any, NoReturn

import pytest

from roulette_bdd.binding import patch_for_the_run
from roulette_bdd.failures import Failure, Kind, Place
from roulette_bdd.game import Game

from ..against.tracebacks import describe, failed_import, last_line, origin
from ..model.problems import GATE, Category, Problem, Unusable
from ..model.results import Result
from ..paths import LIBRARY
from ..reading.vocabulary import place_of_function
from .bdd_internals import watch_returns
from .case_run import IN_THE_TEST, ROUND_THE_TEST, CaseRun, without_origins
from .channel import Channel
from .matching import TestsByCase
from .measure import Meter
from .session import Session

_GRACE_SECONDS = 2.0
"""How long a case waits for the threads that it started, at most half of --timeout."""
_PYTEST_BDDS_OWN = ("pytestbdd_", "_pytest_bdd")
_MARKED_XFAIL = "its test is marked xfail, so pytest would not mind a failure; remove the mark"


class Recorder:
    running: CaseRun

    def __init__(self, session: Session, channel: Channel, meter: Meter) -> None:
        self.problems: list[Problem] = []
        """The problems that belong to the run, and to no one case."""
        self.red_cases = 0
        self.is_running = False
        self._session = session
        self._channel = channel
        self._meter = meter
        self._traces_all = session.job.has_teams_steps
        """Whether the meter stays on between steps, where a team's hooks may run the code."""
        self._to_run: dict[pytest.Item, int] = {}
        """The test of each case that is yet to run, with the number of that case."""
        self._is_in_step = False
        self._has_raised = False
        """Whether this phase of the test, its set-up, call or teardown, ended in an exception."""
        self._failed_reports = 0
        self._earlier_threads: set[threading.Thread] = set()
        self._traced_set_ups: set[tuple[str, str]] = set()

    def refuse(self, cause: str) -> NoReturn:
        self._channel.end_with(Problem(GATE, None, cause))

    def keep_to_the_plan(self, tests: TestsByCase, items: list[pytest.Item]) -> None:
        """Drop from ``items`` all but the test of each case that is to be run."""
        for number, case in enumerate(self._session.plan.to_run):
            self._to_run |= dict.fromkeys(tests[case][:1], number)
        items[:] = [item for item in items if item in self._to_run]

    def prepare(self, config: pytest.Config) -> None:
        watch_returns(self._fail_on_false, config)
        patch_for_the_run(config).setattr(threading, "excepthook", self._record_threads_error)

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, object, object]:
        if item not in self._to_run:
            cause = "a hook or a plugin adds tests, or repeats them"
            self.refuse(f"{cause}, and the gate runs each scenario once; remove it")
        self.running = CaseRun(self._to_run.pop(item), self._session)
        self._earlier_threads = set(threading.enumerate())
        self._failed_reports = 0
        problems_before = len(self.problems)
        self.is_running = True
        with self._channel.watched():
            try:
                is_handled = yield
            except BaseException:  # pytest stops; a failure that led to that still counts
                if self.running.has_failed:
                    self._end_case()
                raise
            self._wait_for_threads()
            result = self._end_case()
        self._correct_pytests_count(item.session, result, len(self.problems) - problems_before)
        return is_handled

    def _wait_for_threads(self) -> None:
        self._channel.rewind_watchdog()
        deadline = time.monotonic() + min(_GRACE_SECONDS, self._channel.timeout / 2)
        for thread in set(threading.enumerate()) - self._earlier_threads:
            with suppress(RuntimeError):  # one that Python did not start cannot be joined
                thread.join(max(deadline - time.monotonic(), 0))

    def _end_case(self) -> Result:
        self.is_running = False
        self._meter.pause()
        try:
            ended = self.running.end()
        except Unusable as unusable:
            self._channel.end_with(unusable.problem)
        self._channel.send(ended)
        return ended.result

    def _correct_pytests_count(
        self, pytests: pytest.Session, result: Result, problems: int
    ) -> None:
        """Count what fails the gate. A pending failure is expected, as one marked xfail is.

        So pytest's exit status is 0 unless something else fails, and a hook that sets it shows.
        """
        is_expected = self.running.may_be_pending and result.is_in_step
        is_red = result.status.is_red and not is_expected
        self.red_cases += is_red
        pytests.testsfailed += is_red + problems - self._failed_reports

    def _record_threads_error(self, caught: threading.ExceptHookArgs) -> None:
        error = caught.exc_value or SystemExit()
        if self.is_running and caught.thread not in self._earlier_threads:
            self.running.fail_step(error)
        else:
            self._fail_the_run(error, "a thread that outlived its scenario")

    def _fail_the_run(self, error: BaseException, who: str) -> None:
        place = last_line(error, self._session.is_users_code) or Place(GATE)
        self.problems.append(Problem(*place, without_origins(describe(error, who)), Category.RUN))

    def pytest_warning_recorded(self, warning_message: warnings.WarningMessage) -> None:
        message = str(warning_message.message)
        if self.is_running and message.endswith("was never awaited"):
            self.running.unawaited = message

    def _fail_on_false(self, function: Callable[..., object], returned: object) -> None:
        if returned is False and self.running.step.kind == "then":
            message = "the step's check fails: it returns False"
            failure = Failure(Kind.WRONG_ANSWER, message, code=place_of_function(function))
            self.running.fail_step(failure)
            raise AssertionError(message)

    @pytest.hookimpl(wrapper=True)
    def pytest_fixture_setup(
        self, fixturedef: pytest.FixtureDef[object]
    ) -> Generator[None, object, object]:
        with self._measuring(fixturedef.argname):
            value = yield
        if fixturedef.argname == "game" and isinstance(value, Game) and self.is_running:
            self._require_the_judged_code(value.library)
            self.running.game = value  # an override is set up after what it overrides
        return value

    @contextmanager
    def _measuring(self, fixture: str) -> Iterator[None]:
        """A fixture may run the judged code. In a clone, ``library`` is the first to import it."""
        if fixture == "library" and LIBRARY.name not in sys.modules:
            with self._importing():
                yield
        elif fixture == "library" or fixture.startswith(_PYTEST_BDDS_OWN) or self._meter.is_on:
            yield
        else:
            self._meter.resume(self._contexts[self.running.steps_begun - 1])
            yield
            self._meter.pause()

    @contextmanager
    def _importing(self) -> Iterator[None]:
        code = self._session.job.code
        try:
            with self._meter.importing([code]):
                yield
        except BaseException as error:
            if origin(error, code):
                self._channel.end_with(failed_import(error, code, code).problem)
            raise

    def _require_the_judged_code(self, library: object) -> None:
        judged = self._session.judged
        file = getattr(library, "__file__", None)
        if library is not judged.library and file not in judged.files():
            cause = "the fixture `library` or `game` gives other code than the gate judges"
            self.refuse(f"{cause}; remove your override, and name that code with --against")

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self) -> Generator[None, None, None]:
        yield from self._phase(IN_THE_TEST if self._session.job.suite else ROUND_THE_TEST)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_setup(self) -> Generator[None, None, None]:
        yield from self._phase(ROUND_THE_TEST)

    pytest_runtest_teardown = pytest_runtest_setup

    def _phase(self, who: str) -> Generator[None, None, None]:
        """``who`` is blamed for an error outside the steps."""
        if self._traces_all:
            self._meter.resume(self._contexts[-1])
        self._has_raised = False
        try:
            yield
        except BaseException as error:
            self._has_raised = True
            self._record(error, who)
            raise
        finally:
            self._is_in_step = False

    def _record(self, error: BaseException, who: str) -> None:
        if self._is_in_step:
            self.running.fail_step(error)
        elif fixture := _shared_fixture_torn_down(error):
            self._fail_the_run(error, f"the teardown of the fixture `{fixture}`")
        elif isinstance(error, BaseExceptionGroup) and not self.running.has_recorded(error):
            for each in error.exceptions:  # pytest gathers the errors of several teardowns
                self._record(each, who)
        else:
            self.running.fail_outside_steps(error, who)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        """A subtest or a soft check fails with no exception, and shows only in pytest's report."""
        self._failed_reports += report.failed and not hasattr(report, "wasxfail")
        if report.passed and hasattr(report, "wasxfail") and not self.running.may_be_pending:
            self.running.fail_outside_steps(Failure(Kind.WRONG_ANSWER, _MARKED_XFAIL))
        if report.passed or self._has_raised:
            return
        crash = getattr(report.longrepr, "reprcrash", None)
        message = without_origins(crash.message if crash else report.longreprtext)
        failure = Failure(Kind.WRONG_ANSWER, f"pytest reports it {report.outcome}: {message}")
        if crash and crash.path in self._session.step_files:
            failure = failure._replace(code=Place(crash.path, crash.lineno))
        if self._is_in_step:
            self.running.fail_step(failure)
        elif report.when == "call":
            self.running.fail_soft_check(failure)
        else:
            self.running.fail_outside_steps(failure)

    @pytest.hookimpl(trylast=True)
    def pytest_bdd_before_step(self, step: Any, step_func: Callable[..., object]) -> None:
        self._channel.send(self.running.begin_step(step.name))
        self.running.step_function = step_func
        self._channel.rewind_watchdog()
        self._is_in_step = True

    @pytest.hookimpl(tryfirst=True)
    def pytest_bdd_step_error(self, exception: BaseException) -> None:
        """Record it before a team's hook can swallow it, or raise another in its place."""
        self._is_in_step = False
        self.running.fail_step(exception)

    @pytest.hookimpl(wrapper=True)
    def pytest_bdd_before_step_call(self, step: Any) -> Generator[None, None, None]:
        self._trace(step)
        try:
            yield
        except BaseException as error:  # pytest-bdd takes a hook's error here for the step's
            self.running.fail_outside_steps(error)
            raise

    def _trace(self, step: Any) -> None:
        # Building a wheel is slow under coverage. Where it runs the same lines every time, and
        # they go under one name, to trace it again would change nothing.
        context = self._contexts[self.running.steps_begun - 1]
        repeats = self._session.judged.repeats_exactly and not self._traces_all
        if repeats and self.running.steps_begun == 1:
            if (context, step.name) in self._traced_set_ups:
                return
            self._traced_set_ups.add((context, step.name))
        self._meter.resume(context)

    @pytest.hookimpl(tryfirst=True)
    def pytest_bdd_after_step(self) -> None:
        self._is_in_step = False
        if not self._traces_all:
            self._meter.pause()

    @property
    def _contexts(self) -> list[str]:
        return self._session.plan.contexts[self.running.case]


def _shared_fixture_torn_down(error: BaseException) -> str | None:
    """Name the fixture whose teardown raised ``error``, if it served more than one scenario."""
    for frame, _ in walk_tb(error.__traceback__):
        fixture = frame.f_locals.get("self")
        if isinstance(fixture, pytest.FixtureDef) and frame.f_code.co_name == "finish":
            return fixture.argname if fixture.scope != "function" else None
    return None
