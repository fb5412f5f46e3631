"""Every case once: to be run, or left out with a reason."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate, takewhile

from .chapters import why_not_due
from .problems import Category, Problem, printable
from .results import Result, Status
from .selection import Scope, select
from .specification import Block, Case, Specification

_GUARD = 'the requirement is of the kind "decision", which --against leaves out'
_LONGEST_SET_UP = 5


@dataclass
class Plan:
    spec: Specification = field(default_factory=Specification)
    scope: Scope = field(default_factory=Scope)
    to_run: list[Case] = field(default_factory=list)
    left_out: dict[Case, Result] = field(default_factory=dict)
    not_applicable: dict[str, str] = field(default_factory=dict)
    """The requirements that do not apply, each with the reason."""
    problems: list[Problem] = field(default_factory=list)
    """The problems in the selection, and in the text that it selects."""
    notes: list[str] = field(default_factory=list)
    contexts: dict[Case, list[str]] = field(default_factory=dict)
    """The name under which each step's coverage is recorded."""


def make_plan(spec: Specification, scope: Scope) -> Plan:
    selection = select(spec, scope)
    guards = _guards_left_out(spec, scope)
    not_applicable = _not_due(spec, scope) | dict.fromkeys(guards, _GUARD)
    notes = [*map(str, spec.notes), *selection.notes]
    plan = Plan(
        spec, scope, not_applicable=not_applicable, problems=selection.problems, notes=notes
    )
    reasons = _reasons_not_to_run(spec, not_applicable, guards)
    for case in spec.cases:
        if case not in selection.cases:
            plan.left_out[case] = Result(Status.NOT_SELECTED, "it is outside the part that was run")
        elif case.problems:
            plan.left_out[case] = Result(Status.NOT_RUN, _why_stopped(case))
        elif case in reasons:
            plan.left_out[case] = Result(Status.INAPPLICABLE, reasons[case])
        else:
            plan.to_run.append(case)
    plan.contexts = dict(_contexts(plan.to_run, scope))
    return plan


def _why_stopped(case: Case) -> str:
    of_its_test = (each.cause for each in case.problems if each.category is Category.SCENARIO)
    return next(of_its_test, "a problem in its text stopped it")


def _guards_left_out(spec: Specification, scope: Scope) -> set[str]:
    if scope.has_guards:
        return set()
    shipped = (each for each in spec.requirements.values() if each.is_shipped)
    return {each.id for each in shipped if each.kind == "decision"}


def _not_due(spec: Specification, scope: Scope) -> dict[str, str]:
    reasons = {}
    for requirement in spec.requirements.values():
        if reason := why_not_due(requirement.chapter, scope.chapters):
            reasons[requirement.id] = reason
    return reasons


def _contexts(cases: list[Case], scope: Scope) -> Iterator[tuple[Case, list[str]]]:
    """Name the context of each step: its scenario, or the set-up that it shares with others.

    A case that may be pending shares none, because its coverage counts only if it passes.
    """
    set_ups = {case: [] if scope.may_be_pending(case) else _set_ups(case) for case in cases}
    users: dict[str, set[Block]] = defaultdict(set)
    for case in cases:
        for set_up in set_ups[case]:
            users[set_up].add(case.scenario)
    for case in cases:
        names = [f"Set-up: {set_up}" for set_up in set_ups[case] if len(users[set_up]) > 1]
        own = _own_context(case, scope)
        for step in case.steps[len(names) :]:
            names.append(f"{own} (set-up)" if step.kind == "given" else own)
        yield case, list(map(printable, names))


def _set_ups(case: Case) -> list[str]:
    """Return the first Given, then the first two, and so on."""
    givens = [step.text for step in takewhile(lambda step: step.kind == "given", case.steps)]
    return list(accumulate(givens[:_LONGEST_SET_UP], "{}; {}".format))


def _own_context(case: Case, scope: Scope) -> str:
    name = f"{case.feature.file}: {case.scenario.name}"
    if case.row and scope.may_be_pending(case):
        return f"{name} (the row on line {case.line})"
    if case.row and case.headings[-1].claims:
        return f"{name} (the table on line {case.headings[-1].line})"
    return name


def _reasons_not_to_run(
    spec: Specification, not_applicable: dict[str, str], guards: set[str]
) -> dict[Case, str]:
    """A case is left out if none of its requirements applies, or if it was written for a guard.

    The second never costs a requirement its last check, so a stray tag cannot switch one off.
    """
    for_a_guard = {
        case for case in spec.cases if case.is_shipped and guards & _nearest_claims(case)
    }
    checked = {claim for case in spec.cases if case not in for_a_guard for claim in case.claims}
    reasons = {}
    for case in spec.cases:
        due = case.claims - not_applicable.keys()
        if case in for_a_guard and due <= checked:
            reasons[case] = _GUARD
        elif case.claims and not due:
            reasons[case] = not_applicable[min(case.claims)]
    return reasons


def _nearest_claims(case: Case) -> set[str]:
    for heading in reversed(case.headings):
        if heading.claims:
            return set(heading.claims)
    return set()
