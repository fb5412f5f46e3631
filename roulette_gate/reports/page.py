"""The living specification: one HTML file with this run's results in it."""

from collections import defaultdict
from functools import cache
from itertools import groupby

from jinja2 import Environment, PackageLoader, StrictUndefined

from .. import __version__
from ..judging import wording
from ..judging.verdict import RequirementStatus, Verdict
from ..problems import printable
from ..results import STAKE, Status
from ..specification import GAP, Block, Case, Feature, Requirement
from ..steps.machinery import values
from . import picture
from .anchors import Anchors

_SUBJECTS = {
    "wheel": "The wheel, its bins and their outcomes",
    "builder": "The bets on the table",
    "bet": "Naming, placing and paying a bet",
}


@cache
def templates() -> Environment:
    """Compile the templates. It takes a while, so it may be done ahead."""
    environment = Environment(
        loader=PackageLoader(str(__package__)),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    for name in environment.list_templates():
        environment.get_template(name)
    return environment


def render(verdict: Verdict) -> str:
    cases: dict[Block | Feature, list[Case]] = defaultdict(list)
    for case in verdict.spec.cases:
        cases[case.scenario].append(case)
        cases[case.feature].append(case)
    subjects: dict[str, list[Requirement]] = defaultdict(list)
    for requirement in verdict.spec.requirements.values():
        subjects[_subject(requirement)].append(requirement)
    page = (
        templates()
        .get_template("page.html")
        .render(
            verdict=verdict,
            wording=wording,
            version=__version__,
            anchors=Anchors(verdict.spec),
            cases=cases,
            subjects=subjects,
            feature_status={
                feature: Status.FAILED if feature.problems else verdict.status(cases[feature])
                for feature in verdict.spec.features
            },
            rows={(case.feature, case.line): case for case in verdict.spec.cases},
            picture=picture.draw(verdict),
            paragraphs=_paragraphs,
            Status=Status,
            RequirementStatus=RequirementStatus,
            STAKE=STAKE,
            values=values,
            GAP=GAP,
        )
    )
    return printable("\n".join(filter(None, map(str.strip, page.split("\n")))))


def _subject(requirement: Requirement) -> str:
    """Group by chapter, or else by the source up to its first colon or comma."""
    if requirement.chapter in _SUBJECTS:
        return _SUBJECTS[requirement.chapter]
    return requirement.source.partition(":")[0].partition(",")[0]


def _paragraphs(block: Block) -> list[str]:
    return [" ".join(lines) for filled, lines in groupby(block.prose.values(), bool) if filled]
