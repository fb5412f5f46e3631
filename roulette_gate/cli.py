"""The entry point of roulette-gate."""

import os
import signal
import sys
from collections.abc import Sequence


def main(argv: Sequence[str] | None = None) -> int:
    """Run the gate, and return its exit code."""
    if argv is None and sys.getfilesystemencoding() == "ascii" and not sys.flags.utf8_mode:
        # In the C locale, a path with an accent would be mangled in every report.
        command_line = [sys.executable, "-X", "utf8", "-P", "-m", str(__package__), *sys.argv[1:]]
        search_path = {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
        os.execve(sys.executable, command_line, os.environ | search_path)
    # Hold Ctrl-C back while the slow imports run: only then can it be reported in good order.
    held: list[int] = []
    stops = [signal.SIGINT, signal.SIGTERM]
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # no nohup
        stops.append(signal.SIGHUP)
    handlers = {stop: signal.signal(stop, lambda number, _: held.append(number)) for stop in stops}
    from .command import command

    def release() -> None:
        for stop in stops:
            signal.signal(stop, signal.default_int_handler)
        if held:
            raise KeyboardInterrupt

    try:
        return command(argv, release)
    finally:
        for stop, handler in handlers.items():
            signal.signal(stop, handler)
