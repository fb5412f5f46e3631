"""Find and parse feature files, taking them as people save them."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unicodedata import is_normalized, normalize

from gherkin.ast_builder import AstBuilder
from gherkin.dialect import DIALECTS
from gherkin.parser import Parser

from .folders import walk
from .values import single_spaced

ENCODING = "utf-8-sig"
PLACEHOLDER = re.compile(r"<([^<>\s][^<>]*)>")

_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")
_SPACE = re.compile(r"[^\S\n]")
_DOC_STRING = re.compile(r"(?ms)(^[ \t]*(\"{3}|`{3})[^\n]*\n(?:[^\n]*\n)*?[ \t]*\2)")
_DIALECTS: Any = DIALECTS
_KEYWORDS = [word for spec in _DIALECTS.values() for words in spec.values() for word in words]
_DECOMPOSED_KEYWORDS = {
    normalize("NFC", word): word for word in _KEYWORDS if not is_normalized("NFC", word)
}
# What macOS, Emacs, Vim and office suites keep beside a user's files.
_LITTER = re.compile(r"\._.*|\.#.*|#.*#|\..*\.sw.|~\$.*|\.~lock\..*")


def in_reading_order(folder: Path) -> list[Path]:
    """Return the files of a folder of features, by their numbers, without editors' litter."""
    paths = (path for path in walk(folder, strict=True) if not path.is_dir())
    return sorted((path for path in paths if not is_litter(path)), key=_reading_order)


def is_litter(path: Path) -> bool:
    is_backup = path.name.endswith("~") and os.path.lexists(str(path).removesuffix("~"))
    return is_backup or bool(_LITTER.fullmatch(path.name))


def _reading_order(path: Path) -> list[tuple[str, str]]:
    return [(_with_padded_numbers(name.casefold()), name) for name in path.parts]


def _with_padded_numbers(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), name)


def is_feature(path: Path) -> bool:
    return path.suffix == ".feature"


def parse(text: str, builder: AstBuilder | None = None) -> dict[str, Any]:
    """Return Gherkin's syntax tree, however the text's spaces and accents were saved.

    Each step's ``keywordType`` is Context, Action or Outcome. And and But take the type of the
    step above, and count as Given where they come first. That of * is Unknown.
    """
    pieces = _DOC_STRING.split(text)  # by turns: other text, a doc string, its delimiter
    pieces[::3] = map(_tidy, pieces[::3])
    del pieces[2::3]
    document: Any = Parser(builder).parse("".join(pieces))
    for block in blocks(document.get("feature", {})):
        current = "Context"
        for step in block.get("steps", ()):
            if step["keywordType"] != "Conjunction":
                current = step["keywordType"]
            step["keywordType"] = current
        for cell in block.get("tableHeader", {}).get("cells", ()):
            cell["value"] = single_spaced(cell["value"])
    return dict(document)


def _tidy(text: str) -> str:
    """A cell keeps its spaces, because it may come to stand in quotes."""
    lines = _SPACE.sub(" ", _INVISIBLE.sub("", normalize("NFC", text))).split("\n")
    lines = list(map(_with_gherkins_keyword, lines))
    return "\n".join(line if line.lstrip()[:1] == "|" else single_spaced(line) for line in lines)


def _with_gherkins_keyword(line: str) -> str:
    """Gherkin spells a few keywords, as in Tamil, with accents apart, and knows no other way."""
    for composed, keyword in _DECOMPOSED_KEYWORDS.items():
        if line.lstrip().startswith(composed):
            return line.replace(composed, keyword, 1)
    return line


def blocks(block: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Yield a node of the syntax tree, then each Rule, Background, Scenario and Examples in it."""
    yield block
    for child in block.get("children", ()):
        yield from blocks(*child.values())
    yield from block.get("examples", ())
