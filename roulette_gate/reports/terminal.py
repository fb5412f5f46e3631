"""What the gate prints."""

import os
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..approval.record import FILE_NAME
from ..judging import wording
from ..judging.findings import RequirementStatus
from ..judging.verdict import Verdict
from ..problems import GATE, count, printable, some_of
from ..results import Status


def say(text: str) -> bool:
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
    unclaimed = {c.scenario: c.feature.file for c in verdict.plan.to_run if not c.claims}
    untraced = [f'{file}:{block.line}: "{block.name}"' for block, file in unclaimed.items()]
    unmet = [] if verdict.obstacles else verdict.having(RequirementStatus.UNMET)
    excused = Counter(r.reason for r in verdict.results.values() if r.status is Status.INAPPLICABLE)
    _section("Found:", verdict.run.found)
    _section("", verdict.problems)
    _section("Unmet requirements:", [", ".join(unmet)] if unmet else [])
    _section("Undecided until the fault is mended:", _undecided(verdict))
    _section("Added since the approval:", [new.told for new in verdict.approval.additions])
    _section("Untraced scenarios, which claim no requirement:", untraced)
    _section("Notes, which do not count against you:", verdict.notes)
    _section("Not applicable:", [f"{count(n, 'scenario')}: {why}" for why, n in excused.items()])
    say(wording.sentence(verdict))
    facts = {name: " ".join(figure) for name, figure in wording.figures(verdict).items()}
    facts["Judged"] = f"{verdict.subject}, against {verdict.origin}"
    facts["Approval"] = wording.approval_state(verdict)
    for name, fact in (facts | {"Report": str(out / "index.html")}).items():
        say(f"  {name:<13} {fact}")


def print_approving(before: Verdict, is_done: bool) -> None:
    say("")
    if is_done:
        changes = [*before.approval.changes, *before.approval.additions]
        _section("Now approved:", [change.cause(3) for change in changes])
        say(f"The approval is recorded in {before.spec.folder / FILE_NAME}.")
    else:
        say("No approval was recorded: put the problems right first.")


def _section(title: str, items: Iterable[object]) -> None:
    if lines := [str(item).replace("\n", " ") for item in items]:
        say(("\n  ".join([title, *lines]) if title else "\n".join(lines)) + "\n")


def _undecided(verdict: Verdict) -> list[str]:
    """List the requirements that wait on each fault, under the place where it is told."""
    waiting: dict[str, list[str]] = {}
    for id in verdict.having(RequirementStatus.UNDECIDED):
        causes = (verdict.results[case].follows for case in verdict.requirements[id].cases)
        if cause := next(filter(None, causes), None):
            line = cause.line_of(verdict.results[cause].step)
            waiting.setdefault(f"{cause.feature.file}:{line}", []).append(id)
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
