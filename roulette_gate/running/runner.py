"""Start the worker, and reconcile what it reports with the cases that had to run."""

import json
import os
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from ..against.loading import home_of, is_theirs
from ..bundled import LIBRARY
from ..problems import GATE, Problem, shown
from ..results import Result, Run, Status
from ..specification import Case
from ..table import TableBet
from .measure import coverage_reports, report_files

_ESCAPE = re.compile(r"\\(x[0-9a-f]{2}|u[0-9a-f]{4}|U000[0-9a-f]{5})")
"""How the watchdog writes a character beyond ASCII."""


def run_cases(
    cases: list[Case],
    against: Path | None,
    timeout: float,
    scratch: Path,
    progress: Callable[[int, int], None],
) -> Run:
    """Give each case exactly one result, and leave the coverage reports in ``scratch``."""
    subject = against.resolve() if against else LIBRARY
    places = [(os.path.abspath(case.feature.path), case.line) for case in cases]
    job = {"places": places, "subject": str(subject), "against": bool(against), "timeout": timeout}
    (scratch / "job.json").write_text(json.dumps(job))
    (scratch / "cwd").mkdir()
    log = scratch / "worker.log"
    with (
        log.open("wb") as errors,
        subprocess.Popen(
            [sys.executable, "-P", "-B", "-m", f"{__package__}.worker", scratch],
            cwd=scratch / "cwd",
            env=os.environ | _environment(),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
        ) as worker,
    ):
        try:
            record = _Record(cases)
            record.follow(worker.stdout or (), progress)
            worker.wait()
        finally:
            worker.kill()
    if record.files is None and not record.run.problems:
        record.cut_short(_cause_of_death(log.read_text(errors="replace"), subject, timeout))
    elif record.files:
        record.run.modules = coverage_reports(scratch, record.files)
        record.run.reports = report_files(scratch)
    return record.reconciled()


def _environment() -> dict[str, str]:
    return {
        "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
    }


def _cause_of_death(log: str, subject: Path, timeout: float) -> Problem:
    """Read the stack that the worker's watchdog wrote, or else the worker's last words."""
    log = _ESCAPE.sub(lambda escape: chr(int(escape[1][1:], 16)), log)
    frames = re.findall(r'File "(.*)", line (\d+)', log)
    own = [(shown(file), int(line)) for file, line in frames if is_theirs(file, home_of(subject))]
    file, line = own[0] if own else (shown(subject), None)
    if log.startswith("Timeout") or "\nTimeout" in log:
        cause = f"the code was stopped after {timeout:g} s; look for an endless loop or wait"
        return Problem(file, line, cause)
    said = re.findall(r"(?im)^.*(?:error|exception).*", log)
    if said and not own:
        return Problem(GATE, None, f"the scenarios could not be run: {said[-1]}{_addopts()}")
    return Problem(file, line, "the code brought Python to a sudden end")


def _addopts() -> str:
    options = os.environ.get("PYTEST_ADDOPTS")
    return f"; PYTEST_ADDOPTS is set to {options!r}, so try without it" if options else ""


class _Record:
    """The worker's events, one JSON object a line."""

    def __init__(self, cases: list[Case]) -> None:
        self.cases = cases
        self.run = Run()
        self.files: list[str] | None = None
        """The files that were measured; None until the worker has finished."""
        self._current: Case | None = None
        self._steps: list[str] = []
        self._results: dict[Case, list[Result]] = defaultdict(list)
        self._unrun = f"pytest skipped or deselected it{_addopts()}"

    def follow(self, lines: Iterable[str], progress: Callable[[int, int], None]) -> None:
        for line in lines:
            match json.loads(line) if line.endswith("\n") else None:
                case {"begin": index}:
                    self._current, self._steps = self.cases[index], []
                case {"step": text}:
                    self._steps.append(text)
                case {"end": fields}:
                    self._end(fields)
                    progress(len(self._results), len(self.cases))
                case {"unusable": [file, number, cause]}:
                    self.run.problems.append(Problem(shown(file), number, cause))
                    self._unrun = "the implementation cannot be used"
                case {"done": files, "table": table, "notes": notes}:
                    self.files, self.run.notes = files, notes
                    self.run.table = [TableBet(*bet) for bet in table]

    def _end(self, fields: dict[str, Any]) -> None:
        case, self._current = self._current, None
        assert case is not None
        if "wanted" in fields:
            fields["wanted"] = TableBet(*fields["wanted"])
        if "origin" in fields:
            file, line = fields.pop("origin")
            fields["got"] += f" (at {shown(file)}:{line})"
        result = Result(Status(fields.pop("status")), **fields)
        if result.status is not Status.PASSED:
            result = result._replace(step=len(self._steps) - 1 if self._steps else None)
        elif self._steps != [step.text for step in case.steps]:
            result = Result(Status.NOT_RUN, got="pytest passed it without running its own steps")
        self._results[case].append(result)

    def cut_short(self, problem: Problem) -> None:
        self._unrun = "the run was cut short"
        if self._current is None:
            self.run.problems.append(problem)
        else:
            self._end({"status": Status.FAILED, "got": f"{problem.cause} (at {problem.place})"})

    def reconciled(self) -> Run:
        for case in self.cases:
            results = self._results[case]
            why = f"pytest ran it {len(results)} times{_addopts()}" if results else self._unrun
            once = len(results) == 1
            self.run.results[case] = results[0] if once else Result(Status.NOT_RUN, got=why)
        return self.run
