"""The verdict in words, the same on the terminal and in every report."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum

from ..chapters import CHAPTERS
from ..problems import count, were
from ..results import Status
from .verdict import RequirementStatus, Verdict


def headline(verdict: Verdict) -> str:
    """Return the two or three words that lead. Only a whole run is ever called accepted."""
    if verdict.plan.scope.is_part:
        return "Part failed" if verdict.exit_code else "Part passed"
    return "Not accepted" if verdict.exit_code else "Accepted"


def sentence(verdict: Verdict) -> str:
    lead, chapter = headline(verdict), CHAPTERS.get(verdict.through or "")
    if verdict.obstacles:
        problems = count(len(verdict.problems) - len(verdict.approval.changes), "problem")
        reasons = [f"{problems} must be put right first", *_changed(verdict)]
        return f"{lead}: {', and '.join(reasons)}."
    number = verdict.number(Status.INAPPLICABLE) + verdict.number(Status.NOT_SELECTED)
    left_out = f" {were(number, 'scenario')} left out." * bool(number)
    if verdict.exit_code:
        so_far = f" It passes through the {chapter} chapter." * bool(chapter and verdict.run.found)
        said = f": {', '.join(_reasons(verdict)) or verdict.problems[0].cause}.{so_far}"
    elif verdict.plan.scope.is_part:
        said = ": only some scenarios ran, so this is no verdict on the whole."
    else:
        said = f" through the {chapter} chapter" * bool(chapter)
        said += f": every requirement{' that applies' * bool(verdict.left_out)} is met."
    return lead + said + left_out


def _reasons(verdict: Verdict) -> list[str]:
    ends = {Status.FAILED: "failed", Status.NOT_RUN: "did not run"}
    reasons = [f"{count(n, 'scenario')} {ends[end]}" for end in ends if (n := verdict.number(end))]
    for status in RequirementStatus.UNMET, RequirementStatus.UNDECIDED:
        number = len(verdict.having(status))
        if number and (status is RequirementStatus.UNMET or not verdict.plan.scope.is_part):
            verb = "is" if number == 1 else "are"
            reasons.append(f"{count(number, 'requirement')} {verb} {status}")
    return reasons + _changed(verdict)


def _changed(verdict: Verdict) -> list[str]:
    changes = len(verdict.approval.changes)
    return [f"the approved specification has {count(changes, 'change')}"] if changes else []


def figures(verdict: Verdict) -> dict[str, tuple[str, str]]:
    """Return the headline and the rest, for requirements, scenarios and coverage."""
    statuses = (finding.status for finding in verdict.requirements.values())
    unread = sum(feature.root is None for feature in verdict.spec.features)
    figure, rest = _tally((r.status for r in verdict.results.values()), Status.PASSED)
    if unread:  # then how many there are is not known
        figure = f"{verdict.number(Status.PASSED):,}"
        rest += f"; {count(unread, 'file')} could not be read"
    met, coverage = _tally(statuses, RequirementStatus.MET), ("none", "was measured")
    if measured := verdict.run.coverage:
        coverage = f"{measured.share.percent}%", "of lines and branches, by scenarios alone"
    return {"Requirements": met, "Scenarios": (figure, rest), "Coverage": coverage}


def _tally(statuses: Iterable[StrEnum], best: StrEnum) -> tuple[str, str]:
    seen = Counter(statuses)
    others = [f"{seen[s]:,} {s}" for s in type(best) if seen[s] and s is not best]
    return f"{seen[best]:,} of {seen.total():,}", ", ".join([best, *others])


def approval_state(verdict: Verdict) -> str:
    approval = verdict.approval
    if approval.obstacles and not approval.record:
        return "The record of approval cannot be used."
    if approval.record is None:
        return "Nothing is approved: there is no approved.json."
    by = f" by {approval.record.name}" if approval.record.name else ""
    signed = f"{by} on {approval.record.date}"
    if approval.changes:
        return f"Changed since the approval{signed}: {count(len(approval.changes), 'change')}."
    if not approval.digest:
        return f"Not compared with the approval{signed}, because not everything could be read."
    if approval.additions:
        return f"Approved{signed}, with {count(len(approval.additions), 'addition')} since."
    return f"Approved{signed}, and unchanged since."
