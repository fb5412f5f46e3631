"""Word the cases that did not pass as problems, without burying the reader in repeats."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from functools import cache

from ..problems import Problem, some_of
from ..results import Kind, Result, Status
from ..specification import Case
from ..steps.machinery import bet_names, game

_FEW = 3
"""Up to this many alike each get a line of their own."""


def case_problems(results: dict[Case, Result], is_solution: bool) -> list[Problem]:
    """List each failure that follows from no other.

    A reader hears once of those that are alike. A writer of features hears of each wrong line.
    """
    groups: dict[object, list[Case]] = defaultdict(list)
    told_bets: set[str] = set()
    for case, result in results.items():
        if not result.status.is_red or result.follows or case.problems:
            continue
        failure = result.failure
        if is_solution and failure and failure.kind is Kind.WRONG_BET:
            if failure.bet in told_bets:
                continue
            told_bets.add(failure.bet)
        groups[_group_of(case, result, is_solution)].append(case)
    return [problem for cases in groups.values() for problem in _told(cases, results)]


def _group_of(case: Case, result: Result, is_solution: bool) -> object:
    failure = result.failure
    if failure is None:
        return result.reason
    if failure.alike and (is_solution or failure.kind is Kind.CRASH):
        return failure.signature
    return case


def _told(cases: list[Case], results: dict[Case, Result]) -> list[Problem]:
    first = results[cases[0]]
    if first.failure is None:
        return _not_run(cases, first)
    if first.failure.kind in (Kind.UNFIT, Kind.UNWRITTEN) or first.failure.is_tangle:
        return [_problem(cases[0], first)]  # it is the same wherever it is met
    if first.failure.kind is Kind.WRONG_BET:
        return _wrong_bets(cases, results)
    more = f"; {len(cases) - 1:,} more like it" if len(cases) > 1 else ""
    return [_problem(cases[0], first, f' (in "{cases[0].name}"){more}')]


def _not_run(cases: list[Case], result: Result) -> list[Problem]:
    told = cases if len(cases) <= _FEW else cases[:1]
    more = f", and {len(cases) - 1:,} more," if len(told) < len(cases) else ""
    return [
        Problem(case.feature.file, case.line, f'"{case.name}"{more} did not run: {result.reason}')
        for case in told
    ]


def _wrong_bets(cases: list[Case], results: dict[Case, Result]) -> list[Problem]:
    if len(cases) <= _FEW:
        return [_problem(case, results[case]) for case in cases]
    others = [failure.bet for case in cases[1:] if (failure := results[case].failure)]
    return [_problem(cases[0], results[cases[0]], f". The same goes for {some_of(others, 60)}")]


def _problem(case: Case, result: Result, more: str = "") -> Problem:
    code = result.failure.code if result.failure else None
    line = case.line_of(result.step)
    return Problem(case.feature.file, line, result.message_with_code + more, code)


def further_mistakes(results: dict[Case, Result], table: Collection[str]) -> Iterator[Problem]:
    """Yield what would stop a case next, so that one run shows all that can be known."""
    failures = filter(None, (result.failure for result in results.values()))
    told_bets = {failure.bet for failure in failures if failure.bet}

    @cache
    def why_unknown(name: str) -> str | None:
        if not table or bet_names.book_name(name) in told_bets:
            return None
        if bet_names.meant_name(name, {*table, *told_bets}):
            return None
        return bet_names.unknown_name(name, table)

    for case, result in results.items():
        if result.status in (Status.FAILED, Status.NOT_RUN):
            yield from _mistakes_in(case, result, why_unknown)


def _mistakes_in(
    case: Case, result: Result, why_unknown: Callable[[str], str | None]
) -> Iterator[Problem]:
    told_step = result.step if result.is_mistake else None
    too_early = case.step_without_wheel
    if too_early is not None and too_early != told_step:
        yield Problem(case.feature.file, case.steps[too_early].line, game.NO_WHEEL)
    for mention in case.mentions:
        is_told = mention.step == told_step and told_step != too_early
        if mention.must_exist and not is_told and (cause := why_unknown(mention.name)):
            yield Problem(case.feature.file, case.line_of(mention.step), cause)
