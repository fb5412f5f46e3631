"""The folder of temporary files that the runner and the worker share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from .. import interrupts
from ..model.problems import GATE, Unusable


@contextmanager
def scratch_folder() -> Iterator[Path]:
    try:
        folder = TemporaryDirectory(prefix=f"{GATE}-")
        try:
            yield Path(folder.name).resolve()
        finally:
            _remove(folder)
    except OSError as error:
        raise no_room(error) from None


def _remove(folder: TemporaryDirectory[str]) -> None:
    """It may hold a copy of the user's project, so Ctrl-C waits until all of it has gone."""
    with interrupts.held() as received:
        folder.cleanup()
    if received:
        raise KeyboardInterrupt


def no_room(error: Exception) -> Unusable:
    why = getattr(error, "strerror", None) or error
    remedy = "make room, or name another folder in the variable TMPDIR"
    return Unusable(GATE, None, f"a temporary file cannot be written ({why}); {remedy}")
