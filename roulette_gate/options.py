"""The command line."""

import argparse
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from .problems import GATE, Unusable

_EXIT_CODES = """exit codes: 0 accepted; 1 a scenario failed, or a requirement or the coverage is
unmet; 2 the features, the register, the implementation or the command line cannot be used"""


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    return _parser().parse_args(argv)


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
    for flag, kind, metavar, about in [
        ("--features", _path, "DIR", "features and requirements.toml (default: the project's own)"),
        ("--min-coverage", _percent, "PERCENT", "least coverage, lines and branches, by scenarios"),
        ("--against", _path, "PATH", "run and judge another implementation: a .py file or folder"),
        ("--timeout", _seconds, "SECONDS", "how long one step or an import may take (default: 10)"),
    ]:
        parser.add_argument(flag, type=kind, metavar=metavar, help=about)
    parser.add_argument("--steps", action="store_true", help="list the sentences a feature may use")
    parser.set_defaults(timeout=10.0)
    return parser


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
