"""Which line a person must edit: a step that fails for all its cases, or else the case's own.

"Then <bet> pays 16:1" fails in all 57 rows  ->  the step's line, once
it fails in one row                          ->  that row's line
"""

from collections import defaultdict
from collections.abc import Hashable

from roulette_bdd.failures import Failure, Kind, Place

from ..model.results import Result
from ..model.specification import Case

_FEW = 3
"""Up to this many rows may each have a typo. More that all fail alike have one cause."""


def steps_to_blame(results: dict[Case, Result]) -> dict[Case, Place]:
    """Return the step of each case that it stops in the same way as all others that reach it."""
    came_to: dict[Place, list[Case]] = defaultdict(list)
    for case, result in results.items():
        for step in case.steps[: _steps_begun(case, result)]:
            came_to[Place(case.feature.file, step.line)].append(case)
    blamed: dict[Case, Place] = {}
    for place, cases in came_to.items():
        if len(cases) > 1 and _all_fail_alike(place, cases, results):
            blamed |= dict.fromkeys(cases, place)
    return blamed


def blamed_place(case: Case, result: Result, steps: dict[Case, Place]) -> Place:
    return steps.get(case) or Place(case.feature.file, case.line_of(result.step))


def _steps_begun(case: Case, result: Result) -> int:
    if result.step is not None:
        return result.step + 1
    return len(case.steps) if result.has_run_to_its_end else 0


def _all_fail_alike(place: Place, cases: list[Case], results: dict[Case, Result]) -> bool:
    ways = []
    for case in cases:
        failure = results[case].failure
        step = results[case].step
        if failure is None or step is None or case.steps[step].line != place.line:
            return False
        ways.append(_ways(failure, are_many=len(cases) > _FEW))
    return bool(set.intersection(*ways))


def _ways(failure: Failure, are_many: bool) -> set[Hashable]:
    """Two failures are alike if they have one of these in common."""
    ways: set[Hashable] = {words for words in (failure.got, failure.expected) if words}
    if failure.kind is Kind.WRONG_BET:
        ways.add(failure.signature)
    elif are_many and failure.kind is not Kind.MISTAKE:
        ways.add((failure.kind, failure.parts, failure.code))
    return ways
