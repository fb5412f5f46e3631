"""Make this process, and those that it starts, work in the copy of a project."""

import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from subprocess import CalledProcessError

from . import copy_finder
from .modules import HOOK_FOLDER, children_path, set_children_path
from .project_copy import ProjectCopy

_ADVICE = "This ran in a copy of the project: if it needs .git, or files outside it, add --in-place"


def move_in(copy: ProjectCopy) -> copy_finder.CopyFinder:
    here = Path.cwd()
    os.chdir(copy.copy_of(here if str(here) in copy.copied else copy.project))
    os.environ["PWD"] = os.getcwd()

    sys.path[:] = [_in_the_copy(entry, copy) for entry in sys.path]
    users_own = [_in_the_copy(entry, copy) for entry in children_path()]
    in_project = [entry for entry in sys.path if Path(entry).is_relative_to(copy.folder)]
    hook = copy.folder / HOOK_FOLDER
    hook.mkdir()
    shutil.copy(copy_finder.__file__, hook / "sitecustomize.py")
    set_children_path([*users_own, *in_project, str(hook)])

    finder = copy_finder.CopyFinder(str(copy.folder))
    finder.go_first()
    return finder


def _in_the_copy(folder: str, copy: ProjectCopy) -> str:
    original = os.path.realpath(folder)
    return str(copy.copy_of(Path(original))) if original in copy.copied else folder


def with_advice(message: str, error: BaseException, copy: ProjectCopy) -> str:
    """Add to the ``message`` of ``error``, if in a copy a file was absent or a program failed."""
    may_be_the_copys = FileNotFoundError | CalledProcessError
    if copy.copied and any(isinstance(each, may_be_the_copys) for each in _chain(error)):
        return f"{message.removesuffix('.')}. {_ADVICE}"
    return message


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__context__
