"""One run of the gate, from the command line to the exit code."""

from argparse import Namespace
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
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
from .running.runner import list_steps, run_job

INTERRUPTED = 130


def command(argv: Sequence[str] | None, allow_interrupts: Callable[[], None]) -> int:
    try:
        allow_interrupts()
        chosen = options.parse(argv)
        if not chosen.steps:
            return _gate(chosen)
        for line in list_steps(_job(chosen)):
            terminal.say(line)
        return 0
    except Unusable as unusable:
        problem, code = unusable.problem, UNUSABLE
    except KeyboardInterrupt:
        problem, code = Problem(GATE, None, "the run was interrupted"), INTERRUPTED
    terminal.say(str(problem))
    verdict = Verdict(Plan(), Run(problems=[problem]))
    with suppress(Unusable, KeyboardInterrupt):
        github.report(verdict)
        out = options.output_folder(argv)
        if code == INTERRUPTED or output.holds_reports(out):
            output.clear(out)
            _publish(verdict, out, code)
    return code


def _features_folder(chosen: Namespace) -> Path | None:
    """Return the folder that was named, or that is here. Otherwise the gate's own will run."""
    here = Path("features")
    return chosen.features or (here if (here / "requirements.toml").exists() else None)


def _job(chosen: Namespace) -> Job:
    folder = _features_folder(chosen)
    return Job(
        features=(folder or paths.OWN_FEATURES).absolute(),
        features_name=folder or Path("features"),
        scope=Scope(tuple(chosen.places), chosen.tags, not chosen.against, chosen.chapter),
        extra_steps=[path.absolute() for path in chosen.extra_steps],
        library=paths.LIBRARY,
        solution=chosen.against and chosen.against.resolve(),
        timeout=chosen.timeout,
    )


def _gate(chosen: Namespace) -> int:
    job, folder = _job(chosen), _features_folder(chosen)
    if chosen.approve is not None:
        require_approvable(job, chosen.approve, is_default=folder is None)
    output.clear(chosen.out)
    with ThreadPoolExecutor(1) as meanwhile, terminal.progress() as progress:
        meanwhile.submit(page.templates)
        plan, run = run_job(job, progress)
    verdict = before = Verdict(
        plan,
        run,
        compare(plan.spec, job.features),
        subject=str(chosen.against or "the project's library"),
        origin=f"the folder {folder}" if folder else "the gate's own features",
        min_coverage=chosen.min_coverage,
    )
    if chosen.approve is not None:
        verdict = approve(verdict, job.features, chosen.approve)
    _publish(verdict, chosen.out, verdict.exit_code)
    terminal.print_verdict(verdict, chosen.out)
    if chosen.approve is not None:
        terminal.print_approving(before, is_done=verdict is not before)
    github.report(verdict)
    return verdict.exit_code


def _publish(verdict: Verdict, out: Path, exit_code: int) -> None:
    texts = {
        "junit.xml": junit.render(verdict),
        "result.json": result_json.render(verdict, exit_code),
        "index.html": page.render(verdict),
    }
    reports = verdict.run.coverage.reports if verdict.run.coverage else {}
    output.write(reports | {name: text.encode() for name, text in texts.items()}, out)


def require_approvable(job: Job, name: str, is_default: bool) -> None:
    """``is_default`` says that the features are the gate's own, which nobody asked for."""
    folder = job.features.resolve()
    if job.scope.is_part or job.scope.chapter not in (None, "bet"):
        cause = "needs a whole run; leave out the paths, --tags and --chapter"
    elif name.partition(":")[0].endswith(".feature") or ("/" in name and Path(name).exists()):
        cause = f'takes a person\'s name, and "{name}" is a path; only a whole run can be approved'
    elif is_default or folder.is_relative_to(paths.PACKAGE) or "site-packages" in folder.parts:
        cause = "will not write among the gate's own features; name your folder with --features"
    else:
        return
    raise Unusable(GATE, None, f"--approve {cause}")


def approve(verdict: Verdict, folder: Path, name: str) -> Verdict:
    """Record the specification, if nothing but its changes stands against it."""
    before = verdict.approval
    if replace(verdict, approval=replace(before, changes=[])).exit_code:
        return verdict
    record = record_of(verdict.spec)
    record.date, record.name = verdict.when.date().isoformat(), " ".join(name.split())
    write_record(record, folder / FILE_NAME, str(verdict.spec.folder / FILE_NAME))
    return replace(verdict, approval=Comparison(record, before.digest))
