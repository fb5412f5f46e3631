"""One run of the gate, from the command line to the exit code."""

from argparse import Namespace
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from . import options, paths
from .approval.changes import Comparison, compare
from .approval.record import FILE_NAME, record_of, write_record
from .judging.verdict import UNUSABLE, Verdict
from .plan import Plan, Scope
from .problems import GATE, Problem, Unusable
from .reports import github, junit, output, page, result_json, terminal
from .results import Run
from .running.events import Job
from .running.runner import run_job

INTERRUPTED = 130


def command(argv: Sequence[str] | None, allow_interrupts: Callable[[], None]) -> int:
    try:
        allow_interrupts()
        chosen = options.parse(argv)
        if not chosen.steps:
            return _gate(chosen)
        run = run_job(_job(chosen), lambda *_: None)[1]
        is_said = terminal.say("\n".join(map(str, run.problems or run.notes)))
        return 0 if is_said and not run.problems else UNUSABLE
    except Unusable as unusable:
        problem, code = unusable.problem, UNUSABLE
    except KeyboardInterrupt:
        problem, code = Problem(GATE, None, "the run was interrupted"), INTERRUPTED
    terminal.say(str(problem))
    verdict = Verdict(Plan(), Run(problems=[problem]))
    with suppress(Unusable, OSError, KeyboardInterrupt):
        github.report(verdict)
        out = options.output_folder(argv)
        if out and (code == INTERRUPTED or output.own_files(out)):
            output.clear(out)
            publish(verdict, out, code)
    return code


def _job(chosen: Namespace) -> Job:
    is_strict = chosen.strict or chosen.approve is not None
    has_guards = is_strict or not chosen.against
    return Job(
        features=(chosen.features or paths.OWN_FEATURES).absolute(),
        features_name=chosen.features or Path("features"),
        scope=Scope(tuple(chosen.places), chosen.tags, has_guards, chosen.chapter, is_strict),
        extra_steps=list(dict.fromkeys(path.resolve() for path in chosen.extra_steps)),
        library=paths.LIBRARY,
        solution=chosen.against and chosen.against.resolve(),
        timeout=chosen.timeout,
        only_list_steps=chosen.steps,
    )


def _gate(chosen: Namespace) -> int:
    job, is_approving = _job(chosen), chosen.approve is not None
    output.clear(chosen.out)
    with ThreadPoolExecutor(1) as meanwhile, terminal.progress() as progress:
        meanwhile.submit(page.templates)
        meanwhile.submit(import_module, "coverage")
        plan, run = run_job(job, progress)
    subject = str(chosen.against or "the project's library")
    origin = f"the folder {chosen.features}" if chosen.features else "the gate's own features"
    approval, is_due = compare(plan.spec, job.features), chosen.strict and not is_approving
    verdict = before = Verdict(plan, run, approval, subject, origin, chosen.min_coverage, is_due)
    if is_approving:
        verdict = _approve(verdict, job.features, chosen.approve)
    publish(verdict, chosen.out, verdict.exit_code)
    terminal.print_verdict(verdict, chosen.out)
    if is_approving:
        terminal.print_approving(before, is_done=verdict is not before)
    github.report(verdict)
    return verdict.exit_code


def _approve(verdict: Verdict, folder: Path, name: str) -> Verdict:
    """Record the specification, if nothing but its changes stands against it."""
    before = verdict.approval
    if replace(verdict, approval=replace(before, changes=[])).exit_code:
        return verdict
    record = record_of(verdict.spec)
    record.date, record.name = verdict.when.date().isoformat(), " ".join(name.split())
    write_record(record, folder / FILE_NAME, str(verdict.spec.folder / FILE_NAME))
    return replace(verdict, approval=Comparison(record, before.digest))


def publish(verdict: Verdict, out: Path, exit_code: int) -> None:
    reports = dict(verdict.run.coverage.reports if verdict.run.coverage else {})
    reports["junit.xml"] = junit.render(verdict).encode()
    reports["result.json"] = result_json.render(verdict, exit_code).encode()
    reports["index.html"] = page.render(verdict).encode()
    output.write(reports, out)
