"""The living specification: one HTML file with this run's results in it."""

from collections import defaultdict
from itertools import groupby

from jinja2 import Environment, PackageLoader, StrictUndefined

from ..reading.cases import PLACEHOLDER
from ..results import Status
from ..specification import Block, Case
from ..table import STAKE
from ..verdict import Verdict, percent
from . import picture
from .anchors import Anchors
from .text import printable


def render(verdict: Verdict) -> str:
    environment = Environment(
        loader=PackageLoader(str(__package__)),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    cases: dict[Block, list[Case]] = defaultdict(list)
    for case in verdict.spec.cases:
        cases[case.scenario].append(case)
    page = environment.get_template("page.html").render(
        verdict=verdict,
        anchors=Anchors(verdict.spec),
        cases=cases,
        rows={(case.feature, case.line): case for case in verdict.spec.cases},
        picture=picture.draw(verdict),
        paragraphs=_paragraphs,
        percent=percent,
        Status=Status,
        STAKE=STAKE,
        PLACEHOLDER=PLACEHOLDER,
    )
    return printable("\n".join(map(str.strip, page.split("\n"))))


def _paragraphs(block: Block) -> list[str]:
    return [" ".join(lines) for filled, lines in groupby(block.prose.values(), bool) if filled]
