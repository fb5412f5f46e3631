"""Ask git for the versions of a file that has a merge conflict."""

import os
import subprocess
from enum import IntEnum
from pathlib import Path


class Stage(IntEnum):
    """As git's index numbers them."""

    ANCESTOR = 1
    OURS = 2
    THEIRS = 3


class GitFailed(Exception):
    """git is missing, or refuses. The message is its own, or the system's."""


def unmerged_versions(path: Path) -> dict[Stage, bytes]:
    """Return none if the file has no conflict, or lies in no repository."""
    if not any(os.path.exists(folder / ".git") for folder in path.parents):
        return {}
    versions = {}
    for entry in _git(path.parent, "ls-files", "--unmerged", "--", path.name).splitlines():
        _mode, blob, stage, _name = entry.split(maxsplit=3)
        versions[Stage(int(stage))] = _git(path.parent, "cat-file", "blob", blob.decode())
    return versions


def _git(folder: Path, *arguments: str) -> bytes:
    command = ["git", "--literal-pathspecs", *arguments]
    try:
        return subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout
    except OSError as error:
        raise GitFailed(f"{error.filename}: {error.strerror}") from None
    except subprocess.CalledProcessError as error:
        raise GitFailed(" ".join(error.stderr.decode(errors="replace").split())) from None
