"""The command line."""

import argparse
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from cucumber_tag_expressions import TagExpressionError
from cucumber_tag_expressions import parse as parse_tags

from . import __version__
from .problems import GATE, Place, Unusable
from .specification import CHAPTERS

_EXIT_CODES = """exit codes: 0 accepted, or the part that was asked for passed; 1 a scenario failed,
a requirement or the coverage is unmet, or something approved has changed; 2 the features, the
register, the implementation or the command line cannot be used"""


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = _parser()
    chosen = parser.parse_intermixed_args(argv)
    if chosen.chapter and not chosen.against:
        parser.error("--chapter says what is due from a solution, so it needs --against")
    return chosen


def output_folder(argv: Sequence[str] | None) -> Path:
    """Read --out alone, from a command line that may be wrong in other ways."""
    return Path(_output_parser().parse_known_args(argv)[0].out)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Unusable(GATE, None, f"{message}; see {GATE} --help")


def _output_parser() -> argparse.ArgumentParser:
    parser = _Parser(add_help=False, allow_abbrev=False)
    about = "where the reports go (default: reports)"
    parser.add_argument("--out", type=_path, default=Path("reports"), metavar="DIR", help=about)
    return parser


def _parser() -> argparse.ArgumentParser:
    about = "Run the roulette specification, and judge whether every requirement is met."
    parser = _Parser(GATE, None, about, _EXIT_CODES, [_output_parser()], allow_abbrev=False)
    add = parser.add_argument
    about = "run only this file or folder of the features, or the scenario or row at that line"
    add("places", nargs="*", type=_place, metavar="PATH[:LINE]", help=about)
    for flag, kind, metavar, about in [
        ("--tags", _tags, "EXPRESSION", 'run only what this selects: "@smoke and not @slow"'),
        ("--against", _path, "PATH", "run and judge another implementation: a .py file or folder"),
    ]:
        add(flag, type=kind, metavar=metavar, action=_Once, help=about)
    about = "features and requirements.toml (default: ./features, or else the project's own)"
    add("--features", type=_path, metavar="DIR", help=about)
    about = "with --against, the last chapter that is due"
    add("--chapter", type=str.lower, choices=CHAPTERS, action=_Once, help=about)
    about = "a .py file of your own pytest-bdd steps; may be repeated"
    add("--extra-steps", type=_path, action="append", default=[], metavar="PATH", help=about)
    about = "least coverage, lines and branches, by scenarios"
    add("--min-coverage", type=_percent, metavar="PERCENT", help=about)
    about = "how long one step or an import may take (default: 10)"
    add("--timeout", type=_seconds, default=10.0, metavar="SECONDS", help=about)
    about = "record the specification as it stands, in approved.json"
    add("--approve", nargs="?", const="", metavar="NAME", help=about)
    add("--steps", action="store_true", help="list the sentences a feature may use")
    add("--version", action="version", version=f"{GATE} {__version__}")
    return parser


class _Once(argparse.Action):
    """Refuses a second value, where to drop the first would judge less than was asked."""

    def __call__(self, parser: Any, chosen: Any, value: Any, flag: str | None = None) -> None:
        if getattr(chosen, self.dest) not in (None, value):
            parser.error(f"{flag} is given twice; run the gate once for each")
        setattr(chosen, self.dest, value)


def _place(text: str) -> Place:
    file, _, line = text.rpartition(":")
    if file and line.isascii() and line.isdigit() and len(line) < 10:
        return Place(file, int(line))
    return Place(str(_path(text)))


def _tags(text: str) -> str:
    text = re.sub("(?i)@req:", "@req:", text)
    try:
        parse_tags(text)
    except TagExpressionError as error:
        said = str(error).partition("\n")[0]
        raise argparse.ArgumentTypeError(f'"{text}" is no tag expression ({said})') from None
    if not text.strip() or re.search(r"(?<![^\s(])(?!(and|or|not)\b)[^@\s()]", text):
        raise argparse.ArgumentTypeError(f'in "{text}", write each tag with its @, as in "@smoke"')
    return text


def _path(text: str) -> Path:
    if not text:  # an unset variable in a script must not come to mean the current folder
        raise argparse.ArgumentTypeError("the path is empty")
    return Path(text)


def _percent(text: str) -> float:
    return _number(text.removesuffix("%"), 0, 100)


def _seconds(text: str) -> float:
    return _number(text, 0.1, 3600)


def _number(text: str, least: float, most: float) -> float:
    with suppress(ValueError):
        if least <= float(text) <= most:
            return float(text)
    raise argparse.ArgumentTypeError(f'"{text}" is not a number from {least} to {most}')
