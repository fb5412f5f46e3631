"""Ask git for the versions of a file that has a merge conflict."""

import subprocess
from enum import IntEnum
from pathlib import Path


class Stage(IntEnum):
    """As git's index numbers them."""

    ANCESTOR = 1
    OURS = 2
    THEIRS = 3


def staged(path: Path, stage: Stage) -> bytes | None:
    """Return None if git has no such version, or cannot be asked."""
    command = ["git", "cat-file", "blob", f":{stage}:./{path.name}"]
    try:
        return subprocess.run(command, cwd=path.parent, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        return None
