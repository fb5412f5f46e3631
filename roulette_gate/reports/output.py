"""The output folder. The gate owns four names in it, and leaves the rest alone."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile

from ..problems import Unusable
from ..verdict import Verdict
from . import junit, page

_REPORTS = ("index.html", "junit.xml", "coverage.xml", "coverage")


def holds_reports(out: Path) -> bool:
    with _writing(out):
        return (out / "junit.xml").exists()


def clear(out: Path) -> None:
    """Remove earlier reports, so that none can outlive a run that goes wrong."""
    with _writing(out):
        out.mkdir(parents=True, exist_ok=True)
        for path in (out / name for name in _REPORTS):
            if path.name == "coverage" and path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)
        TemporaryFile(dir=out).close()  # find out now, not after a long run


def publish(verdict: Verdict, out: Path, scratch: Path | None = None) -> None:
    """Write the reports, taking those on coverage from ``scratch``."""
    texts = {"junit.xml": junit.render(verdict), "index.html": page.render(verdict)}
    clear(out)
    with _writing(out):
        try:
            if scratch and verdict.run.modules:
                shutil.move(scratch / "coverage", out)
                shutil.move(scratch / "coverage.xml", out)
            for name, text in texts.items():
                (out / name).write_text(text, "utf-8")
        except OSError:
            clear(out)  # half the reports would say green beside an exit code that does not
            raise


@contextmanager
def _writing(out: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = f"the reports cannot be written here ({error.strerror}); choose another --out"
        raise Unusable(str(error.filename or out), None, cause) from None
