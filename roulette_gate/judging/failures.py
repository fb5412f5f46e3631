"""Word the cases that did not pass as problems, without burying the reader in repeats."""

from collections import defaultdict
from collections.abc import Collection, Iterator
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
    told_bets = set()
    for case, result in results.items():
        failure = result.failure
        if not result.status.is_red or result.follows or case.problems:
            continue
        if failure is None:
            groups[result.reason].append(case)
        elif not (is_solution and failure.kind is Kind.WRONG_BET and failure.bet in told_bets):
            is_folded = failure.alike and (is_solution or failure.kind is Kind.CRASH)
            groups[(failure.kind, failure.alike) if is_folded else case].append(case)
            told_bets |= {failure.bet} if failure.kind is Kind.WRONG_BET else set()
    return [problem for cases in groups.values() for problem in _told(cases, results)]


def _told(cases: list[Case], results: dict[Case, Result]) -> Iterator[Problem]:
    first, others = results[cases[0]], len(cases) - 1
    if first.failure is None:
        more = f", and {others:,} more," if len(cases) > _FEW else ""
        for case in cases[:1] if more else cases:
            cause = f'"{case.name}"{more} did not run: {first.reason}'
            yield Problem(case.feature.file, case.line, cause)
    elif first.failure.kind is not Kind.WRONG_BET:
        is_plain = first.failure.kind in (Kind.UNFIT, Kind.UNWRITTEN)  # wherever it is met
        context = "" if is_plain else f' (in "{cases[0].name}")'
        more = f"; {others:,} more like it" if others and not is_plain else ""
        yield _problem(cases[0], first, context + more)
    elif first.failure.is_tangle:
        yield _problem(cases[0], first)
    elif len(cases) > _FEW:
        bets = [failure.bet for case in cases[1:] if (failure := results[case].failure)]
        yield _problem(cases[0], first, f". The same goes for {some_of(bets, 60)}")
    else:
        yield from (_problem(case, results[case]) for case in cases)


def _problem(case: Case, result: Result, more: str = "") -> Problem:
    cause, code = result.message_with_code + more, result.failure and result.failure.code
    return Problem(case.feature.file, case.line_of(result.step), cause, code)


def further_mistakes(results: dict[Case, Result], table: Collection[str]) -> Iterator[Problem]:
    """Yield what would stop a case next, so that one run shows all that can be known."""
    told = {r.failure.bet for r in results.values() if r.failure and r.failure.bet}

    @cache
    def unknown(name: str) -> str | None:
        is_known = bet_names.meant_name(name, {*table, *told}) or bet_names.book_name(name) in told
        return None if is_known or not table else bet_names.unknown_name(name, table)

    for case, result in results.items():
        if result.status not in (Status.FAILED, Status.NOT_RUN):
            continue
        stop = result.step if result.failure and result.failure.kind is Kind.MISTAKE else None
        if (early := case.step_without_wheel) is not None and early != stop:
            yield Problem(case.feature.file, case.steps[early].line, game.NO_WHEEL)
        for step, name, must_exist in case.mentions:
            is_told = step == stop != early
            if must_exist and not is_told and (cause := unknown(name)):
                yield Problem(case.feature.file, case.line_of(step), cause)
