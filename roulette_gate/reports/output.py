"""The output folder. The gate removes only what it wrote there, and overwrites nothing."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile

from ..problems import Unusable
from .ownership import own_files, taken_names


def holds_reports(out: Path) -> bool:
    with _writing(out):
        return bool(own_files(out))


def clear(out: Path) -> None:
    """Remove earlier reports, so that none outlives a run that goes wrong, and check the way."""
    with _writing(out):
        own = own_files(out)
        taken = taken_names(out, own)
        _remove(own, out)
        if taken:
            others = "".join(f", and so is {path}" for path in taken[1:])
            cause = f"the gate did not write this, and it is in the way of a report{others}"
            raise Unusable(str(taken[0]), None, f"{cause}; move it, or choose another --out")
        out.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=out).close()  # find out now, not after a long run


def write(reports: dict[str, bytes], out: Path) -> None:
    """Write all of ``reports`` into a cleared folder, by their paths from it, or write none."""
    written: list[Path] = []
    with _writing(out):
        try:
            # The index vouches for the other files in coverage/, so it goes first.
            for name in sorted(reports, key=lambda name: name != "coverage/index.html"):
                (out / name).parent.mkdir(exist_ok=True)
                with (out / name).open("xb") as file:
                    written.append(out / name)
                    file.write(reports[name])
        except BaseException:  # half the reports would say green beside an exit code that does not
            _remove(written[::-1], out)
            raise


def _remove(paths: list[Path], out: Path) -> None:
    for path in paths:
        path.unlink()
    if any(path.parent != out for path in paths):
        with suppress(OSError):  # it stays if someone has put a file there
            (out / "coverage").rmdir()


@contextmanager
def _writing(out: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = f"the reports cannot be written here ({error.strerror}); choose another --out"
        raise Unusable(str(error.filename or out), None, cause) from None
