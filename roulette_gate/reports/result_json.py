"""result.json: the whole verdict, for programs."""

import json
from typing import Any

from .. import __version__
from ..judging import wording
from ..judging.verdict import Verdict
from ..problems import GATE, Problem


def render(verdict: Verdict, exit_code: int) -> str:
    spec, approval, coverage = verdict.spec, verdict.approval, verdict.run.coverage
    report = {
        "format": 1,
        "tool": GATE,
        "version": __version__,
        "accepted": verdict.is_accepted,
        "exit_code": exit_code,
        "verdict": wording.sentence(verdict),
        "whole_run": not verdict.plan.scope.is_part,
        "through_chapter": verdict.through if verdict.run.found else None,
        "time": verdict.when.isoformat(timespec="seconds"),
        "judged": {
            "features": verdict.origin,
            "code": verdict.subject,
            "specification_digest": approval.digest or None,
            "code_digest": coverage and coverage.code_digest,
        },
        "approval": approval.record
        and {
            "name": approval.record.name or None,
            "date": approval.record.date,
            "changes": [
                _problem(change.problem)
                | {"rows": [{"before": old, "after": new or None} for old, new in change.rows]}
                for change in approval.changes
            ],
            "additions": [addition.told for addition in approval.additions],
        },
        "requirements": [
            {
                "id": id,
                "status": finding.status,
                "statement": spec.requirements[id].statement,
                "fields": spec.requirements[id].others,
                "reason": finding.reason or None,
                "functions": verdict.functions_reached(id),
            }
            for id, finding in verdict.requirements.items()
        ],
        "scenarios": [
            {
                "name": case.name,
                "file": case.feature.file,
                "line": case.line,
                "tags": case.tags,
                "status": result.status,
                "reason": str(result.reason) or None,
            }
            for case, result in verdict.results.items()
        ],
        "problems": list(map(_problem, verdict.problems)),
        "notes": verdict.notes,
        "coverage": coverage
        and {
            **coverage.share._asdict(),
            "unreached": [
                {"file": module.name, "line": line, "text": text}
                for module in coverage.modules
                for line, text in module.unreached.items()
            ],
        },
    }
    return json.dumps(report, indent=1) + "\n"


def _problem(problem: Problem) -> dict[str, Any]:
    return {"file": problem.file, "line": problem.line, "cause": problem.cause}
