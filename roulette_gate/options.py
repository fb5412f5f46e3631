"""The command line."""

import argparse
import os
import re
import shlex
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, NoReturn
from unicodedata import normalize

from cucumber_tag_expressions import TagExpressionError
from cucumber_tag_expressions import parse as parse_tags

from roulette_bdd.failures import Place

from . import __version__, settings
from .model.chapters import CHAPTERS, Chapters, through
from .model.problems import GATE, Unusable
from .paths import PACKAGE
from .settings import BUILT_IN, Settings, find_settings, refuse_other_settings
from .surroundings.code import refuse_a_changed_clone, refuse_other_steps, refuse_unnamed_code
from .surroundings.conftests import conftests_of
from .surroundings.features import features_meant, folders_of_features

_EXIT_CODES = """exit codes: 0 accepted, or the selected scenarios passed; 1 a scenario failed,
a requirement or the coverage is unmet, or something approved has changed; 2 the features, the
register, the implementation or the command line cannot be used. Settings: [tool.roulette-gate] in
pyproject.toml may give features, against, extra-steps, in-place, min-coverage, timeout and out"""


_OUT = Path("reports")
_DEFAULTS = {"out": _OUT, "timeout": 10.0, "extra_steps": [], "in_place": False}


class Outputs(NamedTuple):
    folder: Path
    cucumber_json: Path | None


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    """Return the options over the settings. ``features`` and ``against`` are None if built in."""
    parser = _parser()
    chosen = parser.parse_intermixed_args(argv)
    chosen.places = [place for places in chosen.places for place in places]
    is_named_built_in = chosen.against == BUILT_IN
    in_force = find_settings(Path.cwd())
    _add_settings(chosen, in_force)
    if chosen.chapter and chosen.against in (None, BUILT_IN):
        parser.error("--chapter says what is due from a solution, so it needs --against")
    if chosen.pending and chosen.approve is None:
        parser.error("only an approval makes a requirement pending, so --pending needs --approve")
    if chosen.allow_pending and not chosen.strict:
        parser.error("--allow-pending is an exception to --strict, so it needs that")
    chosen.features = _features_of_steps(chosen) if chosen.steps else _features(chosen, in_force)
    if chosen.approve is not None and (cause := _why_not_approvable(chosen)):
        raise Unusable(GATE, None, f"--approve {cause}")
    if not (is_named_built_in or chosen.steps):
        _refuse_doubtful_code(chosen)
    if chosen.features:
        refuse_other_steps(chosen.features.resolve().parent)
    if chosen.against == BUILT_IN:
        chosen.against = None
    chosen.conftests = _conftests(chosen)
    return chosen


def _conftests(chosen: argparse.Namespace) -> list[Path]:
    """The one beside a team's settings counts even with no file of steps: it may hold a check."""
    folders = [file.resolve().parent for file in chosen.extra_steps]
    project = chosen.settings.parent if chosen.settings else Path.cwd()
    if chosen.settings and chosen.features:
        folders.append(project)
    return conftests_of(folders, project)


def _add_settings(chosen: argparse.Namespace, found: Settings | None) -> None:
    chosen.settings = found.file if found else None
    values = found.values() if found else {}
    if chosen.places or chosen.tags is not None:  # a team's floor is for a whole run
        values.pop("min_coverage", None)
    for name, value in (_DEFAULTS | values).items():
        if getattr(chosen, name) is None:
            setattr(chosen, name, value)


def _features(chosen: argparse.Namespace, in_force: Settings | None) -> Path | None:
    if chosen.features == BUILT_IN:
        return None
    project = in_force.file.parent if in_force else Path.cwd()
    features = chosen.features or features_meant(project, bool(chosen.extra_steps))
    for folder in folders_of_features(features) if features else ():
        refuse_other_settings(folder, in_force)
    return features


def _features_of_steps(chosen: argparse.Namespace) -> Path | None:
    """--steps needs no features, but their suite may have steps. So it refuses none."""
    if isinstance(chosen.features, Path):
        return chosen.features
    return chosen.settings.parent / "features" if chosen.settings else None


def _refuse_doubtful_code(chosen: argparse.Namespace) -> None:
    if chosen.against is None:
        refuse_unnamed_code(Path.cwd(), chosen.features, chosen.extra_steps)
    elif chosen.against == BUILT_IN:
        refuse_a_changed_clone(chosen.settings.parent)


def outputs(argv: Sequence[str] | None) -> Outputs | None:
    """Read where reports go, from a command line and settings that may be wrong in other ways."""
    chosen, others = _output_parser().parse_known_args(argv)
    if "--steps" in others:
        return None
    with suppress(Unusable):
        found = find_settings(Path.cwd())
        if found and "out" in found.table:
            chosen.out = chosen.out or found.value("out")
    return Outputs(chosen.out or _OUT, chosen.cucumber_json)


def with_pending(argv: Sequence[str] | None, names: Iterable[str]) -> str:
    """Return the command line as it was typed, with these requirements as the pending ones."""
    parser = _Parser(add_help=False, allow_abbrev=False)
    parser.add_argument("--pending")
    _, words = parser.parse_known_args(argv)
    for name in sorted(names):
        words += [f"--pending={name}"] if name.startswith("-") else ["--pending", name]
    return shlex.join([GATE, *words])


def _why_not_approvable(chosen: argparse.Namespace) -> str | None:
    if chosen.places or chosen.tags is not None or chosen.chapter not in (None, through("bet")):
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
        type=settings.path,
        metavar="DIR",
        help="where the reports go (default: reports)",
    )
    parser.add_argument(
        "--cucumber-json",
        type=settings.path,
        metavar="PATH",
        help="also write the verdict in Cucumber's JSON",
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
        type=settings.path_or_built_in,
        action=_Once,
        metavar="PATH",
        help="the code to run and judge: a .py file, a folder, or built-in",
    )
    add(
        "--features",
        type=settings.path_or_built_in,
        action=_Once,
        metavar="DIR",
        help="the folder of features, or built-in (default: ./features, if it is there)",
    )
    add(
        "--chapter",
        type=_chapters,
        action=_Once,
        metavar="NAME[,NAME]",
        help="with --against, the last chapter that is due (wheel, builder or bet); "
        "a list, such as wheel,bet, means exactly those",
    )
    add(
        "--extra-steps",
        type=settings.path,
        action="append",
        metavar="PATH",
        help="a .py file of your own pytest-bdd steps; may be repeated",
    )
    add(
        "--in-place",
        action="store_const",
        const=True,
        help="run the judged code where it lies, and not in a copy of its project",
    )
    add(
        "--min-coverage",
        type=settings.percent,
        metavar="PERCENT",
        help="least coverage, lines and branches, by scenarios",
    )
    add(
        "--timeout",
        type=settings.seconds,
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
    file, ending, _ = re.split(r"(?<=.)((?::[0-9]{1,9})*)$", str(settings.path(text)), maxsplit=1)
    lines = ending.split(":")[1:]
    return [Place(file, int(line)) for line in lines] or [Place(file)]


def _chapters(text: str) -> Chapters:
    names = [name.strip() for name in text.lower().split(",")]
    for name in names:
        if name not in CHAPTERS:
            remedy = f"choose from {', '.join(CHAPTERS)}, or give a list such as wheel,bet"
            raise argparse.ArgumentTypeError(f'there is no chapter "{name}"; {remedy}')
        if names.count(name) > 1:
            raise argparse.ArgumentTypeError(f'"{name}" is given twice')
    return frozenset(names) if len(names) > 1 else through(names[0])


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
