"""What the worker does round each import of a user's files."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..model.problems import Unusable
from .channel import Channel
from .session import Session


@contextmanager
def loading(session: Session, channel: Channel) -> Iterator[None]:
    """End the run if the import hangs or fails."""
    try:
        with channel.watched(), session.importing():
            yield
    except Unusable as unusable:
        channel.end_with(unusable.problem)


def leave_no_caches(scratch: Path) -> None:
    """From here on, what is imported may be the user's, in this process or in a child of it."""
    sys.dont_write_bytecode = True
    os.environ["PYTHONDONTWRITEBYTECODE"] = "1"
    os.environ.setdefault("HYPOTHESIS_STORAGE_DIRECTORY", str(scratch / "hypothesis"))
