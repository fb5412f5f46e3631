"""The folder of temporary files that the runner and the worker share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from ..model.problems import GATE, Unusable


@contextmanager
def scratch_folder() -> Iterator[Path]:
    try:
        with TemporaryDirectory(prefix=f"{GATE}-") as folder:
            yield Path(folder).resolve()
    except OSError as error:
        raise no_room(error) from None


def no_room(error: Exception) -> Unusable:
    why = getattr(error, "strerror", None) or error
    remedy = "make room, or name another folder in the variable TMPDIR"
    return Unusable(GATE, None, f"a temporary file cannot be written ({why}); {remedy}")
