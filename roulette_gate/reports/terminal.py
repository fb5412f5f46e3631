"""What the gate prints."""

import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ..bundled import sentences
from ..problems import count
from ..results import Status
from ..verdict import Verdict
from .text import printable


def say(text: str) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    try:
        print(printable(text).encode(encoding, "backslashreplace").decode(encoding), flush=True)
    except BrokenPipeError:  # the reader has seen enough; the exit code still counts
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def print_verdict(verdict: Verdict, out: Path) -> None:
    untraced = [
        f'{c.feature.file}:{c.scenario.line}: "{c.scenario.name}"' for c in verdict.untraced
    ]
    unmet = [", ".join(verdict.unmet)] if verdict.unmet and not verdict.refusals else []
    sections = {
        "": list(map(str, verdict.problems)),
        "Unmet requirements:": unmet,
        "Untraced scenarios, which claim no requirement:": untraced,
        "Notes (spelling and text never count against you):": verdict.notes,
        "Not applicable:": _inapplicable(verdict),
    }
    for title, lines in sections.items():
        lines = [line.replace("\n", " ") for line in lines]
        if lines:
            say("\n  ".join([title, *lines]) if title else "\n".join(lines))
            say("")
    say(verdict.sentence)
    for name, (figure, rest) in verdict.figures.items():
        say(f"  {name:<13} {figure} {rest}")
    say(f"  {'Report':<13} {out / 'index.html'}")


def _inapplicable(verdict: Verdict) -> list[str]:
    reasons = Counter(r.got for r in verdict.results.values() if r.status is Status.INAPPLICABLE)
    return [f"{count(number, 'scenario')}: {reason}" for reason, number in reasons.items()]


def print_steps() -> None:
    say("Each sentence, then an example. Given and When may be swapped; a check follows Then.")
    for keyword in "Given", "When", "Then":
        say("")
        for sentence in sentences.SENTENCES:
            if sentence.keyword == keyword:
                say(f"{keyword} {sentence.form}\n    {keyword} {sentence.example}")


@contextmanager
def progress() -> Iterator[Callable[[int, int], None]]:
    """Count scenarios on one line of a terminal. A log gets nothing."""
    live = sys.stderr.isatty()

    def show(text: str) -> None:
        if live:
            print(f"\r{text:<40}\r", end="", file=sys.stderr, flush=True)

    show("Starting")
    try:
        yield lambda done, total: show(f"Running scenario {done:,} of {total:,}")
    finally:
        show("")
