"""One run of the gate, from the command line to the exit code."""

from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from . import options
from .bundled import files
from .problems import GATE, Problem, Unusable
from .reading.folder import read_folder
from .reports import junit, output, page, terminal
from .results import Run
from .running.runner import run_cases
from .specification import Specification
from .verdict import Verdict, applies

REFUSED, INTERRUPTED = 2, 130


def command(argv: Sequence[str] | None, allow_interrupts: Callable[[], None]) -> int:
    try:
        allow_interrupts()
        chosen = options.parse(argv)
        if not chosen.steps:
            return _gate(chosen)
        terminal.print_steps()
        return 0
    except Unusable as refusal:
        problem, code = refusal.problem, REFUSED
    except KeyboardInterrupt:
        problem, code = Problem(GATE, None, "the run was interrupted"), INTERRUPTED
    terminal.say(str(problem))
    with suppress(Unusable, KeyboardInterrupt):
        out = options.output_folder(argv)
        if code == INTERRUPTED or output.holds_reports(out):
            output.clear(out)
            _publish(Verdict(Specification(), Run(problems=[problem]), "nothing"), out)
    return code


def _gate(chosen: Namespace) -> int:
    output.clear(chosen.out)
    spec = read_folder(chosen.features or files.FEATURES, chosen.features or Path("features"))
    against = chosen.against is not None
    cases = [case for case in spec.cases if case.sound and applies(case, spec, against)]
    with TemporaryDirectory(prefix=f"{GATE}-") as scratch, terminal.progress() as progress:
        run = Run()
        if cases:
            run = run_cases(cases, chosen.against, chosen.timeout, Path(scratch), progress)
        subject = str(chosen.against) if against else Verdict.subject
        verdict = Verdict(spec, run, subject, against, chosen.min_coverage)
        _publish(verdict, chosen.out)
    terminal.print_verdict(verdict, chosen.out)
    return verdict.exit_code


def _publish(verdict: Verdict, out: Path) -> None:
    texts = {"junit.xml": junit.render(verdict), "index.html": page.render(verdict)}
    output.write(verdict.run.reports | {name: text.encode() for name, text in texts.items()}, out)
