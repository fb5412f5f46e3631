"""Which cases the command line asks for."""

import os
import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from cucumber_tag_expressions import parse as parse_tags

from roulette_bdd.failures import Place

from ..paths import shown
from .chapters import Chapters
from .problems import GATE, Problem, did_you_mean
from .specification import Case, Feature, Specification


class Scope(NamedTuple):
    """What a run was asked to judge, and how strictly."""

    places: tuple[Place, ...] = ()
    tags: str | None = None
    has_guards: bool = True
    """False for someone else's solution, which answers only for what the book asks."""
    chapters: Chapters | None = None
    """Those that are due, if the command line says."""
    is_strict: bool = False
    is_signing: bool = False
    allows_pending: bool = False
    pending: frozenset[str] = frozenset()
    """The IDs of the pending requirements."""
    min_coverage: float | None = None

    @property
    def needs_every_scenario(self) -> bool:
        return self.is_strict or self.is_signing

    @property
    def needs_approval(self) -> bool:
        return self.is_strict and not self.is_signing

    @property
    def refuses_pending(self) -> bool:
        return self.is_strict and not self.allows_pending

    def may_be_pending(self, case: Case) -> bool:
        return bool(case.claims) and case.claims <= self.pending

    @property
    def is_partial(self) -> bool:
        return bool(self.places) or self.tags is not None


@dataclass
class Selection:
    cases: set[Case]
    unread: set[Feature]
    """The files that could not be read, and may hold what was asked for."""
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def select(spec: Specification, scope: Scope) -> Selection:
    """Return the cases in scope, with the problems in their text and in the selection itself."""
    unread = {feature for feature in spec.features if not feature.root}
    selection = Selection(set(spec.cases), unread)
    if scope.places:
        _keep_places(selection, scope.places, spec)
    if scope.tags is not None:
        _keep_tagged(selection, scope.tags, spec)
    in_scope = _part_of(spec, selection) if scope.is_partial else spec
    unmatched = selection.problems if spec.features else []
    selection.problems = in_scope.problems + unmatched
    return selection


def _keep_places(selection: Selection, places: tuple[Place, ...], spec: Specification) -> None:
    named_features: set[Feature] = set()
    named_cases: set[Case] = set()
    for place in dict.fromkeys(places):
        features, cases = _at(place, spec)
        named_features |= features
        named_cases |= cases
        if not features:
            remedy = "name another folder of features with --features"
            cause = f"no feature file of {spec.folder} is here; {remedy}"
            selection.problems.append(Problem(shown(place.file), place.line, cause))
        elif not cases and selection.unread.isdisjoint(features):
            selection.problems.append(
                Problem(shown(place.file), place.line, "no scenario or row is here")
            )
    selection.cases &= named_cases
    selection.unread &= named_features


def _keep_tagged(selection: Selection, tags: str, spec: Specification) -> None:
    expression = parse_tags(tags)
    selection.cases = {case for case in selection.cases if expression.evaluate(case.tags)}
    in_use = {tag for case in spec.cases for tag in case.tags}
    for escaped in re.findall(r"@(?:\\.|[^\s()])+", tags):
        tag = re.sub(r"\\(.)", r"\1", escaped)
        if tag not in in_use:
            hint = did_you_mean(tag, in_use)
            selection.notes.append(f"--tags: no scenario has the tag {tag}{hint}")
    if not (selection.cases or selection.unread or selection.problems):
        selection.problems.append(Problem(GATE, None, f'--tags "{tags}" selects no scenario'))


def _part_of(spec: Specification, selection: Selection) -> Specification:
    touched = selection.unread | {case.feature for case in selection.cases}
    features = [feature for feature in spec.features if feature in touched]
    cases = [case for case in spec.cases if case in selection.cases]
    return replace(spec, features=features, cases=cases)


def _at(place: Place, spec: Specification) -> tuple[set[Feature], set[Case]]:
    """Return the files at a path, and those of their cases that a line belongs to."""
    if os.path.exists(place.file):
        path = Path(os.path.realpath(place.file))
        paths = {feature: Path(os.path.realpath(feature.path)) for feature in spec.features}
    else:  # it may be one of the gate's own features, as messages name them
        path = Path(place.file)
        paths = {feature: Path(feature.file) for feature in spec.features}
    features = {feature for feature, own in paths.items() if own.is_relative_to(path)}
    if place.line is None:
        return features, {case for case in spec.cases if case.feature in features}
    in_file = (case for case in spec.cases if paths[case.feature] == path)
    return features, {case for case in in_file if place.line in _lines(case)}


def _lines(case: Case) -> set[int]:
    """Return the lines by which a case can be named."""
    headings = {heading.line for heading in case.headings}
    steps = {step.line for step in case.scenario.steps}
    column_names = {row.line for row in case.headings[-1].table[:1]}
    return {case.line, *headings, *steps, *column_names}
