"""Ctrl-C and its kin, which must not strike just anywhere."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType


@contextmanager
def held() -> Iterator[list[int]]:
    """Note each signal to stop in the list that is yielded, and carry on."""
    received: list[int] = []
    with _handled_by(lambda number, _frame: received.append(number)):
        yield received


@contextmanager
def allowed(received: list[int]) -> Iterator[None]:
    """Let a signal to stop raise KeyboardInterrupt, at once if one was ``received`` before.

    Only the first does, so that a second Ctrl-C cannot cut the tidying short.
    """

    def interrupt(number: int, _frame: FrameType | None) -> None:
        received.append(number)
        if len(received) == 1:
            raise KeyboardInterrupt

    with _handled_by(interrupt):
        if received:
            raise KeyboardInterrupt
        yield


@contextmanager
def _handled_by(handler: Callable[[int, FrameType | None], object]) -> Iterator[None]:
    stops = [signal.SIGINT, signal.SIGTERM]
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # no nohup
        stops.append(signal.SIGHUP)
    earlier = {stop: signal.signal(stop, handler) for stop in stops}
    try:
        yield
    finally:
        for stop, earlier_handler in earlier.items():
            signal.signal(stop, earlier_handler)
