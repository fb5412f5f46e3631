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
from .approval.comparison import Comparison, approved, compare, read_approval
from .approval.record import FILE_NAME, fields, record_of
from .approval.storage import replacing
from .judging.judge import judge
from .judging.verdict import UNUSABLE, Judged, Verdict
from .model.problems import GATE, Category, Problem, Unusable
from .model.selection import Scope
from .reports import github, junit, output, page, result_json, terminal
from .reports.ownership import own_files
from .running.job import Job
from .running.runner import run_job
from .surroundings.code import code_passed_over

INTERRUPTED = 130


def command(argv: Sequence[str] | None, signals: list[int]) -> int:
    """``signals`` are those that came while the gate was starting."""
    try:
        with interrupts.allowed(signals):
            chosen = options.parse(argv)
            return _list_steps(chosen) if chosen.steps else _gate(chosen)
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
    terminal.print_line(str(problem))
    if os.path.isabs(problem.file):
        problem = problem._replace(file=paths.shown(problem.file))
    verdict = Verdict([problem])
    with suppress(Unusable, OSError):
        github.report(verdict)
        out = options.output_folder(argv)
        if out and (code == INTERRUPTED or own_files(out)):
            with output.claimed(out):
                output.clear(out)
                publish(verdict, out, code)
    return code


def _job(chosen: Namespace) -> Job:
    return Job(
        features=(chosen.features or paths.OWN_FEATURES).absolute(),
        features_name=Path(paths.shown(chosen.features or "features")),
        scope=_scope(chosen),
        extra_steps=list(dict.fromkeys(path.resolve() for path in chosen.extra_steps)),
        library=paths.LIBRARY,
        solution=chosen.against and chosen.against.resolve(),
        timeout=chosen.timeout,
        only_list_steps=chosen.steps,
    )


def _scope(chosen: Namespace) -> Scope:
    is_signing = chosen.approve is not None
    return Scope(
        places=tuple(chosen.places),
        tags=chosen.tags,
        has_guards=chosen.strict or is_signing or not chosen.against,
        chapter=chosen.chapter,
        is_strict=chosen.strict,
        is_signing=is_signing,
        allows_pending=chosen.allow_pending,
        min_coverage=chosen.min_coverage,
    )


def _gate(chosen: Namespace) -> int:
    job = _job(chosen)
    passed_over = [] if chosen.against else code_passed_over(chosen.features, job.library)
    with output.claimed(chosen.out):
        output.clear(chosen.out)
        verdict = _judge(job, chosen, passed_over)
        if chosen.approve is not None and _is_approvable(verdict):
            return _approve(verdict, job.features, chosen)
        publish(verdict, chosen.out, verdict.exit_code)
        _tell(verdict, chosen)
        return verdict.exit_code


def _tell(verdict: Verdict, chosen: Namespace) -> None:
    terminal.print_verdict(verdict, chosen.out)
    if chosen.approve is not None:
        terminal.print_whether_approved(verdict)
    github.report(verdict)


def _judge(job: Job, chosen: Namespace, passed_over: list[str]) -> Verdict:
    approval = read_approval(job.features, job.features_name)
    job = job._replace(scope=job.scope._replace(pending=_pending(chosen, approval)))
    with ThreadPoolExecutor(1) as meanwhile, terminal.progress() as progress:
        meanwhile.submit(page.templates)
        meanwhile.submit(import_module, "coverage")
        plan, run = run_job(job, progress)
    code = paths.shown(chosen.against) if chosen.against else "the project's library"
    features = f"the folder {job.features_name}" if chosen.features else "the gate's own features"
    return judge(
        plan, run, compare(plan.spec, approval), Judged(code, features, tuple(passed_over))
    )


def _pending(chosen: Namespace, approval: Comparison) -> frozenset[str]:
    if chosen.approve is not None:
        return frozenset(chosen.pending)
    return frozenset(approval.record.pending if approval.record else ())


def _is_approvable(verdict: Verdict) -> bool:
    """Tell whether nothing but its changes stands against the specification."""
    return verdict.problems == verdict.problems_of(Category.CHANGE)


def _approve(verdict: Verdict, folder: Path, chosen: Namespace) -> int:
    """The old approval is replaced last: after the reports, and after its changes are printed."""
    record = record_of(verdict.spec)
    record.date = verdict.when.date().isoformat()
    record.name = " ".join(chosen.approve.split())
    record.pending = sorted(verdict.plan.scope.pending)
    for scenario in record.scenarios:
        pending = filter(verdict.plan.scope.may_be_pending, scenario.cases)
        passed = [case for case in pending if verdict.results[case].has_run_to_its_end]
        scenario.passed = [fields(case.cells) for case in passed]
    verdict = replace(verdict, problems=[], approval=approved(verdict.approval, record))
    publish(verdict, chosen.out, verdict.exit_code)
    with interrupts.held():
        with replacing(record, folder / FILE_NAME, str(verdict.spec.folder / FILE_NAME)):
            terminal.print_newly_approved(verdict)
        _tell(verdict, chosen)
    return verdict.exit_code


def publish(verdict: Verdict, out: Path, exit_code: int) -> None:
    reports = dict(verdict.run.coverage.reports if verdict.run.coverage else {})
    reports["junit.xml"] = junit.render(verdict).encode()
    reports["result.json"] = result_json.render(verdict, exit_code).encode()
    reports["index.html"] = page.render(verdict).encode()
    output.write(reports, out)
