"""The verdict in words, the same on the terminal and in every report."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum

from ..approval.change import Change
from ..model.chapters import CHAPTERS, through
from ..model.problems import count, some_of, were
from ..model.results import Status
from ..model.specification import Case
from ..reading.snippets import IMPORTS
from .findings import RequirementStatus
from .verdict import UNUSABLE, Verdict


def headline(verdict: Verdict) -> str:
    """Return the two or three words that lead. Only a whole run is ever called accepted."""
    if verdict.plan.scope.is_partial:
        if verdict.exit_code:
            return "Part failed"
        return "Part pending" if verdict.number(Status.PENDING) else "Part passed"
    return "Not accepted" if verdict.exit_code else "Accepted"


def sentence(verdict: Verdict) -> str:
    if verdict.exit_code == UNUSABLE:
        problems = count(len(verdict.problems) - len(verdict.changes), "problem")
        reasons = [f"{problems} must be put right first", *_changed(verdict)]
        return " ".join([f"{headline(verdict)}: {', and '.join(reasons)}.", *_pending(verdict)])
    sentences = _why_not(verdict) if verdict.exit_code else [_why_so(verdict)]
    sentences += _pending(verdict)
    if left_out := verdict.number(Status.INAPPLICABLE) + verdict.number(Status.NOT_SELECTED):
        sentences.append(f"{were(left_out, 'scenario')} left out.")
    return " ".join(sentences)


def _pending(verdict: Verdict) -> list[str]:
    names = verdict.pending
    return [f"Pending (agreed, and not built yet): {', '.join(names)}."] if names else []


def _why_so(verdict: Verdict) -> str:
    lead = headline(verdict)
    if verdict.plan.scope.is_partial:
        return f"{lead}: only some scenarios ran, so this is no verdict on the whole."
    lead += _for_which_chapters(verdict)
    limits = []
    if any(result.status.is_left_out for result in verdict.results.values()):
        limits.append("applies")
    if verdict.pending:
        limits.append("is not pending")
    subject = f"every requirement that {' and '.join(limits)}" if limits else "every requirement"
    return f"{lead}: {subject} is met."


def _for_which_chapters(verdict: Verdict) -> str:
    due = verdict.plan.scope.chapters
    if due and due not in map(through, CHAPTERS):
        titles = [title for chapter, title in CHAPTERS.items() if chapter in due]
        return f" for the {' and '.join(titles)} chapters"
    if verdict.through_chapter:
        return f" through the {CHAPTERS[verdict.through_chapter]} chapter"
    return ""


def _why_not(verdict: Verdict) -> list[str]:
    reasons = ", ".join(_reasons(verdict)) or verdict.problems[0].cause.partition("\n")[0]
    sentences = [f"{headline(verdict)}: {reasons}."]
    if verdict.through_chapter and verdict.run.is_solution:
        sentences.append(f"It passes through the {CHAPTERS[verdict.through_chapter]} chapter.")
    return sentences


def _reasons(verdict: Verdict) -> list[str]:
    reasons = []
    for status, ending in (Status.FAILED, "failed"), (Status.NOT_RUN, "did not run"):
        if number := verdict.number(status):
            reasons.append(f"{count(number, 'scenario')} {ending}")
    if unmet := verdict.having(RequirementStatus.UNMET):
        reasons.append(f"{_requirements_are(unmet)} unmet")
    undecided = verdict.having(RequirementStatus.UNDECIDED)
    if undecided and not verdict.plan.scope.is_partial:
        reasons.append(f"{_requirements_are(undecided)} undecided")
    if verdict.plan.scope.refuses_pending and verdict.pending:
        reasons.append("--strict allows nothing to be pending")
    return reasons + _changed(verdict)


def _requirements_are(names: list[str]) -> str:
    verb = "is" if len(names) == 1 else "are"
    return f"{count(len(names), 'requirement')} {verb}"


def _changed(verdict: Verdict) -> list[str]:
    if not verdict.approval.changes:
        return []
    differences = _differences(verdict.approval.changes, verdict.approval.additions)
    return [f"the approved specification has {differences}"]


def _differences(changes: list[Change], additions: list[Change]) -> str:
    numbers = {"change": len(changes), "addition": len(additions)}
    return " and ".join(count(number, noun) for noun, number in numbers.items() if number)


def figures(verdict: Verdict) -> dict[str, tuple[str, str]]:
    """Return the headline and the rest, for requirements, scenarios and coverage."""
    statuses = [finding.status for finding in verdict.requirements.values()]
    return {
        "Requirements": _tally(statuses, RequirementStatus.MET),
        "Scenarios": _scenario_figure(verdict),
        "Coverage": _coverage_figure(verdict),
    }


def _scenario_figure(verdict: Verdict) -> tuple[str, str]:
    figure, rest = _tally([result.status for result in verdict.results.values()], Status.PASSED)
    unread = sum(feature.root is None for feature in verdict.spec.features)
    if unread:  # then how many there are is not known
        figure = f"{verdict.number(Status.PASSED):,}"
        rest += f"; {count(unread, 'file')} could not be read"
    return figure, rest


def _coverage_figure(verdict: Verdict) -> tuple[str, str]:
    coverage = verdict.run.coverage
    if coverage is None:
        return "none", "was measured"
    rest = "of lines and branches, by scenarios alone"
    if coverage.excluded:
        rest += f"; {were(coverage.excluded, 'line')} excluded by # pragma: no cover or the like"
    return f"{coverage.share.percent}%", rest


def _tally(statuses: Iterable[StrEnum], best: StrEnum) -> tuple[str, str]:
    seen = Counter(statuses)
    others = [f"{seen[each]:,} {each}" for each in type(best) if seen[each] and each is not best]
    return f"{seen[best]:,} of {seen.total():,}", ", ".join([best, *others])


def test_modules(verdict: Verdict) -> str:
    """Name the project's test modules that ran; "" if the gate bound the features itself."""
    modules = some_of(verdict.run.test_modules, 10)
    return f"{modules}, under the project's own pytest" if modules else ""


def statements(verdict: Verdict, names: list[str]) -> list[str]:
    return [f"{name}: {verdict.spec.requirements[name].statement}" for name in names]


def steps_to_write(verdict: Verdict) -> list[str]:
    steps = ((problem.place, problem.missing_step) for problem in verdict.steps_to_write)
    return [f"{place}: {step.text}{step.hint}" for place, step in steps if step]


def snippets(verdict: Verdict) -> str:
    """Return a module with a function for each step to write; "" if there are none."""
    functions = list(dict.fromkeys(verdict.steps_to_write.values()))
    return "\n\n\n".join([IMPORTS, *functions]) if functions else ""


def used_to_pass(cases: list[Case]) -> str:
    names = some_of([f'"{case.name}"' for case in cases])
    what = f"{count(len(cases), 'scenario')} used to pass, at the last approval"
    return f"{what}, and nothing in the text has changed: {names}. Mend the code first."


def approval_state(verdict: Verdict) -> str:
    approval = verdict.approval
    if len(approval.records) > 1:
        return "The record of approval has a merge conflict."
    if approval.problems and not approval.record:
        return "The record of approval cannot be used."
    if approval.record is None:
        return "Nothing is approved: there is no approved.json."
    by = f" by {approval.record.name}" if approval.record.name else ""
    signed = f"{by} on {approval.record.date}"
    differences = _differences(approval.changes, approval.additions)
    if approval.changes:
        return f"Last approved{signed}. Since then, the specification has had {differences}."
    if not approval.digest:
        return f"Not compared with the approval{signed}, because not everything could be read."
    if approval.additions:
        return f"Approved{signed}, with {differences} since."
    return f"Approved{signed}, and unchanged since."
