"""Find and parse feature files, taking them as people save them."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from gherkin.ast_builder import AstBuilder
from gherkin.parser import Parser

FEATURES = Path(__file__).resolve().parent.parent / "features"
ENCODING = "utf-8-sig"

_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")
_SPACES = re.compile(r"[^\S\n]+")
# What git, macOS, Emacs, Vim and office suites keep beside a user's files.
_LITTER = re.compile(r"\.git|\._.*|\.#.*|#.*#|\..*\.sw.|~\$.*|\.~lock\..*")


def walk(folder: Path, seen: set[str] | None = None) -> Iterator[Path]:
    """Yield the user's files below ``folder`` in reading order, entering each folder once."""
    seen = set() if seen is None else seen
    seen.add(os.path.realpath(folder))
    names = set(os.listdir(folder))
    for name in sorted(names, key=_reading_order):
        path = folder / name
        if _LITTER.fullmatch(name) or (name.endswith("~") and name[:-1] in names):
            continue
        if not path.is_dir():
            yield path
        elif os.path.realpath(path) not in seen:
            yield from walk(path, seen)


def _reading_order(name: str) -> tuple[str, str]:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), name.casefold()), name


def is_feature(path: Path) -> bool:
    return path.suffix == ".feature"


def parse(text: str, builder: AstBuilder | None = None) -> dict[str, Any]:
    """Return Gherkin's syntax tree, with any run of spaces read as one plain space.

    Each step's ``keywordType`` is Context, Action or Outcome: And, But and * take the type of
    the step above, and count as Given where they come first.
    """
    document: Any = Parser(builder).parse(_SPACES.sub(" ", _INVISIBLE.sub("", text)))
    for block in blocks(document.get("feature", {})):
        current = "Context"
        for step in block.get("steps", ()):
            if step["keywordType"] in ("Context", "Action", "Outcome"):
                current = step["keywordType"]
            step["keywordType"] = current
    return dict(document)


def blocks(block: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Yield a part of the syntax tree, then each Rule, Background, Scenario and Examples in it."""
    yield block
    for child in block.get("children", ()):
        yield from blocks(*child.values())
    yield from block.get("examples", ())
