"""What the gate prints."""

import os
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..judging import wording
from ..judging.findings import RequirementStatus
from ..judging.lines import blamed_place, steps_to_blame
from ..judging.verdict import UNUSABLE, Verdict
from ..model.problems import GATE, count, printable, some_of
from ..model.results import Status
from ..paths import shown


def print_line(text: str) -> bool:
    """Print a line that may hold users' text, in which no CI service can find a command."""
    return write(re.sub(r"(?m)^(\s*:)(?=:)|(##)(?=\w*\[)", r"\1\2 ", printable(text)))


def write(text: str) -> bool:
    """Tell whether the text arrived. A full disk or a lost terminal does not change the verdict."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    try:
        print(text.encode(encoding, "backslashreplace").decode(encoding), flush=True)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):  # with that, the reader has seen enough
            with suppress(OSError):
                os.write(2, f"{GATE}: the output cannot be written: {error.strerror}\n".encode())
            return False
    return True


def print_verdict(verdict: Verdict, out: Path) -> None:
    unmet = [] if verdict.exit_code == UNUSABLE else verdict.having(RequirementStatus.UNMET)
    _section("Found:", verdict.run.found)
    _section("", verdict.problems)
    _section("Unmet requirements:", [", ".join(unmet)] if unmet else [])
    _section("Undecided until the fault is mended:", _undecided(verdict))
    _section("Pending requirements:", wording.statements(verdict, verdict.pending))
    _section("Why they fail:", verdict.pending_failures)
    _section("Steps to write for them:", wording.steps_to_write(verdict))
    _print_snippets(verdict)
    _section("Added since the approval:", [new.message for new in verdict.approval.additions])
    _section("Untraced scenarios, which claim no requirement:", _untraced(verdict))
    _section("Notes, which do not count against you:", verdict.notes)
    _section("Not applicable:", _inapplicable(verdict))
    print_line(wording.sentence(verdict))
    facts = {name: " ".join(figure) for name, figure in wording.figures(verdict).items()}
    facts["Judged"] = f"{verdict.judged.code}, against {verdict.judged.features}"
    if verdict.judged.settings:
        facts["Judged"] += f", with the settings in {verdict.judged.settings}"
    if tests := wording.test_modules(verdict):
        facts["Tests"] = tests
    facts["Approval"] = wording.approval_state(verdict)
    facts["Report"] = shown(out / "index.html")
    for name, fact in facts.items():
        print_line(f"  {name:<13} {fact}")


def print_newly_approved(verdict: Verdict) -> None:
    _section("Now approved:", verdict.approval.newly_approved)


def _print_snippets(verdict: Verdict) -> None:
    where = "named steps/*_steps.py" if verdict.judged.is_a_clone else "of --extra-steps"
    if snippets := wording.snippets(verdict):
        print_line(f"You can start from these, in a file {where}:\n\n{snippets}\n")


def _section(title: str, items: Iterable[object]) -> None:
    lines = [str(item).replace("\n", " ") for item in items]
    if lines and title:
        print_line("\n  ".join([title, *lines]) + "\n")
    elif lines:
        print_line("\n".join(lines) + "\n")


def _untraced(verdict: Verdict) -> list[str]:
    files = {case.scenario: case.feature.file for case in verdict.plan.to_run if not case.claims}
    return [f'{file}:{scenario.line}: "{scenario.name}"' for scenario, file in files.items()]


def _inapplicable(verdict: Verdict) -> list[str]:
    results = verdict.results.values()
    reasons = Counter(result.reason for result in results if result.status is Status.INAPPLICABLE)
    return [f"{count(number, 'scenario')}: {reason}" for reason, number in reasons.items()]


def _undecided(verdict: Verdict) -> list[str]:
    """List the requirements that wait on each fault, under the place where it is reported."""
    steps = steps_to_blame(verdict.results) if verdict.problems else {}
    waiting: dict[str, list[str]] = {}
    for name in verdict.having(RequirementStatus.UNDECIDED):
        causes = (verdict.results[case].follows for case in verdict.requirements[name].cases)
        if cause := next(filter(None, causes), None):
            place = blamed_place(cause, verdict.results[cause], steps)
            waiting.setdefault(str(place), []).append(name)
    return [f"{some_of(ids, 8)} (see {place})" for place, ids in waiting.items()]


@contextmanager
def progress() -> Iterator[Callable[[int, int], None]]:
    """Count scenarios on one line of a terminal. A log gets nothing."""
    live = sys.stderr.isatty()

    def show(text: str) -> None:
        if live:
            with suppress(OSError):  # the terminal has hung up
                os.write(sys.stderr.fileno(), f"\r{text:<40}\r".encode())

    show("Starting")
    try:
        yield lambda done, total: show(f"Running scenario {done:,} of {total:,}")
    finally:
        show("")
