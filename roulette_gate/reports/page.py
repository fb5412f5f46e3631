"""The living specification: one HTML file with this run's results in it."""

from collections import defaultdict
from functools import cache
from itertools import groupby
from typing import Any

from .. import __version__
from ..approval.change import Change
from ..approval.record import fields
from ..approval.rows import Cells as Row
from ..judging import wording
from ..judging.findings import RequirementStatus
from ..judging.verdict import Verdict
from ..problems import printable
from ..results import Status
from ..specification import GAP, Block, Case, Feature, Requirement
from ..steps.machinery import values
from ..table import STAKE
from . import picture
from .anchors import Anchors

Tracked = dict[str, list[Change]]

_SUBJECTS = {
    "wheel": "The wheel, its bins and their outcomes",
    "builder": "The bets on the table",
    "bet": "Naming, placing and paying a bet",
}


@cache
def templates() -> Any:
    """Import Jinja and compile the templates. It takes a while, so it may be done meanwhile."""
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    environment.loader, environment.lstrip_blocks = PackageLoader(str(__package__)), True
    environment.globals.update(wording=wording, values=values, paragraphs=_paragraphs, GAP=GAP)
    environment.globals.update(Status=Status, RequirementStatus=RequirementStatus)
    environment.globals.update(version=__version__, STAKE=STAKE)
    for name in environment.list_templates():
        environment.get_template(name)
    return environment


def render(verdict: Verdict) -> str:
    """A fault in drawing the page must not cost the verdict, or the other reports."""
    template = templates().get_template
    try:
        page = template("page.html").render(_contents(verdict), verdict=verdict)
    except Exception as error:
        page = template("plain.html").render(verdict=verdict, error=repr(error))
    return printable("\n".join(filter(None, map(str.strip, page.split("\n")))))


def _contents(verdict: Verdict) -> dict[str, object]:
    spec, anchors = verdict.spec, Anchors(verdict.spec)
    cases: dict[Block | Feature, list[Case]] = defaultdict(list)
    set_ups: dict[str, dict[Block, None]] = defaultdict(dict)
    for case in spec.cases:
        cases[case.scenario].append(case)
        cases[case.feature].append(case)
        for context in verdict.plan.contexts.get(case, ()):
            set_ups[context][case.scenario] = None
    subjects: dict[str, list[Requirement]] = defaultdict(list)
    for requirement in spec.requirements.values():
        subjects[_subject(requirement)].append(requirement)
    tracked = anchors.sort([*verdict.approval.changes, *verdict.approval.additions])
    changed = {change.problem for change in verdict.approval.changes}
    statuses = {f: Status.FAILED if f.problems else verdict.status(cases[f]) for f in spec.features}
    return {
        "anchors": anchors,
        "problems": [problem for problem in verdict.problems if problem not in changed],
        "cases": cases,
        "subjects": subjects,
        "set_ups": {context: users for context, users in set_ups.items() if len(users) > 1},
        "feature_status": statuses,
        "rows": {(case.feature, case.line): case for case in spec.cases},
        "tracked": tracked,
        "earlier": _earlier_rows(spec.cases, anchors, tracked),
        "picture": picture.draw(verdict),
    }


def _earlier_rows(cases: list[Case], anchors: Anchors, tracked: Tracked) -> dict[Case, Row]:
    """Return what each changed row was when it was approved; for an added one, nothing."""
    pairs = [(at, *pair) for at in tracked for change in tracked[at] for pair in change.rows]
    was = {(at, frozenset(new.items())): old for at, old, new in pairs if new}
    keys = ((c, (anchors.of[c.scenario], frozenset(fields(c.cells).items()))) for c in cases[::-1])
    return {case: was.pop(key) for case, key in keys if key in was}


def _subject(requirement: Requirement) -> str:
    """Group by chapter, or else by the source up to its first colon or comma."""
    return _SUBJECTS.get(requirement.chapter, requirement.source.split(":")[0].split(",")[0])


def _paragraphs(block: Block) -> list[str]:
    return [" ".join(lines) for filled, lines in groupby(block.prose.values(), bool) if filled]
