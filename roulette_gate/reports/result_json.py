"""result.json: the whole verdict, for programs."""

import json
from typing import Any

from roulette_bdd.notes import Landing, Note

from .. import __version__
from ..approval.change import Change
from ..approval.comparison import Comparison
from ..judging import wording
from ..judging.verdict import Verdict
from ..model.coverage import Coverage
from ..model.problems import GATE, Problem
from ..model.specification import Case
from ..model.step_notes import Override


def render(verdict: Verdict, exit_code: int) -> str:
    coverage = verdict.run.coverage
    report = {
        "format": 1,
        "tool": GATE,
        "version": __version__,
        "accepted": verdict.is_accepted,
        "exit_code": exit_code,
        "verdict": wording.sentence(verdict),
        "whole_run": not verdict.plan.scope.is_partial,
        "through_chapter": verdict.through_chapter if verdict.run.is_solution else None,
        "time": verdict.when.isoformat(timespec="seconds"),
        "judged": {
            "features": verdict.judged.features,
            "code": verdict.judged.code,
            "settings": verdict.judged.settings,
            "test_modules": verdict.run.test_modules,
            "specification_digest": verdict.approval.digest or None,
            "code_digest": coverage and coverage.code_digest,
        },
        "approval": _approval(verdict.approval),
        "pending": verdict.pending,
        "steps_to_write": [
            {
                "file": step.file,
                "line": step.line,
                "step": step.missing_step.text,
                "snippet": snippet,
            }
            for step, snippet in verdict.steps_to_write.items()
            if step.missing_step
        ],
        "requirements": [_requirement(name, verdict) for name in verdict.requirements],
        "scenarios": [_scenario(case, verdict) for case in verdict.results],
        "problems": [_problem(each) | {"stops": each.stops or None} for each in verdict.problems],
        "notes": verdict.notes,
        "coverage": coverage and _coverage(coverage),
    }
    return json.dumps(report, indent=1) + "\n"


def _approval(approval: Comparison) -> dict[str, Any] | None:
    if approval.record is None:
        return None
    return {
        "name": approval.record.name or None,
        "date": approval.record.date,
        "pending": approval.record.pending,
        "newly_approved": approval.newly_approved,
        "changes": list(map(_change, approval.changes)),
        "additions": [addition.message for addition in approval.additions],
    }


def _change(change: Change) -> dict[str, Any]:
    rows = [{"before": row.before, "after": row.after or None} for row in change.rows]
    return _problem(change.problem) | {"rows": rows}


def _requirement(name: str, verdict: Verdict) -> dict[str, Any]:
    requirement = verdict.spec.requirements[name]
    finding = verdict.requirements[name]
    return {
        "id": name,
        "status": finding.status,
        "statement": requirement.statement,
        "fields": requirement.others,
        "reason": finding.reason or None,
        "functions": finding.functions,
    }


def _scenario(case: Case, verdict: Verdict) -> dict[str, Any]:
    result = verdict.results[case]
    return {
        "name": case.name,
        "file": case.feature.file,
        "line": case.line,
        "tags": case.tags,
        "status": result.status,
        "reason": str(result.reason) or None,
        "understood": [
            {"line": case.steps[step].line, **_note(note)}
            for step, note in verdict.step_notes[case]
        ],
    }


def _note(note: Note | Override) -> dict[str, Any]:
    if isinstance(note, Landing):
        return {"ball": note.number, "bets": [payment._asdict() for payment in note.bets]}
    return note._asdict()


def _coverage(coverage: Coverage) -> dict[str, Any]:
    unreached = [
        {"file": module.name, "line": line, "text": text}
        for module in coverage.modules
        for line, text in module.unreached.items()
    ]
    functions = [
        {"name": each.name, "file": each.module.name, "line": each.line, "lines": each.statements}
        for each in coverage.unreached_functions
    ]
    return {
        **coverage.share._asdict(),
        "excluded": coverage.excluded,
        "unreached": unreached,
        "unreached_functions": functions,
    }


def _problem(problem: Problem) -> dict[str, Any]:
    return {"file": problem.file, "line": problem.line, "cause": problem.cause}
