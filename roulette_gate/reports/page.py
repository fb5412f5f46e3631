"""The living specification: one HTML file with this run's results in it."""

from collections import defaultdict
from functools import cache
from itertools import groupby
from typing import Any

from roulette_bdd import values

from .. import __version__
from ..approval.comparison import Comparison
from ..judging import wording
from ..judging.findings import RequirementStatus
from ..judging.verdict import Verdict
from ..model.plan import Plan
from ..model.problems import Category, count, printable
from ..model.results import Status
from ..model.specification import PLACEHOLDER, Block
from ..model.table import STAKE
from . import picture
from .anchors import Anchors
from .outline import Outline
from .pending_rules import pending_rules
from .subjects import by_subject


@cache
def templates() -> Any:
    """Import Jinja and compile the templates. It takes a while, so it may be done meanwhile."""
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader(str(__package__)),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(wording=wording, values=values, paragraphs=_paragraphs, count=count)
    environment.globals.update(
        Status=Status, RequirementStatus=RequirementStatus, Category=Category
    )
    environment.globals.update(version=__version__, STAKE=STAKE, PLACEHOLDER=PLACEHOLDER)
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
    lines = [line.strip() for line in page.split("\n")]
    return printable("\n".join(filter(None, lines)))


def _contents(verdict: Verdict) -> dict[str, object]:
    anchors = Anchors(verdict.spec)
    return {
        "spec": verdict.spec,
        "approval": verdict.approval,
        "overall": _overall_status(verdict),
        "signed": _approval_status(verdict.approval),
        "anchors": anchors,
        "outline": Outline(verdict, anchors),
        "problems": [
            problem for problem in verdict.problems if problem.category is not Category.CHANGE
        ],
        "pending_rules": pending_rules(verdict),
        "changes": verdict.changes,
        "additions": verdict.approval.additions,
        "subjects": by_subject(verdict.spec),
        "set_ups": _shared_set_ups(verdict.plan),
        "picture": picture.draw(verdict),
    }


def _overall_status(verdict: Verdict) -> Status:
    if verdict.exit_code:
        return Status.FAILED
    return Status.PASSED if verdict.is_accepted else Status.UNDECIDED


def _approval_status(approval: Comparison) -> Status:
    if approval.changes or approval.problems:
        return Status.FAILED
    return Status.PASSED if approval.record and approval.digest else Status.NOT_RUN


def _shared_set_ups(plan: Plan) -> dict[str, list[Block]]:
    users: dict[str, dict[Block, None]] = defaultdict(dict)
    for case, contexts in plan.contexts.items():
        for context in contexts:
            users[context][case.scenario] = None
    return {context: list(scenarios) for context, scenarios in users.items() if len(scenarios) > 1}


def _paragraphs(block: Block) -> list[str]:
    return [" ".join(lines) for filled, lines in groupby(block.prose.values(), bool) if filled]
