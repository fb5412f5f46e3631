"""What is wrong with a run as a whole, and not with one of its cases."""

from collections import Counter
from collections.abc import Iterator

from ..approval.comparison import Comparison
from ..approval.record import FILE_NAME
from ..model.plan import Plan
from ..model.problems import GATE, Category, Problem
from ..model.results import Result, Status
from ..model.specification import Case
from .findings import Finding, RequirementStatus


def without_approval(plan: Plan, approval: Comparison, others: list[Problem]) -> list[Problem]:
    is_unusable = any(problem.category is Category.UNUSABLE for problem in others)
    if approval.records or is_unusable or not plan.scope.needs_approval:
        return []
    cause = "--strict needs an approval, and there is none; run the gate with --approve"
    return [Problem(str(plan.spec.folder / FILE_NAME), None, cause, Category.RUN)]


def left_out(plan: Plan, results: dict[Case, Result]) -> Iterator[Problem]:
    if not plan.scope.needs_every_scenario:
        return
    reasons = Counter(str(each.reason) for each in results.values() if each.status.is_left_out)
    for reason, number in reasons.items():
        cause = f"every scenario must pass, and {number:,} did not: {reason}"
        yield Problem(GATE, None, cause, Category.RUN)


def of_pending(plan: Plan, built: list[str], unbuilt: list[str]) -> Iterator[Problem]:
    if plan.scope.refuses_pending:
        for name in unbuilt:
            remedy = "build it, or add --allow-pending if this is no release"
            yield _about(name, plan, f"{name} is pending, and --strict needs it met; {remedy}")
    for name in built:
        if plan.scope.is_signing:
            yield _about(name, plan, f"{name} passes already; approve it without --pending")
        elif plan.scope.is_strict:
            yield _about(name, plan, now_built(name))


def now_built(name: str) -> str:
    return f"{name} was approved as pending, and now passes; run --approve again to end its excuse"


def without_scenarios(plan: Plan, requirements: dict[str, Finding]) -> Iterator[Problem]:
    for name, finding in requirements.items():
        if finding.status is RequirementStatus.UNMET and not finding.cases:
            cause = f"no scenario shows the requirement {name}; tag one with @req:{name}"
            yield _about(name, plan, cause)


def last_check(
    plan: Plan, results: dict[Case, Result], requirements: dict[str, Finding]
) -> Iterator[Problem]:
    """For a run without a problem so far: whatever the other stages missed, it is not green."""
    statuses = {result.status for result in results.values()}
    found = {finding.status for finding in requirements.values()}
    is_undecided = RequirementStatus.UNDECIDED in found and not plan.scope.is_partial
    if is_undecided or any(status.is_red for status in statuses):
        yield Problem(GATE, None, "not every scenario that is due has passed", Category.RUN)
    elif statuses.isdisjoint({Status.PASSED, Status.PENDING}):
        yield Problem(GATE, None, "no scenario passed, so nothing has been shown", Category.RUN)


def _about(name: str, plan: Plan, cause: str) -> Problem:
    return Problem(plan.spec.register, plan.spec.requirements[name].line, cause, Category.RUN)
