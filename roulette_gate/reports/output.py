"""The output folder. The gate removes only what it wrote there, and overwrites nothing.

It knows its own files by their content, never by their names alone.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile

from ..measured import COVERAGE_TITLE, COVERAGE_XML_MARK
from ..problems import Unusable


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


_HEAD_BYTES = 1_000
_MARKS = {
    "index.html": r"<title>[\w ]+ · Roulette specification</title>",
    "junit.xml": r'\A<\?xml .*\s+<testsuites name="roulette-gate"',
    "result.json": r'\A\{\s*"format": \d+,\s*"tool": "roulette-gate"',
    "coverage.xml": COVERAGE_XML_MARK,
}
_COVERAGE_MARKS = {
    "status.json": r'\A\{"note": ?"This file is an internal implementation detail',
    ".gitignore": r"\A# Created by coverage.py\s+\*\s*\Z",
}


def own_files(out: Path) -> list[Path]:
    """Return the gate's files, in an order in which any that are left can still be recognised."""
    found = _marked(out, _MARKS)
    folder = out / "coverage"
    index = "" if folder.is_symlink() else _text(folder / "index.html", 10_000_000)
    if f"<title>{COVERAGE_TITLE}</title>" not in index:
        return found
    if out / "result.json" not in found and _same_totals(_text(out / "coverage.xml"), index):
        found.append(out / "coverage.xml")  # release 1.0 put no mark in it
    for name in sorted(set(re.findall(r'(?:href|src)="([^"/\\#]+)"', index))):
        # A page must be coverage.py's; the names of its other files hold a hash of their content.
        mark = r"<title>(Coverage for |Scenario coverage)" if name.endswith(".html") else r"."
        found += _marked(folder, {name: mark})
    return list(dict.fromkeys([*found, *_marked(folder, _COVERAGE_MARKS), folder / "index.html"]))


def taken_names(out: Path, own: list[Path]) -> list[Path]:
    """Return what stands where a report would go, and is not among the gate's ``own`` files."""
    folder = out / "coverage"
    may_share = folder.is_dir() and not folder.is_symlink() and (own or not any(folder.iterdir()))
    needed = [*(out / name for name in _MARKS), folder / "index.html" if may_share else folder]
    return [path for path in needed if (path.exists() or path.is_symlink()) and path not in own]


def _marked(folder: Path, marks: dict[str, str]) -> list[Path]:
    return [folder / name for name, mark in marks.items() if re.search(mark, _text(folder / name))]


def _same_totals(xml: str, index: str) -> bool:
    found = (re.findall(rf' (?:lines|branches)-{n}="(\d+)"', xml) for n in ("covered", "valid"))
    covered, valid = (sum(map(int, figures)) for figures in found)
    return valid > 0 and f'data-ratio="{covered} {valid}"' in index.partition("<tfoot>")[2]


def _text(path: Path, most: int = _HEAD_BYTES) -> str:
    """Return the start of a plain file. The gate writes no links, so a link reads as nothing."""
    if path.is_symlink() or not path.is_file():
        return ""
    with path.open(encoding="utf-8", errors="replace") as file:
        return file.read(most)
