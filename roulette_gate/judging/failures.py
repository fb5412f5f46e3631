"""Word the cases that did not pass as problems, without burying the reader in repeats."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache

from ..problems import Problem, some_of
from ..results import Result, Status
from ..specification import Case
from ..steps.machinery import bet_names, game

_FEW = 3
"""Up to this many alike each get a line of their own."""


def case_problems(results: dict[Case, Result]) -> list[Problem]:
    """List each failure that follows from no other. Those that are alike are told once."""
    groups: dict[object, list[Case]] = defaultdict(list)
    told_bets = set()
    for case, result in results.items():
        if not result.status.is_red or result.follows or case.problems:
            continue
        if result.alike and result.is_wrong_bet:
            if result.bet in told_bets:
                continue
            told_bets.add(result.bet)
        is_unrun = result.status is Status.NOT_RUN
        groups[result.message if is_unrun else result.alike or case].append(case)
    found = [problem for cases in groups.values() for problem in _told(cases, results)]
    return list(dict.fromkeys(found))


def _told(cases: list[Case], results: dict[Case, Result]) -> Iterator[Problem]:
    first, others = results[cases[0]], len(cases) - 1
    if first.status is Status.NOT_RUN:
        more = f", and {others:,} more," if len(cases) > _FEW else ""
        for case in cases[:1] if more else cases:
            cause = f'"{case.name}"{more} did not run: {first.message}'
            yield Problem(case.feature.file, case.line, cause)
    elif not first.is_wrong_bet:
        is_set_up = first.status is Status.UNDECIDED and others
        context = "" if is_set_up else f' (in "{cases[0].name}")'
        more = f"; {others:,} more like it" if others and not is_set_up else ""
        yield _problem(cases[0], first, context + more)
    elif len({results[case].message for case in cases}) == 1:
        yield _problem(cases[0], first)
    elif len(cases) > _FEW:
        bets = some_of([results[case].bet for case in cases[1:]], 60)
        yield _problem(cases[0], first, f". The same goes for {bets}")
    else:
        yield from (_problem(case, results[case]) for case in cases)


def _problem(case: Case, result: Result, more: str = "") -> Problem:
    cause = result.message_with_code + more
    return Problem(case.feature.file, case.line_of(result.step), cause, result.code)


def further_mistakes(results: dict[Case, Result], table: Collection[str]) -> Iterator[Problem]:
    """Yield what would stop a case next, so that one run shows all that can be known."""

    @cache
    def unknown(name: str) -> str | None:
        is_known = bet_names.meant_name(name, table) or not table
        return None if is_known else bet_names.unknown_name(name, table)

    for case, result in results.items():
        if result.status not in (Status.FAILED, Status.NOT_RUN):
            continue
        mistakes = [(m.step, unknown(m.name)) for m in case.mentions if m.must_exist]
        if case.step_without_wheel is not None:
            mistakes.insert(0, (case.step_without_wheel, game.NO_WHEEL))
        for step, cause in mistakes:
            is_told = cause == result.message or (step == result.step and result.is_wrong_bet)
            if cause and not is_told:
                line = case.steps[step].line if cause is game.NO_WHEEL else case.line_of(step)
                yield Problem(case.feature.file, line, cause)
