"""Every case once: to be run, or left out with a reason."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import accumulate, takewhile
from pathlib import Path
from typing import NamedTuple

from cucumber_tag_expressions import parse as parse_tags

from .problems import GATE, Place, Problem, did_you_mean, printable
from .results import Result, Status
from .specification import CHAPTERS, Block, Case, Feature, Specification

_GUARD = 'the requirement is of the kind "decision", which --against leaves out'


class Scope(NamedTuple):
    """What a run was asked to judge."""

    places: tuple[Place, ...] = ()
    tags: str | None = None
    has_guards: bool = True
    """False for someone else's solution, which answers only for what the book asks."""
    chapter: str | None = None
    is_strict: bool = False
    """Whether every scenario must run and pass."""

    @property
    def is_part(self) -> bool:
        return bool(self.places) or self.tags is not None


@dataclass
class Plan:
    spec: Specification = field(default_factory=Specification)
    scope: Scope = field(default_factory=Scope)
    to_run: list[Case] = field(default_factory=list)
    left_out: dict[Case, Result] = field(default_factory=dict)
    excused: dict[str, str] = field(default_factory=dict)
    """The requirements that do not apply, each with the reason."""
    problems: list[Problem] = field(default_factory=list)
    """Those in the selection, and in the text that it selects."""
    notes: list[str] = field(default_factory=list)
    contexts: dict[Case, list[str]] = field(default_factory=dict)
    """The name under which each step's coverage is recorded."""


def make_plan(spec: Specification, scope: Scope) -> Plan:
    decisions = {id for id, r in spec.requirements.items() if r.kind == "decision"}
    guards = set() if scope.has_guards else decisions
    later = {id: why_not_due(r.chapter, scope.chapter) for id, r in spec.requirements.items()}
    excused = {id: why for id, why in later.items() if why} | dict.fromkeys(guards, _GUARD)
    plan = Plan(spec, scope, excused=excused, notes=list(map(str, spec.notes)))
    selected = _select(plan)
    reasons = _reasons_not_to_run(spec, excused, guards)
    for case in spec.cases:
        if case not in selected:
            plan.left_out[case] = Result(Status.NOT_SELECTED, "it is outside the part that was run")
        elif case.problems:
            plan.left_out[case] = Result(Status.NOT_RUN, "a problem in its text stopped it")
        elif case in reasons:
            plan.left_out[case] = Result(Status.INAPPLICABLE, reasons[case])
        else:
            plan.to_run.append(case)
    plan.contexts = dict(_contexts(plan.to_run))
    return plan


def _contexts(cases: list[Case]) -> Iterator[tuple[Case, list[str]]]:
    """Name the context of each step: its scenario, or the set-up that it shares with others."""
    openings, users = {}, defaultdict[str, set[Block]](set)
    for case in cases:
        givens = [step.text for step in takewhile(lambda step: step.kind == "given", case.steps)]
        openings[case] = list(accumulate(givens[:5], "{}; {}".format))
        for opening in openings[case]:
            users[opening].add(case.scenario)
    for case in cases:
        own = f"{case.feature.file}: {case.scenario.name}"
        if case.row and case.headings[-1].claims:
            own += f" (the table on line {case.headings[-1].line})"
        shared = [f"Set-up: {opening}" for opening in openings[case] if len(users[opening]) > 1]
        rest = [own + " (set-up)" * (step.kind == "given") for step in case.steps[len(shared) :]]
        yield case, list(map(printable, shared + rest))


def comes_after(chapter: str, other: str | None) -> bool:
    order = list(CHAPTERS)
    return chapter in order and other in order and order.index(chapter) > order.index(str(other))


def why_not_due(chapter: str, last_due: str | None) -> str | None:
    is_later = comes_after(chapter, last_due)
    return f"it belongs to the {CHAPTERS[chapter]} chapter" if is_later else None


def _reasons_not_to_run(
    spec: Specification, excused: dict[str, str], guards: set[str]
) -> dict[Case, str]:
    """A case is excused with all that it claims, or if it was written for a guard.

    The second never costs a requirement its last check, so a stray tag cannot switch one off.
    """
    nearest = {case: block.claims for case in spec.cases for block in case.headings if block.claims}
    for_a_guard = {case for case, claims in nearest.items() if guards.intersection(claims)}
    checked = {id for case in spec.cases if case not in for_a_guard for id in case.claims}
    reasons = {}
    for case in spec.cases:
        due = case.claims - excused.keys()
        if case in for_a_guard and due <= checked:
            reasons[case] = _GUARD
        elif case.claims and not due:
            reasons[case] = excused[min(case.claims)]
    return reasons


def _select(plan: Plan) -> set[Case]:
    """Return the cases in scope, and put their problems into the plan."""
    spec, scope = plan.spec, plan.scope
    cases, unread = set(spec.cases), {feature for feature in spec.features if not feature.root}
    unmatched = []
    if scope.places:
        found = {place: _at(place, spec) for place in scope.places}
        cases = {case for _, at in found.values() for case in at}
        unread &= {feature for features, _ in found.values() for feature in features}
        for place, (features, at) in found.items():
            if not at and unread.isdisjoint(features):
                what = "scenario or row" if features else f"feature file of {spec.folder}"
                advice = "" if features else "; name another folder of features with --features"
                unmatched.append(Problem(place.file, place.line, f"no {what} is here{advice}"))
    if scope.tags is not None:
        expression = parse_tags(scope.tags)
        cases = {case for case in cases if expression.evaluate(case.tags)}
        tags = {tag for case in spec.cases for tag in case.tags}
        for typed in re.findall(r"@(?:\\.|[^\s()])+", scope.tags):
            if (tag := re.sub(r"\\(.)", r"\1", typed)) not in tags:
                plan.notes.append(f"--tags: no scenario has the tag {tag}{did_you_mean(tag, tags)}")
        if not (cases or unread or unmatched):
            unmatched.append(Problem(GATE, None, f'--tags "{scope.tags}" selects no scenario'))
    touched = unread | {case.feature for case in cases}
    files = [f for f in spec.features if f in touched or not scope.is_part]
    part = replace(spec, features=files, cases=[case for case in spec.cases if case in cases])
    plan.problems = part.problems + (unmatched if spec.features else [])
    return cases


def _at(place: Place, spec: Specification) -> tuple[set[Feature], list[Case]]:
    """Return the files at a path, and those of their cases that a line belongs to."""
    # A path that is not here may be one of the gate's own features, as messages name them.
    is_here = os.path.exists(place.file)
    path = Path(os.path.realpath(place.file) if is_here else place.file)
    paths = {f: Path(os.path.realpath(f.path) if is_here else f.file) for f in spec.features}
    features = {feature for feature, own in paths.items() if own.is_relative_to(path)}
    cases = [case for case in spec.cases if case.feature in features]
    if place.line is None:
        return features, cases
    return features, [c for c in cases if paths[c.feature] == path and place.line in _lines(c)]


def _lines(case: Case) -> set[int]:
    own = case.headings, case.scenario.steps, case.headings[-1].table[:1]
    return {case.line, *(part.line for parts in own for part in parts)}
