"""Judge each requirement by the cases that claim it."""

from collections.abc import Iterable
from difflib import get_close_matches
from enum import StrEnum
from typing import NamedTuple

from ..model.chapters import CHAPTERS, through, why_not_due
from ..model.coverage import Coverage
from ..model.plan import Plan
from ..model.results import Result, Run, Status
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
_NOT_DONE = {RequirementStatus.UNMET, RequirementStatus.UNDECIDED, RequirementStatus.PENDING}
_UNSHOWN = "no scenario shows it"
_MOST_STRAYS = 10
"""With more unknown tags than this, one may be meant for any requirement, and none is sought."""


class Finding(NamedTuple):
    status: RequirementStatus
    reason: str
    """Why the requirement is not simply met."""
    cases: list[Case]
    """The cases that claim the requirement."""
    functions: list[str]
    """The functions of the judged code that those cases reach."""
    checked_functions: list[str]
    """The functions that their When and Then steps reach."""


def findings(
    results: dict[Case, Result], plan: Plan, coverage: Coverage | None
) -> dict[str, Finding]:
    claimed: dict[str, dict[Case, Result]] = {name: {} for name in plan.spec.requirements}
    strays: set[str] = set()
    for case, result in results.items():
        for claim in case.claims:
            if claim in claimed:
                claimed[claim][case] = result
            else:
                strays.add(claim)
    reached = coverage.functions if coverage else {}
    found = {}
    for name, own in claimed.items():
        status, reason = _judge(name, own, plan, strays)
        functions = _functions(own, ("given", "when", "then"), plan, reached)
        checked = _functions(own, ("when", "then"), plan, reached)
        found[name] = Finding(status, reason, list(own), functions, checked)
    return found


def _functions(
    cases: Iterable[Case], kinds: tuple[str, ...], plan: Plan, reached: dict[str, set[str]]
) -> list[str]:
    """Return the functions that the steps of these ``kinds`` ran."""
    contexts = set()
    for case in cases:
        for step, context in zip(case.steps, plan.contexts.get(case, ()), strict=False):
            if step.kind in kinds:
                contexts.add(context)
    return sorted({function for context in contexts for function in reached.get(context, ())})


def _judge(
    name: str, results: dict[Case, Result], plan: Plan, strays: set[str]
) -> tuple[RequirementStatus, str]:
    """``strays`` are the claims that the register lacks."""
    if results and name in plan.not_applicable:
        return RequirementStatus.INAPPLICABLE, plan.not_applicable[name]
    for case, result in results.items():
        is_miswritten_set_up = result.is_mistake and case.is_set_up(result.step)
        if result.status is Status.FAILED and not is_miswritten_set_up:
            return RequirementStatus.UNMET, str(result.reason)
    for feature in plan.spec.features:
        if feature.may_hide_a_check_of(name):
            return RequirementStatus.UNDECIDED, f"{feature.file} has a problem, and may check it"
    if results:
        worst = min(results.values(), key=lambda result: list(Status).index(result.status))
        return _EARNED.get(worst.status, RequirementStatus.UNDECIDED), str(worst.reason)
    may_be_mistyped = len(strays) > _MOST_STRAYS or get_close_matches(name, strays)
    if plan.scope.is_partial or may_be_mistyped:
        return RequirementStatus.UNDECIDED, _UNSHOWN
    return RequirementStatus.UNMET, _UNSHOWN


def through_chapter(found: dict[str, Finding], plan: Plan, run: Run) -> str | None:
    """Return the last chapter that is met with all before it, unless that is every chapter."""
    lacks_bet = run.is_solution and all(each.role != "Bet" for each in run.found)
    met = None
    due = plan.scope.chapters
    for chapter in CHAPTERS:
        own = [each.id for each in plan.spec.requirements.values() if each.chapter == chapter]
        statuses = {found[name].status for name in own}
        is_unwritten = chapter == "bet" and lacks_bet
        if is_unwritten or why_not_due(chapter, due) or statuses & _NOT_DONE:
            return met
        if due == through(chapter):
            return chapter
        if RequirementStatus.MET in statuses:
            met = chapter
    return None
