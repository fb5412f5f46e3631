"""The command line."""

import argparse
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NoReturn
from unicodedata import normalize

from cucumber_tag_expressions import TagExpressionError
from cucumber_tag_expressions import parse as parse_tags

from . import __version__
from .model.chapters import CHAPTERS
from .model.problems import GATE, Unusable
from .paths import PACKAGE, Place
from .surroundings.features import features_meant

_EXIT_CODES = """exit codes: 0 accepted, or the selected scenarios passed; 1 a scenario failed,
a requirement or the coverage is unmet, or something approved has changed; 2 the features, the
register, the implementation or the command line cannot be used"""


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = _parser()
    chosen = parser.parse_intermixed_args(argv)
    chosen.places = [place for places in chosen.places for place in places]
    if chosen.chapter and not chosen.against:
        parser.error("--chapter says what is due from a solution, so it needs --against")
    if chosen.pending and chosen.approve is None:
        parser.error("only an approval makes a requirement pending, so --pending needs --approve")
    if chosen.allow_pending and not chosen.strict:
        parser.error("--allow-pending is an exception to --strict, so it needs that")
    if chosen.features is None and not chosen.steps:
        chosen.features = features_meant(bool(chosen.extra_steps))
    if chosen.approve is not None and (cause := _why_not_approvable(chosen)):
        raise Unusable(GATE, None, f"--approve {cause}")
    return chosen


def output_folder(argv: Sequence[str] | None) -> Path | None:
    """Read --out from a command line that may be wrong in other ways. --steps writes no reports."""
    chosen, others = _output_parser().parse_known_args(argv)
    return None if "--steps" in others else Path(chosen.out)


def _why_not_approvable(chosen: argparse.Namespace) -> str | None:
    if chosen.places or chosen.tags is not None or chosen.chapter not in (None, "bet"):
        return "needs a whole run; leave out the paths, --tags and --chapter"
    name = chosen.approve
    if os.path.lexists(name) or name.partition(":")[0].endswith(".feature"):
        return f'takes a person\'s name, and "{name}" is a path; only a whole run can be approved'
    folder = (chosen.features or PACKAGE).resolve()
    if folder.is_relative_to(PACKAGE) or "site-packages" in folder.parts:
        return "will not write among the gate's own features; name your folder with --features"
    return None


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Unusable(GATE, None, f"{message}; see {GATE} --help")


def _output_parser() -> argparse.ArgumentParser:
    parser = _Parser(add_help=False, allow_abbrev=False)
    parser.add_argument(
        "--out",
        type=_path,
        default=Path("reports"),
        metavar="DIR",
        help="where the reports go (default: reports)",
    )
    return parser


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog=GATE,
        description="Run the roulette specification, and judge whether every requirement is met.",
        epilog=_EXIT_CODES,
        parents=[_output_parser()],
        allow_abbrev=False,
    )
    add = parser.add_argument
    add(
        "places",
        nargs="*",
        type=_places,
        metavar="PATH[:LINE]",
        help="run only this file or folder of the features, or the scenario or row at that line",
    )
    add(
        "--tags",
        type=_tags,
        action=_Once,
        metavar="EXPRESSION",
        help='run only what this selects: "@smoke and not @slow"',
    )
    add(
        "--against",
        type=_path,
        action=_Once,
        metavar="PATH",
        help="run and judge another implementation: a .py file or folder",
    )
    add(
        "--features",
        type=_path,
        action=_Once,
        metavar="DIR",
        help="the features (default: ./features, or the project's own)",
    )
    add(
        "--chapter",
        type=str.lower,
        choices=CHAPTERS,
        action=_Once,
        help="with --against, the last chapter that is due",
    )
    add(
        "--extra-steps",
        type=_path,
        action="append",
        default=[],
        metavar="PATH",
        help="a .py file of your own pytest-bdd steps; may be repeated",
    )
    add(
        "--min-coverage",
        type=partial(_number, 0, 100, "%"),
        metavar="PERCENT",
        help="least coverage, lines and branches, by scenarios",
    )
    add(
        "--timeout",
        type=partial(_number, 0.1, 3600, "s"),
        default=10.0,
        metavar="SECONDS",
        help="how long one step or an import may take (default: 10)",
    )
    add(
        "--approve",
        nargs="?",
        const="",
        metavar="NAME",
        help="record the specification as it stands, in approved.json",
    )
    add(
        "--strict",
        action="store_true",
        help="for CI: there must be an approval, and every scenario must run and pass",
    )
    add(
        "--pending",
        type=_requirement_id,
        action="append",
        default=[],
        metavar="ID",
        help="with --approve: this requirement is agreed, and not built yet; may be repeated",
    )
    add(
        "--allow-pending",
        action="store_true",
        help="with --strict: let the scenarios of pending requirements fail",
    )
    add("--steps", action="store_true", help="list the sentences a feature may use")
    add("--version", action="version", version=f"{GATE} {__version__}")
    return parser


class _Once(argparse.Action):
    """Refuses a second value, where to drop the first would judge less than was asked."""

    def __call__(self, parser: Any, chosen: Any, value: Any, flag: str | None = None) -> None:
        if getattr(chosen, self.dest) not in (None, value):
            parser.error(f"{flag} is given twice; run the gate once for each")
        setattr(chosen, self.dest, value)


def _places(text: str) -> list[Place]:
    """As in Cucumber, a.feature:3:7 names two lines."""
    file, ending, _ = re.split(r"(?<=.)((?::[0-9]{1,9})*)$", str(_path(text)), maxsplit=1)
    lines = ending.split(":")[1:]
    return [Place(file, int(line)) for line in lines] or [Place(file)]


def _tags(text: str) -> str:
    text = re.sub("(?i)@req:", "@req:", normalize("NFC", text))
    try:
        parse_tags(text)
    except TagExpressionError as error:
        message = str(error).partition("\n")[0]
        raise argparse.ArgumentTypeError(f'"{text}" is no tag expression ({message})') from None
    bare_word = re.search(r"(?<![^\s(])(?!(and|or|not)\b)[^@\s()]", re.sub(r"\\.", "_", text))
    if bare_word or not text.strip():
        raise argparse.ArgumentTypeError(f'in "{text}", write each tag with its @, as in "@smoke"')
    return text


def _requirement_id(text: str) -> str:
    return normalize("NFC", text).removeprefix("@req:")


def _path(text: str) -> Path:
    if not text:  # an unset variable in a script must not come to mean the current folder
        raise argparse.ArgumentTypeError("the path is empty")
    return Path(text)


def _number(least: float, most: float, unit: str, text: str) -> float:
    with suppress(ValueError):
        number = float(text.removesuffix(unit))
        if least <= number <= most:
            return number
    raise argparse.ArgumentTypeError(f'"{text}" is not a number from {least} to {most}')
