"""Annotations and a job summary on GitHub Actions. In both, users' text stays text."""

import os
import re
from pathlib import Path

from roulette_bdd.failures import Place

from ..judging import wording
from ..judging.findings import RequirementStatus
from ..judging.verdict import Verdict
from ..model.problems import GATE, Problem, printable
from . import terminal

SUMMARY_BYTES = 1024 * 1024
_MOST_LISTED = 30
_LONGEST = 500


def report(verdict: Verdict) -> None:
    if os.environ.get("GITHUB_ACTIONS") != "true":
        return
    for problem in verdict.problems:
        terminal.write(_annotation(problem, wording.headline(verdict)))
    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        try:
            with open(path, "ab") as file:
                summary = _summary(verdict).encode()
                if file.tell() + len(summary) <= SUMMARY_BYTES:  # past it, GitHub drops them all
                    file.write(summary)
        except OSError as error:
            terminal.print_line(f"{GATE}: the job summary cannot be written: {error.strerror}")


def _annotation(problem: Problem, headline: str) -> str:
    """Point at the feature, or at the judged code if the repository holds only that."""
    places = (_in_repository(place) for place in (problem.place, problem.code) if place)
    file, line = next(filter(None, places), (None, None))
    fields = {"file": file, "line": line, "title": f"{GATE} ({headline.lower()})"}
    given = (f"{key}={_escaped(str(value), ':,')}" for key, value in fields.items() if value)
    cause = (problem.brief or problem.cause) if file else str(problem)
    return f"::error {','.join(given)}::{_escaped(cause)}"


def _in_repository(place: Place) -> Place | None:
    path = Path(os.path.expanduser(place.file)).resolve()
    root = _checkout(path)
    if place.file == GATE or not (path.is_relative_to(root) and path.exists()):
        return None
    return Place(path.relative_to(root).as_posix(), place.line)


def _checkout(path: Path) -> Path:
    """Return the outermost repository in the workspace, which checkout's ``path`` puts deeper."""
    repositories = [folder for folder in path.parents if (folder / ".git").exists()]
    if "GITHUB_WORKSPACE" not in os.environ:
        return repositories[0] if repositories else Path.cwd()
    workspace = Path(os.environ["GITHUB_WORKSPACE"]).resolve()
    inside = [folder for folder in repositories if folder.is_relative_to(workspace)]
    return inside[-1] if inside else workspace


def _escaped(text: str, more: str = "") -> str:
    return re.sub(f"[%\r\n{more}]", lambda found: f"%{ord(found[0]):02X}", printable(text))


def _summary(verdict: Verdict) -> str:
    sign = "❌" if verdict.exit_code else "✅"
    lines = ["", f"### {sign} {wording.headline(verdict)}", ""]
    lines += [_code(wording.sentence(verdict)), ""]
    lines += [f"- {name}: {' '.join(figure)}" for name, figure in wording.figures(verdict).items()]
    lines.append(f"- Approval: {_code(wording.approval_state(verdict))}")
    lines += _section("Problems", list(map(str, verdict.problems)))
    lines += _section(
        "Unmet requirements", wording.statements(verdict, verdict.having(RequirementStatus.UNMET))
    )
    lines += _section("Pending requirements", wording.statements(verdict, verdict.pending))
    lines += _section("Why they fail", list(map(str, verdict.pending_failures)))
    lines += _section("Steps to write for them", wording.steps_to_write(verdict))
    return "\n".join(lines) + "\n"


def _section(title: str, items: list[str]) -> list[str]:
    if not items:
        return []
    lines = ["", f"#### {title}", ""]
    lines += [f"- {_code(item)}" for item in items[:_MOST_LISTED]]
    if len(items) > _MOST_LISTED:
        lines.append(f"- and {len(items) - _MOST_LISTED:,} more, in the reports")
    return lines


def _code(text: str) -> str:
    """A code span is the one place where GitHub adds no link, mention or emoji."""
    text = " ".join(printable(text).split())[:_LONGEST]
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{fence} {text} {fence}"
