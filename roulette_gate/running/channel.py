"""The worker's line to the runner, and the watchdog that ends a worker which hangs."""

import faulthandler
import os
import pickle
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from .events import Event, SecretsSet, StepBegan
from .secrets import secrets_in

_STDOUT = 1
_STDERR = 2


class Channel:
    """Takes over the standard streams, so that nothing the judged code prints can get in."""

    def __init__(self, timeout: float) -> None:
        self.timeout = timeout
        self._pid = os.getpid()
        self._secrets = secrets_in(os.environ)
        self._events = os.fdopen(os.dup(_STDOUT), "wb")
        self.log = os.fdopen(os.dup(_STDERR), "w", buffering=1)
        for stream in _STDOUT, _STDERR:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        faulthandler.enable(self.log)
        if hasattr(os, "register_at_fork"):  # a child must not hold the runner waiting
            os.register_at_fork(after_in_child=self._events.close)

    def send(self, event: Event) -> None:
        """Stop the watchdog first: while the runner is suspended, the worker waits here."""
        if os.getpid() != self._pid:
            os._exit(0)
        self.stop_watchdog()
        if not isinstance(event, StepBegan):  # which has no text, and is sent most often
            self._send_new_secrets()
        self._events.write(pickle.dumps(event))
        self._events.flush()

    def _send_new_secrets(self) -> None:
        secrets = secrets_in(os.environ)
        if secrets != self._secrets:
            self._secrets = secrets
            self._events.write(pickle.dumps(SecretsSet(secrets)))

    def end_with(self, event: Event) -> NoReturn:
        self.send(event)
        os._exit(0)  # without waiting for any thread that the judged code left running

    def rewind_watchdog(self) -> None:
        faulthandler.dump_traceback_later(self.timeout, exit=True, file=self.log)

    def stop_watchdog(self) -> None:
        if os.getpid() == self._pid:
            faulthandler.cancel_dump_traceback_later()

    @contextmanager
    def watched(self) -> Iterator[None]:
        self.rewind_watchdog()
        try:
            yield
        finally:
            self.stop_watchdog()
