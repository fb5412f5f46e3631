"""What is wrong with a run as a whole, and not with one of its cases."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..approval.record import FILE_NAME
from ..model.problems import GATE, Problem
from .findings import RequirementStatus

if TYPE_CHECKING:
    from .verdict import Verdict


def shortfalls(verdict: Verdict) -> Iterator[Problem]:
    yield from verdict.run.errors
    yield from (change.problem for change in verdict.approval.changes)
    yield from _under_strict(verdict)
    yield from _of_pending(verdict)
    yield from _unshown_requirements(verdict)
    if verdict.coverage_shortfall:
        yield verdict.coverage_shortfall
    is_all_left_out = verdict.results and verdict.left_out.total() == len(verdict.results)
    if is_all_left_out and not verdict.obstacles:
        yield Problem(GATE, None, "no scenario passed, so nothing has been shown")


def _under_strict(verdict: Verdict) -> Iterator[Problem]:
    if verdict.needs_approval and not (verdict.approval.record or verdict.obstacles):
        cause = "--strict needs an approval, and there is none; run the gate with --approve"
        yield Problem(str(verdict.spec.folder / FILE_NAME), None, cause)
    if verdict.plan.scope.is_strict:
        for reason, number in verdict.left_out.items():
            yield Problem(GATE, None, f"every scenario must pass, and {number:,} did not: {reason}")


def _of_pending(verdict: Verdict) -> Iterator[Problem]:
    if verdict.refuses_pending:
        for name in verdict.still_pending:
            remedy = "build it, or add --allow-pending if this is no release"
            yield _about(name, verdict, f"{name} is pending, and --strict needs it met; {remedy}")
    for name in verdict.built:
        if verdict.pending.is_being_signed:
            yield _about(name, verdict, f"{name} passes already; approve it without --pending")
        elif verdict.needs_approval:
            yield _about(name, verdict, now_built(name))


def now_built(name: str) -> str:
    return f"{name} was approved as pending, and now passes; run --approve again to end its excuse"


def _unshown_requirements(verdict: Verdict) -> Iterator[Problem]:
    for name in verdict.having(RequirementStatus.UNMET):
        if not verdict.requirements[name].cases:
            cause = f"no scenario shows the requirement {name}; tag one with @req:{name}"
            yield _about(name, verdict, cause)


def _about(name: str, verdict: Verdict, cause: str) -> Problem:
    return Problem(verdict.spec.register, verdict.spec.requirements[name].line, cause)
