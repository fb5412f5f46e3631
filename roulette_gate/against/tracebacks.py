"""Put an exception into words, and find the line and the calls behind it."""

import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from traceback import walk_tb

from roulette_bdd.failures import Place

from ..model.problems import Unusable
from ..paths import BDD, LIBRARY, PACKAGE, is_in_suite

_MAKERS = ("__init__", "__post_init__", "__new__")
_MISSING_MODULE = "install that package where the gate runs, or put its folder in PYTHONPATH"


@cache
def is_users_code(file: str, root: Path) -> bool:
    """Tell whether ``file`` lies in ``root``, and is not Python's or the gate's, which may too."""
    path = Path(file)
    if not path.is_relative_to(root) or "site-packages" in path.relative_to(root).parts:
        return False
    others = PACKAGE, BDD, Path(os.__file__).parent
    return root == LIBRARY or not (is_in_suite(file) or any(map(path.is_relative_to, others)))


def last_line(error: BaseException, is_wanted: Callable[[str], bool]) -> Place | None:
    """Return the last line that led to ``error``, of those in a file that ``is_wanted``."""
    lines = [Place(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        lines.append(Place(error.filename, error.lineno))
    return next((line for line in reversed(lines) if is_wanted(line.file)), None)


def origin(error: BaseException, *roots: Path) -> Place | None:
    """Return the last line of the user's code that led to ``error``."""
    return last_line(error, lambda file: any(is_users_code(file, root) for root in roots))


def calls(error: BaseException) -> tuple[str, ...]:
    """Name each call that ``error`` ended, innermost first: "Wheel.get", or "Wheel" to make one."""
    names = []
    for frame, _ in walk_tb(error.__traceback__):
        owner = type(frame.f_locals.get("self")).__name__
        name = frame.f_code.co_name
        if owner in ("NoneType", "Library"):  # a solution's Library stands for a module
            names.append(name)
        elif name in _MAKERS:
            names.append(owner)
        else:
            names.append(f"{owner}.{name}")
    return tuple(reversed(names))


def describe(error: BaseException, who: str = "the code") -> str:
    if isinstance(error, EOFError | SystemExit):
        act = "waits for input" if isinstance(error, EOFError) else "exits"
        return f'{who} {act}; keep that under if __name__ == "__main__":'
    message = error.msg if isinstance(error, SyntaxError) else str(error)
    cause = f"{who} raises {type(error).__name__}"
    if message:
        cause += f": {message}"
    cause = ", ".join([cause, *map(str, getattr(error, "__notes__", ()))])
    if isinstance(error, ModuleNotFoundError) and error.name not in (None, LIBRARY.name):
        return f"{cause}; {_MISSING_MODULE}"
    return cause


def failed_import(error: BaseException, imported: Path, *roots: Path) -> Unusable:
    """With no line in one of ``roots``, blame ``imported``."""
    if isinstance(error, Unusable):
        return error
    place = origin(error, *roots) or Place(str(imported))
    return Unusable(*place, f"on import, {describe(error)}")
