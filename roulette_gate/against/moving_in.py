"""Make this process, and those that it starts, work in the copy of a project."""

import json
import os
import sqlite3
import sys
from collections.abc import Iterator
from importlib.metadata import distributions
from pathlib import Path
from subprocess import SubprocessError
from urllib.parse import unquote, urlparse

from .project_copy import ProjectCopy

_ADVICE = "This ran in a copy of the project: if it needs .git, or files outside it, add --in-place"
_FROM_OUTSIDE = (OSError, ImportError, SubprocessError, sqlite3.Error)


def move_in(copy: ProjectCopy) -> None:
    here = Path.cwd()
    os.chdir(copy.copy_of(here if here.is_relative_to(copy.project) else copy.project))
    os.environ["PWD"] = os.getcwd()
    sys.path[:] = [_in_the_copy(entry, copy) or entry for entry in sys.path]
    sys.path += filter(None, (_in_the_copy(folder, copy) for folder in _editable_installs()))
    os.environ["PYTHONPATH"] = os.pathsep.join(sys.path)


def _in_the_copy(folder: str, copy: ProjectCopy) -> str | None:
    original = os.path.realpath(folder)
    return str(copy.copy_of(Path(original))) if original in copy.copied else None


def _editable_installs() -> Iterator[str]:
    """Some reach their folders by an import hook, which Python asks only after ``sys.path``."""
    for distribution in distributions():
        origin = json.loads(distribution.read_text("direct_url.json") or "{}")
        if origin.get("dir_info", {}).get("editable"):
            yield unquote(urlparse(origin["url"]).path)


def with_advice(message: str, error: BaseException, copy: ProjectCopy) -> str:
    """Add to the ``message`` about ``error``, if the code may have missed what the copy lacks."""
    if copy.copied and any(_may_be_the_copys(each, copy) for each in _chain(error)):
        return f"{message.removesuffix('.')}. {_ADVICE}"
    return message


def _may_be_the_copys(error: BaseException, copy: ProjectCopy) -> bool:
    return isinstance(error, _FROM_OUTSIDE) or str(copy.folder) in repr(error.args)


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__context__
