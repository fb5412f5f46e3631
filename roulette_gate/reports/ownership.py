"""Which files of the output folder the gate wrote. It tells by content, never by a name alone."""

import re
from pathlib import Path

from ..model.coverage import BACK_LINK, COVERAGE_TITLE, COVERAGE_XML_MARK

PAGES = "coverage"
KEPT_FOR_THE_GATE = ".roulette-gate-folder"
"""Marks a coverage/ that holds only others' files for now, because its reports were cleared."""

_HEAD_BYTES = 1_000
_PAGE_BYTES = 10_000_000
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
    folder = out / PAGES
    if folder.is_symlink():
        return found
    pages = [*folder.glob("*_py.html"), *folder.glob("*_index.html")]
    found += [page for page in pages if BACK_LINK in start_of(page, _PAGE_BYTES)]
    index = start_of(folder / "index.html", _PAGE_BYTES)
    if f"<title>{COVERAGE_TITLE}</title>" in index:
        found += [*_linked_from(index, folder), *_marked(folder, _COVERAGE_MARKS)]
        found.append(folder / "index.html")
    return list(dict.fromkeys(found))


def _linked_from(index: str, folder: Path) -> list[Path]:
    """A page must be coverage.py's; the names of its other files hold a hash of their content."""
    names = sorted(set(re.findall(r'(?:href|src)="([^"/\\#]+)"', index)) - {"index.html"})
    page_mark = r"<title>(Coverage for |Scenario coverage)"
    return _marked(folder, {name: page_mark if name.endswith(".html") else "." for name in names})


def taken_names(out: Path, own: list[Path]) -> list[Path]:
    """Return what stands where a report would go, and is not among the gate's ``own`` files."""
    folder = out / PAGES
    needed = [out / name for name in _MARKS]
    needed.append(folder / "index.html" if _may_share(folder, own) else folder)
    return [path for path in needed if (path.exists() or path.is_symlink()) and path not in own]


def _may_share(folder: Path, own: list[Path]) -> bool:
    """A coverage/ is someone else's if it has their files, and nothing shows the gate was there."""
    if folder.is_symlink() or not folder.is_dir():
        return False
    is_in_use = any(not path.name.startswith(".") for path in folder.iterdir())
    return bool(own) or (folder / KEPT_FOR_THE_GATE).exists() or not is_in_use


def _marked(folder: Path, marks: dict[str, str]) -> list[Path]:
    return [
        folder / name for name, mark in marks.items() if re.search(mark, start_of(folder / name))
    ]


def start_of(path: Path, most: int = _HEAD_BYTES) -> str:
    """Return the start of a plain file. The gate writes no links, so a link reads as nothing."""
    if path.is_symlink() or not path.is_file():
        return ""
    with path.open(encoding="utf-8", errors="replace") as file:
        return file.read(most)
