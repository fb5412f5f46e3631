"""The output folder. One run has it at a time, removes only what the gate wrote there, and
overwrites nothing."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile

from filelock import FileLock, Timeout

from ..files import write_whole
from ..model.problems import Unusable
from .ownership import KEPT_FOR_THE_GATE, PAGES, own_files, taken_names

_LOCK = ".roulette-gate-lock"
_IN_THE_WAY = "the gate did not write this, and it is in the way of a report"
_REMEDY = "move it, or choose another --out"


class Busy(Unusable):
    """Another run has the folder."""


@contextmanager
def claimed(out: Path) -> Iterator[None]:
    """Keep other runs out. The system lets go of the folder however this run ends."""
    lock = FileLock(out / _LOCK, blocking=False)
    with _writing(out):
        out.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire()
        except Timeout:
            cause = "another run of the gate is writing here; wait for it, or choose another --out"
            raise Busy(str(out), None, cause) from None
    try:
        yield
    finally:
        with suppress(OSError):  # on Windows, it is filelock that removes it
            (out / _LOCK).unlink()
        lock.release()


def clear(out: Path) -> None:
    """Remove earlier reports, so that none outlives a run that goes wrong, and check the way."""
    with _writing(out):
        own = own_files(out)
        taken = taken_names(out, own)
        _remove(own, out)
        if taken:
            others = "".join(f", and so is {path}" for path in taken[1:])
            raise Unusable(str(taken[0]), None, f"{_IN_THE_WAY}{others}; {_REMEDY}")
        TemporaryFile(dir=out).close()  # find out now, not after a long run


def write(reports: dict[str, bytes], out: Path) -> None:
    """Write all of ``reports`` into a cleared folder, by their paths from it, or write none."""
    written: list[Path] = []
    with _writing(out):
        try:
            # The index vouches for the other files in coverage/, so it goes first.
            for name in sorted(reports, key=lambda name: name != f"{PAGES}/index.html"):
                if _is_free(out / name, out):
                    written.append(out / name)
                    (out / name).parent.mkdir(exist_ok=True)
                    write_whole(out / name, reports[name])  # cut short, it would not be known
        except BaseException:  # half the reports would say green beside an exit code that does not
            _remove(written[::-1], out)
            raise
        (out / PAGES / KEPT_FOR_THE_GATE).unlink(missing_ok=True)


def _is_free(path: Path, out: Path) -> bool:
    """coverage.py's styles, icons and .gitignore say nothing of a run, so those there may stay."""
    if not os.path.lexists(path):
        return True
    if path.parent == out or path.suffix == ".html":
        raise Unusable(str(path), None, f"{_IN_THE_WAY}; {_REMEDY}")
    return False


def _remove(paths: list[Path], out: Path) -> None:
    folder = out / PAGES
    if paths and _is_shared(folder, paths):
        with suppress(OSError):  # on a full disk, the reports must still go
            (folder / KEPT_FOR_THE_GATE).touch()
    for path in paths:
        path.unlink(missing_ok=True)
    if any(path.parent == folder for path in paths):
        with suppress(OSError):  # it stays if someone has put a file there
            folder.rmdir()


def _is_shared(folder: Path, own: list[Path]) -> bool:
    """Tell whether ``folder`` is the gate's, and would be left with only others' files in it."""
    taken = taken_names(folder.parent, own)
    if not folder.is_dir() or folder in taken or folder / "index.html" in taken:
        return False
    return not set(folder.iterdir()).issubset(own)


@contextmanager
def _writing(out: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = f"the reports cannot be written here ({error.strerror}); choose another --out"
        raise Unusable(str(out), None, cause) from None
