"""One run of the gate, from the command line to the exit code."""

from argparse import Namespace
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from . import interrupts, options, paths
from .approval.comparison import Comparison, compare
from .approval.record import FILE_NAME, record_of
from .approval.storage import write_record
from .judging.verdict import UNUSABLE, Verdict
from .plan import Plan
from .problems import GATE, Problem, Unusable
from .reports import github, junit, output, page, result_json, terminal
from .results import Run
from .running.job import Job
from .running.runner import run_job
from .selection import Scope
from .surroundings.code import code_passed_over

INTERRUPTED = 130


def command(argv: Sequence[str] | None, signals: list[int]) -> int:
    """``signals`` are those that came while the gate was starting."""
    try:
        with interrupts.allowed(signals):
            chosen = options.parse(argv)
            return _list_steps(chosen) if chosen.steps else _gate(chosen)
    except Unusable as unusable:
        return _give_up(unusable.problem, UNUSABLE, argv)
    except KeyboardInterrupt:
        return _give_up(Problem(GATE, None, "the run was interrupted"), INTERRUPTED, argv)


def _list_steps(chosen: Namespace) -> int:
    _, run = run_job(_job(chosen), lambda *_: None)
    lines = map(str, run.problems or run.notes)
    is_said = terminal.say("\n".join(lines))
    return 0 if is_said and not run.problems else UNUSABLE


def _give_up(problem: Problem, code: int, argv: Sequence[str] | None) -> int:
    """Tell ``problem``, and let no earlier report say otherwise."""
    terminal.say(str(problem))
    verdict = Verdict(Plan(), Run(problems=[problem]))
    with suppress(Unusable, OSError):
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
    job = _job(chosen)
    passed_over = [] if chosen.against else code_passed_over(chosen.features, job.library)
    output.clear(chosen.out)
    verdict = before = _judge(job, chosen, passed_over)
    if chosen.approve is not None:
        verdict = _approve(verdict, job.features, chosen.approve)
    publish(verdict, chosen.out, verdict.exit_code)
    terminal.print_verdict(verdict, chosen.out)
    if chosen.approve is not None:
        terminal.print_approving(before, is_done=verdict is not before)
    github.report(verdict)
    return verdict.exit_code


def _judge(job: Job, chosen: Namespace, passed_over: list[str]) -> Verdict:
    with ThreadPoolExecutor(1) as meanwhile, terminal.progress() as progress:
        meanwhile.submit(page.templates)
        meanwhile.submit(import_module, "coverage")
        plan, run = run_job(job, progress)
    return Verdict(
        plan,
        run,
        approval=compare(plan.spec, job.features),
        subject=str(chosen.against or "the project's library"),
        origin=f"the folder {chosen.features}" if chosen.features else "the gate's own features",
        passed_over=passed_over,
        min_coverage=chosen.min_coverage,
        needs_approval=chosen.strict and chosen.approve is None,
    )


def _approve(verdict: Verdict, folder: Path, name: str) -> Verdict:
    """Record the specification, if nothing but its changes stands against it."""
    before = verdict.approval
    if replace(verdict, approval=replace(before, changes=[])).exit_code:
        return verdict
    record = record_of(verdict.spec)
    record.date = verdict.when.date().isoformat()
    record.name = " ".join(name.split())
    write_record(record, folder / FILE_NAME, str(verdict.spec.folder / FILE_NAME))
    return replace(verdict, approval=Comparison(record, before.digest))


def publish(verdict: Verdict, out: Path, exit_code: int) -> None:
    reports = dict(verdict.run.coverage.reports if verdict.run.coverage else {})
    reports["junit.xml"] = junit.render(verdict).encode()
    reports["result.json"] = result_json.render(verdict, exit_code).encode()
    reports["index.html"] = page.render(verdict).encode()
    output.write(reports, out)
