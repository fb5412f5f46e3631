"""One run of the gate, from the command line to the exit code."""

import os
from argparse import Namespace
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from . import interrupts, options, paths
from .approval.comparison import approved, compare, read_approval
from .approval.record import FILE_NAME
from .approval.signing import signed_record
from .approval.storage import replacing
from .judging import wording
from .judging.judge import judge, pending_that_would_do, used_to_pass
from .judging.verdict import UNUSABLE, Judged, Verdict
from .model.problems import GATE, Problem, Unusable
from .model.selection import Scope
from .options import Outputs
from .reports import cucumber_json, github, junit, output, page, result_json, terminal
from .reports.ownership import own_files
from .running.job import Job
from .running.runner import run_job
from .surroundings.suite import find_suite

INTERRUPTED = 130


def command(argv: Sequence[str] | None, signals: list[int]) -> int:
    """``signals`` are those that came while the gate was starting."""
    try:
        with interrupts.allowed(signals):
            chosen = options.parse(argv)
            return _list_steps(chosen) if chosen.steps else _gate(chosen, argv)
    except output.Busy as busy:
        terminal.print_line(str(busy.problem))
        return UNUSABLE
    except Unusable as unusable:
        return _give_up(unusable.problem, UNUSABLE, argv)
    except KeyboardInterrupt:
        return _give_up(Problem(GATE, None, "the run was interrupted"), INTERRUPTED, argv)


def _list_steps(chosen: Namespace) -> int:
    _, run = run_job(_job(chosen), lambda *_: None)
    lines = map(str, run.problems or run.notes)
    is_printed = terminal.print_line("\n".join(lines))
    return 0 if is_printed and not run.problems else UNUSABLE


def _give_up(problem: Problem, code: int, argv: Sequence[str] | None) -> int:
    """Print ``problem``, and let no earlier report say otherwise."""
    if os.path.isabs(problem.file):
        problem = problem._replace(file=paths.shown(problem.file))
    terminal.print_line(str(problem))
    verdict = Verdict([problem])
    github.report(verdict)
    with suppress(Unusable, OSError):
        if outputs := options.outputs(argv):
            _replace_reports(verdict, outputs, code)
    return code


def _replace_reports(verdict: Verdict, outputs: Outputs, code: int) -> None:
    file = outputs.cucumber_json
    if file and cucumber_json.is_own(file):
        cucumber_json.clear(file)
        cucumber_json.write(verdict, file)
    if code == INTERRUPTED or own_files(outputs.folder):
        with output.claimed(outputs.folder):
            output.clear(outputs.folder)
            _publish(verdict, outputs._replace(cucumber_json=None), code)


def _job(chosen: Namespace) -> Job:
    suite = chosen.features and find_suite(chosen.features, chosen.settings, bool(chosen.against))
    needs_code = suite or chosen.extra_steps or chosen.conftests or not chosen.steps
    return Job(
        features=(chosen.features or paths.OWN_FEATURES).absolute(),
        features_name=Path(paths.shown(chosen.features or "features")),
        scope=_scope(chosen),
        extra_steps=_step_files(chosen.extra_steps),
        conftests=chosen.conftests,
        suite=suite,
        library=paths.LIBRARY,
        solution=chosen.against.resolve() if chosen.against and needs_code else None,
        settings=chosen.settings,
        is_in_place=chosen.in_place,
        timeout=chosen.timeout,
        only_list_steps=chosen.steps,
    )


def _step_files(named: list[Path]) -> list[Path]:
    files = list(dict.fromkeys(path.resolve() for path in named))
    for file in files:
        if not (file.is_file() and file.suffix == ".py" and "." not in file.stem):
            cause = "--extra-steps needs a Python file here, with a name such as our_steps.py"
            raise Unusable(str(file), None, cause)
    return files


def _scope(chosen: Namespace) -> Scope:
    is_signing = chosen.approve is not None
    return Scope(
        places=tuple(chosen.places),
        tags=chosen.tags,
        has_guards=chosen.strict or is_signing or not chosen.against,
        chapters=chosen.chapter,
        is_strict=chosen.strict,
        is_signing=is_signing,
        allows_pending=chosen.allow_pending,
        min_coverage=chosen.min_coverage,
    )


def _gate(chosen: Namespace, argv: Sequence[str] | None) -> int:
    job = _job(chosen)
    outputs = Outputs(chosen.out, chosen.cucumber_json)
    with output.claimed(outputs.folder):
        if outputs.cucumber_json:
            cucumber_json.clear(outputs.cucumber_json)
        output.clear(outputs.folder)
        verdict = _judge(job, chosen)
        if job.scope.is_signing and verdict.is_approvable:
            return _approve(verdict, job.features, chosen.approve, outputs)
        _publish(verdict, outputs, verdict.exit_code)
        _print(verdict, outputs)
        if job.scope.is_signing:
            terminal.print_line(f"\nNo approval was recorded. {_way_to_sign(verdict, argv)}")
        return verdict.exit_code


def _way_to_sign(verdict: Verdict, argv: Sequence[str] | None) -> str:
    """Pending is for what is not built yet, so it is never offered for what has broken."""
    if broken := used_to_pass(verdict):
        return wording.used_to_pass(broken)
    names = pending_that_would_do(verdict)
    if names is None:
        return "Put the problems right first."
    return f"To sign with what fails as pending, run:\n  {options.with_pending(argv, names)}"


def _judge(job: Job, chosen: Namespace) -> Verdict:
    approval = read_approval(job.features, job.features_name, job.scope.is_signing)
    pending = frozenset(chosen.pending) if job.scope.is_signing else approval.pending
    job = job._replace(scope=job.scope._replace(pending=pending))
    with ThreadPoolExecutor(1) as meanwhile, terminal.progress() as progress:
        meanwhile.submit(page.templates)
        meanwhile.submit(import_module, "coverage")
        plan, run = run_job(job, progress)
    judged = Judged(
        code=paths.shown(chosen.against) if chosen.against else "the built-in library",
        features=f"the folder {job.features_name}"
        if chosen.features
        else "the gate's own features",
        settings=chosen.settings and paths.shown(chosen.settings),
        is_a_clone=paths.is_a_clone(job.features.resolve().parent),
    )
    return judge(plan, run, compare(plan.spec, approval, job.scope.is_signing), judged)


def _approve(verdict: Verdict, folder: Path, signer: str, outputs: Outputs) -> int:
    """The old approval is replaced last: after the reports, and after its changes are printed."""
    record = signed_record(verdict.plan, verdict.results, signer, verdict.when.date())
    verdict = replace(verdict, problems=[], approval=approved(verdict.approval, record))
    _publish(verdict, outputs, verdict.exit_code)
    file = str(verdict.spec.folder / FILE_NAME)
    with interrupts.held():
        with replacing(record, folder / FILE_NAME, file):
            terminal.print_newly_approved(verdict)
        _print(verdict, outputs)
        terminal.print_line(f"\nThe approval is recorded in {file}.")
    return verdict.exit_code


def _publish(verdict: Verdict, outputs: Outputs, exit_code: int) -> None:
    reports = dict(verdict.run.coverage.reports if verdict.run.coverage else {})
    reports["junit.xml"] = junit.render(verdict).encode()
    reports["result.json"] = result_json.render(verdict, exit_code).encode()
    reports["index.html"] = page.render(verdict).encode()
    output.write(reports, outputs.folder)
    if outputs.cucumber_json:
        cucumber_json.write(verdict, outputs.cucumber_json)


def _print(verdict: Verdict, outputs: Outputs) -> None:
    terminal.print_verdict(verdict, outputs.folder)
    github.report(verdict)
