"""Ask git for the versions of a file that is being merged."""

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


def versions_in_a_merge(path: Path) -> dict[Stage, bytes]:
    """Return none if there is no merge, rebase or cherry-pick under way, or no repository."""
    if not any(os.path.exists(folder / ".git") for folder in path.parents):
        return {}
    blobs = _unmerged_blobs(path) or _committed_blobs(path)
    return {stage: _git(path.parent, "cat-file", "blob", blob) for stage, blob in blobs.items()}


def _unmerged_blobs(path: Path) -> dict[Stage, str]:
    blobs = {}
    for entry in _git(path.parent, "ls-files", "--unmerged", "--", path.name).splitlines():
        _mode, blob, stage, _name = entry.split(maxsplit=3)
        blobs[Stage(int(stage))] = blob.decode()
    return blobs


def _committed_blobs(path: Path) -> dict[Stage, str]:
    """The index forgets a conflict once a side is checked out, but the commits are still there."""
    blobs = {}
    for stage, commit in _commits_in_a_merge(path.parent).items():
        if commit and (blob := _object(path.parent, f"{commit}:./{path.name}")):
            blobs[stage] = blob
    return blobs


def _commits_in_a_merge(folder: Path) -> dict[Stage, str]:
    message = _git(folder, "rev-parse", "--git-path", "MERGE_MSG").rstrip(b"\r\n")
    if not os.path.exists(folder / os.fsdecode(message)):  # REBASE_HEAD may outlast its rebase
        return {}
    if theirs := _object(folder, "MERGE_HEAD"):
        ancestor = _answer(folder, "merge-base", "HEAD", theirs)
    elif theirs := _object(folder, "CHERRY_PICK_HEAD") or _object(folder, "REBASE_HEAD"):
        ancestor = _object(folder, f"{theirs}^")
    else:
        return {}
    return {Stage.ANCESTOR: ancestor, Stage.OURS: "HEAD", Stage.THEIRS: theirs}


def _object(folder: Path, name: str) -> str:
    return _answer(folder, "rev-parse", "--quiet", "--verify", name)


def _answer(folder: Path, *arguments: str) -> str:
    """Ask for a hash. If there is none, git prints nothing, and exits with 1."""
    return _git(folder, *arguments, may_exit_with=1).decode().strip()


def _git(folder: Path, *arguments: str, may_exit_with: int = 0) -> bytes:
    command = ["git", "--literal-pathspecs", *arguments]
    try:
        ran = subprocess.run(command, cwd=folder, capture_output=True)
    except OSError as error:
        raise GitFailed(f"{error.filename}: {error.strerror}") from None
    if ran.returncode not in (0, may_exit_with):
        raise GitFailed(" ".join(ran.stderr.decode(errors="replace").split()))
    return ran.stdout
