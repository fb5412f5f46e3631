"""Tell an error that the code means from a crash.

Only a ``raise`` in the judged code, or in a team's steps, is meant:

    raise InvalidBet("over the limit")  ->  meant
    return limt                         ->  a crash: no raise statement made this NameError
    os.environ["TABLE_LIMIT"]           ->  a crash: the raise is the standard library's

``judged`` is the file or the folder of the judged code, which may be an installed package.
"""

import dis
from pathlib import Path
from types import FrameType, TracebackType

from .failures import StepFailed

_RAISE = dis.opmap["RAISE_VARARGS"]
_OWN_PACKAGES = ("roulette_bdd", "roulette_gate")
_STANDARD_LIBRARY = Path(dis.__file__).parent
_INSTALLED = {"site-packages", "dist-packages"}


class NotFound(LookupError):
    """Stands for an error that ``is_not_found`` has recognised."""


def is_meant(error: Exception, judged: Path) -> bool:
    """Code that is not written yet means no refusal."""
    last = _last_entry(error)
    if last is None or isinstance(error, NotImplementedError | StepFailed):
        return False
    is_raise = last.tb_frame.f_code.co_code[last.tb_lasti] == _RAISE
    return is_raise and _is_the_users(last.tb_frame, judged)


def is_not_found(error: Exception, name: str, judged: Path) -> bool:
    """A search for ``name`` needs no ``raise``: it may simply end as ``outcomes[name]`` does.

    Where another library ends it, as a UserDict would, the error must be about that name.
    """
    if isinstance(error, NotFound) or is_meant(error, judged):
        return True
    last = _last_entry(error)
    if last is None or not isinstance(error, LookupError | StopIteration | ValueError):
        return False
    return _is_the_users(last.tb_frame, judged) or repr(name) in str(error)


def _last_entry(error: Exception) -> TracebackType | None:
    entry = error.__traceback__
    while entry and entry.tb_next:
        entry = entry.tb_next
    return entry


def _is_the_users(frame: FrameType, judged: Path) -> bool:
    """Go by the frame's module, because the methods that a dataclass makes lie in no file."""
    package = frame.f_globals.get("__name__", "").partition(".")[0]
    if package in _OWN_PACKAGES or not frame.f_globals.get("__file__"):
        return False
    file = Path(frame.f_globals["__file__"])
    is_judged_though_installed = _is_installed(judged) and file.is_relative_to(judged)
    return is_judged_though_installed or not _is_installed(file)


def _is_installed(path: Path) -> bool:
    return path.is_relative_to(_STANDARD_LIBRARY) or not _INSTALLED.isdisjoint(path.parts)
