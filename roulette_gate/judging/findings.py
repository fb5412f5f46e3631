"""Judge each requirement by the cases that claim it."""

from difflib import get_close_matches
from enum import StrEnum
from typing import NamedTuple

from ..model.plan import Plan
from ..model.results import Result, Status
from ..model.specification import Case


class RequirementStatus(StrEnum):
    MET = "met"
    UNMET = "unmet"
    UNDECIDED = "undecided"
    PENDING = "pending"
    NOTED = "noted"
    INAPPLICABLE = "not applicable"


_EARNED = {
    Status.PASSED: RequirementStatus.MET,
    Status.PENDING: RequirementStatus.PENDING,
    Status.NOTED: RequirementStatus.NOTED,
    Status.INAPPLICABLE: RequirementStatus.INAPPLICABLE,
}
_UNSHOWN = "no scenario shows it"
_MOST_STRAYS = 10
"""With more unknown tags than this, one may be meant for any requirement, and none is sought."""


class Finding(NamedTuple):
    status: RequirementStatus
    reason: str
    """Why it is not simply met."""
    cases: list[Case]
    """Those that claim it."""


def findings(results: dict[Case, Result], plan: Plan) -> dict[str, Finding]:
    claimed: dict[str, dict[Case, Result]] = {name: {} for name in plan.spec.requirements}
    strays: set[str] = set()
    for case, result in results.items():
        for claim in case.claims:
            if claim in claimed:
                claimed[claim][case] = result
            else:
                strays.add(claim)
    return {
        name: Finding(*_judge(name, own, plan, strays), list(own)) for name, own in claimed.items()
    }


def _judge(
    name: str, results: dict[Case, Result], plan: Plan, strays: set[str]
) -> tuple[RequirementStatus, str]:
    """``strays`` are the claims that the register lacks."""
    if results and name in plan.excused:
        return RequirementStatus.INAPPLICABLE, plan.excused[name]
    for case, result in results.items():
        is_miswritten_set_up = result.is_mistake and case.is_set_up(result.step)
        if result.status is Status.FAILED and not is_miswritten_set_up:
            return RequirementStatus.UNMET, str(result.reason)
    for feature in plan.spec.features:
        if feature.problems and (feature.may_claim is None or name in feature.may_claim):
            return RequirementStatus.UNDECIDED, f"{feature.file} has a problem, and may check it"
    if results:
        worst = min(results.values(), key=lambda result: list(Status).index(result.status))
        return _EARNED.get(worst.status, RequirementStatus.UNDECIDED), str(worst.reason)
    may_be_mistyped = len(strays) > _MOST_STRAYS or get_close_matches(name, strays)
    if plan.scope.is_part or may_be_mistyped:
        return RequirementStatus.UNDECIDED, _UNSHOWN
    return RequirementStatus.UNMET, _UNSHOWN
