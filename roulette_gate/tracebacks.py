"""Put an exception into words, and find the user's own line behind it."""

import os
import re
from pathlib import Path
from traceback import extract_tb

from .paths import PACKAGE, STEPS
from .problems import Place


def is_users_code(file: str, home: Path) -> bool:
    """Tell whether ``file`` lies in ``home``, and is not Python's or the gate's, which may too."""
    path = Path(file)
    if any(map(path.is_relative_to, (PACKAGE, STEPS, Path(os.__file__).parent))):
        return False
    return path.is_relative_to(home) and "site-packages" not in path.relative_to(home).parts


def origin(error: BaseException, *homes: Path) -> Place | None:
    """Return the last line of the user's code that led to ``error``."""
    frames = [Place(frame.filename, frame.lineno) for frame in extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        frames.append(Place(error.filename, error.lineno))
    own = (f for f in reversed(frames) if any(is_users_code(f.file, home) for home in homes))
    return next(own, None)


def describe(error: BaseException, who: str = "the code") -> str:
    if isinstance(error, EOFError | SystemExit):
        act = "waits for input" if isinstance(error, EOFError) else "exits"
        return f'{who} {act}; keep that under if __name__ == "__main__":'
    said = error.msg if isinstance(error, SyntaxError) else str(error)
    cause = f"{who} raises {type(error).__name__}{': ' if said else ''}{said}"
    if isinstance(error, ModuleNotFoundError) and said.startswith("No module named"):
        return f"{cause}; install that package where the gate runs"
    return cause


def failed_import(error: BaseException, home: Path, imported: Path) -> tuple[str, int | None, str]:
    """Return the file, the line and the cause. With no line in ``home``, blame ``imported``."""
    file, line = origin(error, home) or Place(str(imported))
    return file, line, f"on import, {describe(error)}"


def plain_text(message: str) -> str:
    """Drop the addresses of objects, which differ from run to run, and cut what is too long."""
    return re.sub(r" at 0x[0-9a-fA-F]+", "", message)[:1000]
