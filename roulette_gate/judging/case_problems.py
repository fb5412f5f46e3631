"""Word the cases that did not pass as problems, without burying the reader in repeats."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator
from functools import cache

from roulette_bdd import bet_names, game
from roulette_bdd.failures import Kind

from ..model.problems import Category, Problem, some_of
from ..model.results import Result, Status
from ..model.specification import Case
from .lines import blamed_place, steps_to_blame

_FEW = 3
"""Up to this many alike each get a line of their own."""


def case_problems(results: dict[Case, Result], is_solution: bool) -> list[Problem]:
    """List each failure that follows from no other.

    A reader hears once of those that are alike. A writer of features hears of each wrong line.
    """
    grouper = _Grouper(results, is_solution)
    return [problem for cases in grouper.groups() for problem in grouper.problems_of(cases)]


def pending_failures(results: dict[Case, Result]) -> list[Problem]:
    """List why the pending cases fail, as they would be listed if nothing excused them."""
    unexcused = {
        case: result._replace(status=Status.FAILED) if result.failure else result
        for case, result in results.items()
        if result.status is Status.PENDING or result.has_run_to_its_end
    }
    return case_problems(unexcused, is_solution=False)


class _Grouper:
    def __init__(self, results: dict[Case, Result], is_solution: bool) -> None:
        self._results = results
        self._is_solution = is_solution
        self._steps = steps_to_blame(results)

    def groups(self) -> list[list[Case]]:
        groups: dict[object, list[Case]] = defaultdict(list)
        reported_bets: set[str] = set()
        for case, result in self._results.items():
            if not result.status.is_red or result.follows or case.problems:
                continue
            failure = result.failure
            if self._is_solution and failure and failure.kind is Kind.WRONG_BET:
                if failure.bet in reported_bets:
                    continue
                reported_bets.add(failure.bet)
            groups[self._group_of(case, result)].append(case)
        return list(groups.values())

    def _group_of(self, case: Case, result: Result) -> object:
        failure = result.failure
        if failure is None:
            return result.reason
        if failure.alike and (self._is_solution or failure.kind is Kind.CRASH):
            return failure.signature
        return self._steps.get(case, case)

    def problems_of(self, cases: list[Case]) -> list[Problem]:
        first = cases[0]
        failure = self._results[first].failure
        if failure is None:
            return _not_run(cases, self._results[first])
        if failure.kind in (Kind.MISSING_PART, Kind.UNWRITTEN) or failure.has_name_clash:
            return [self._problem(first)]  # it is the same wherever it is met
        if failure.kind is Kind.WRONG_BET and self._is_solution:
            return self._wrong_bets(cases)
        example = "" if failure.kind is Kind.WRONG_BET else f' (in "{first.name}")'
        steps = {self._steps.get(case) for case in cases}
        is_one_step = len(steps) == 1 and None not in steps
        if is_one_step:
            return [self._problem(first, example).stopping(len(cases))]
        more = f"; {len(cases) - 1:,} more like it" if len(cases) > 1 else ""
        return [self._problem(first, example + more)]

    def _wrong_bets(self, cases: list[Case]) -> list[Problem]:
        bets = [failure.bet for case in cases if (failure := self._results[case].failure)]
        more = the_same_goes_for(bets)
        return [self._problem(cases[0], more)] if more else list(map(self._problem, cases))

    def _problem(self, case: Case, more: str = "") -> Problem:
        result = self._results[case]
        code = result.failure.code if result.failure else None
        place = blamed_place(case, result, self._steps)
        return Problem(*place, result.message_with_code + more, Category.SCENARIO, code)


def the_same_goes_for(bets: list[str]) -> str:
    """Word the rest of the bets that share the first one's fault, unless they are few."""
    if len(bets) <= _FEW:
        return ""
    return f". The same goes for {some_of(bets[1:], 60)}: {len(bets):,} bets in all"


def _not_run(cases: list[Case], result: Result) -> list[Problem]:
    listed = cases if len(cases) <= _FEW else cases[:1]
    more = f", and {len(cases) - 1:,} more," if len(listed) < len(cases) else ""
    return [
        _at(case, case.line, f'"{case.name}"{more} did not run: {result.reason}') for case in listed
    ]


def _at(case: Case, line: int, cause: str) -> Problem:
    return Problem(case.feature.file, line, cause, Category.SCENARIO)


def further_mistakes(results: dict[Case, Result], table: Collection[str]) -> list[Problem]:
    """Return the mistakes that would stop each case next, so that one run shows them all."""
    failures = filter(None, (each.failure for each in results.values() if each.status.is_red))
    reported_bets = {failure.bet for failure in failures if failure.bet}

    @cache
    def why_unknown(name: str) -> str | None:
        if not table or bet_names.book_name(name) in reported_bets:
            return None
        if bet_names.meant_name(name, {*table, *reported_bets}):
            return None
        return bet_names.unknown_name(name, table)

    stopped: Counter[Problem] = Counter()
    for case, result in results.items():
        if result.status in (Status.FAILED, Status.NOT_RUN):
            stopped.update(dict.fromkeys(_mistakes_in(case, result, why_unknown), 1))
    return [problem.stopping(cases) for problem, cases in stopped.items()]


def _mistakes_in(
    case: Case, result: Result, why_unknown: Callable[[str], str | None]
) -> Iterator[Problem]:
    reported_step = result.step if result.is_mistake else None
    too_early = case.step_without_wheel
    if too_early is not None and too_early != reported_step:
        yield _at(case, case.steps[too_early].line, game.NO_WHEEL)
    for mention in case.mentions:
        is_reported = mention.step == reported_step and reported_step != too_early
        if mention.must_exist and not is_reported and (cause := why_unknown(mention.name)):
            yield _at(case, mention.line, cause)
