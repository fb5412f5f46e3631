"""The entry point of roulette-gate."""

import os
import sys
from collections.abc import Sequence

from . import interrupts


def main(argv: Sequence[str] | None = None) -> int:
    """Run the gate, and return its exit code."""
    if argv is None and sys.getfilesystemencoding() == "ascii" and not sys.flags.utf8_mode:
        _restart_in_utf8()
    # Hold Ctrl-C back while the slow imports run: only then can it be reported in good order.
    with interrupts.held() as received:
        from .command import command

        return command(argv, received)


def _restart_in_utf8() -> None:
    """In the C locale, a path with an accent would be mangled in every report."""
    os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
