"""The verdict in Cucumber's JSON, for Xray, Jenkins and their like.

They work out a scenario's status from its steps. So a scenario that the gate did not pass always
has a step that did not, and a problem of the whole run is a failed scenario of its own. What a
partial run did not select is left out, as by Cucumber: Jenkins would count it as failed.
"""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any

from ..files import write_whole
from ..judging.verdict import Verdict
from ..model.problems import GATE, Category, Problem, Unusable, printable
from ..model.results import Result, Status
from ..model.specification import Block, Case, Feature, Step
from .ownership import start_of

_MARK = re.compile(rf'\A\[\s*\{{\s*"id": "{GATE};')
_NANOSECONDS = 10**9
Json = dict[str, Any]


def is_own(file: Path) -> bool:
    return bool(_MARK.match(start_of(file)))


def clear(file: Path) -> None:
    """Remove an earlier report, or the empty file that mktemp made. Refuse anything else."""
    with _writing(file):
        if is_own(file) or (file.is_file() and not file.lstat().st_size):
            file.unlink()
    _require_free(file)


def write(verdict: Verdict, file: Path) -> None:
    _require_free(file)
    text = json.dumps(list(_features(verdict)), indent=1)
    with _writing(file):
        file.parent.mkdir(parents=True, exist_ok=True)
        write_whole(file, f"{text}\n".encode())


def _require_free(file: Path) -> None:
    if os.path.lexists(file):
        cause = "this is not the gate's Cucumber report; move it, or choose another --cucumber-json"
        raise Unusable(str(file), None, cause)


@contextmanager
def _writing(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = f"the Cucumber report cannot be written here ({error.strerror})"
        raise Unusable(str(file), None, cause) from None


def _features(verdict: Verdict) -> Iterator[Json]:
    results = verdict.results
    selected = (case for case in results if results[case].status is not Status.NOT_SELECTED)
    for feature, cases in groupby(selected, lambda case: case.feature):
        yield _feature(feature, list(cases), verdict)
    problems = [each for each in verdict.problems if each.category is not Category.SCENARIO]
    if problems:
        elements = [_problem(problem, line) for line, problem in enumerate(problems, 2)]
        yield _heading(f"{GATE};run", "Feature", GATE, 1) | {"uri": GATE, "elements": elements}


def _heading(id: str, keyword: str, name: str, line: int) -> Json:
    return {"id": id, "keyword": keyword, "name": printable(name), "line": line, "description": ""}


def _feature(feature: Feature, cases: list[Case], verdict: Verdict) -> Json:
    root = cases[0].headings[0]
    return {
        **_heading(f"{GATE};{feature.file}", root.keyword, feature.title, root.line),
        "uri": Path(feature.file).as_posix(),
        "description": _description(root),
        "tags": _tags([root]),
        "elements": [_scenario(case, verdict) for case in cases],
    }


def _scenario(case: Case, verdict: Verdict) -> Json:
    result = verdict.results[case]
    seconds = dict(enumerate(verdict.run.step_seconds.get(case, ())))
    steps = case.steps or [Step("*", "(no steps)", case.line, "")]
    return {
        **_heading(f"{case.feature.file};{case.line}", case.scenario.keyword, case.name, case.line),
        "type": "scenario",
        "description": _description(case.scenario),
        "tags": _tags(list(case.headings)),
        "steps": [
            _step(step) | {"result": _result(result, index, seconds.get(index, 0))}
            for index, step in enumerate(steps)
        ],
    }


def _description(block: Block) -> str:
    return "\n".join(block.prose.values()).strip()


def _tags(headings: list[Block]) -> list[Json]:
    lines = {tag: line for heading in headings for tag, line in heading.tags.items()}
    return [{"name": tag, "line": line} for tag, line in lines.items()]


def _step(step: Step) -> Json:
    entry: Json = {"keyword": f"{step.keyword} ", "name": printable(step.text), "line": step.line}
    if step.table:
        entry["rows"] = [{"cells": row.cells} for row in step.table]
    if step.doc_string is not None:
        entry["doc_string"] = {"value": step.doc_string, "line": step.line + 1}
    return entry


def _result(result: Result, step: int, seconds: float) -> Json:
    """A case that stopped in no one step has its reason on the first."""
    entry: Json = {"status": "passed", "duration": round(seconds * _NANOSECONDS)}
    stopped_at = 0 if result.status.is_left_out else result.step or 0
    if result.status is Status.PASSED or step < stopped_at:
        return entry
    entry["status"] = "skipped"
    if step == stopped_at:
        entry["error_message"] = printable(f"{result.status}: {result.message_with_code}")
        if result.status.needs_work:
            entry["status"] = "failed" if result.status.is_red else "pending"
    return entry


def _problem(problem: Problem, line: int) -> Json:
    """``line`` only tells it apart from the others, as some consumers need."""
    result = {"status": "failed", "duration": 0, "error_message": printable(problem.cause)}
    step = {"keyword": "* ", "name": printable(str(problem.place)), "line": line, "result": result}
    heading = _heading(f"{GATE};{line}", "Scenario", str(problem), line)
    return heading | {"type": "scenario", "tags": [], "steps": [step]}
