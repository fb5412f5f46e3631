"""[tool.roulette-gate] in pyproject.toml, and the checks that it shares with the options."""

import os
import tomllib
from argparse import ArgumentTypeError
from collections.abc import Callable
from contextlib import suppress
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from .files import up_to_its_repository
from .model.problems import GATE, Unusable, did_you_mean
from .paths import is_a_clone, shown
from .reading.limits import read_text
from .reading.register import TomlLines
from .surroundings.search import content

BUILT_IN = "built-in"
"""Says that the gate's own features, or its own library, are meant."""


def path(text: str) -> Path:
    if not text:  # an unset variable in a script must not come to mean the current folder
        raise ArgumentTypeError("the path is empty")
    return Path(text)


def path_or_built_in(text: str) -> Path | str:
    return BUILT_IN if text == BUILT_IN else path(text)


def _number(least: float, most: float, unit: str, text: str) -> float:
    with suppress(ValueError):
        number = float(text.removesuffix(unit))
        if least <= number <= most:
            return number
    raise ArgumentTypeError(f'"{text}" is not a number from {least} to {most}')


percent = partial(_number, 0, 100, "%")
seconds = partial(_number, 0.1, 3600, "s")


class _Key(NamedTuple):
    check: Callable[[str], object]
    types: tuple[type, ...]
    example: str


KEYS = {
    "features": _Key(path_or_built_in, (str,), '"features"'),
    "against": _Key(path_or_built_in, (str,), '"src"'),
    "extra-steps": _Key(path, (list,), '["our_steps.py"]'),
    "in-place": _Key(lambda text: text == "True", (bool,), "true"),
    "min-coverage": _Key(percent, (int, float), "90"),
    "timeout": _Key(seconds, (int, float), "10"),
    "out": _Key(path, (str,), '"reports"'),
}


class Settings(NamedTuple):
    file: Path
    table: dict[str, object]
    lines: TomlLines

    def values(self) -> dict[str, Any]:
        """Return each value, checked, under the name of its option's attribute."""
        return {key.replace("-", "_"): self.value(key) for key in self.table}

    def value(self, key: str) -> Any:
        if key not in KEYS:
            [nearest] = get_close_matches(key.lower(), KEYS, n=1, cutoff=0)
            raise self._refusal(key, f'there is no setting "{key}"; the nearest is "{nearest}"')
        written = self.table[key]
        has_other_items = isinstance(written, list) and not all(type(n) is str for n in written)
        if type(written) not in KEYS[key].types or has_other_items:
            raise self._refusal(key, f"{key} has the wrong type; write {key} = {KEYS[key].example}")
        if isinstance(written, list):
            return [self._checked(key, item) for item in written]
        return self._checked(key, written)

    def files_of_its_features(self) -> list[Path]:
        """Return this file, and that of any other project whose features it names."""
        named = self.value("features") if "features" in self.table else BUILT_IN
        others = None if named == BUILT_IN else find_settings(Path(os.path.abspath(named)))
        return [self.file, others.file] if others else [self.file]

    def _checked(self, key: str, written: object) -> object:
        try:
            value = KEYS[key].check(str(written))
        except ArgumentTypeError as error:
            raise self._refusal(key, f"{key}: {error}") from None
        return self.file.parent / value if isinstance(value, Path) else value

    def _refusal(self, key: str, cause: str) -> Unusable:
        return Unusable(shown(self.file), self.lines.of_field(f"tool.{GATE}", key), cause)


def find_settings(start: Path) -> Settings | None:
    """Return the nearest settings, from ``start`` up to the root of its repository."""
    for folder in up_to_its_repository(start):
        if settings := _read(folder / "pyproject.toml"):
            return settings
    return None


def refuse_other_settings(features: Path, in_force: Settings | None) -> None:
    """Refuse a folder of features that belongs to another project than the settings in force.

    Settings may name another project's features, and those of a clone are for anyone's code.
    """
    theirs = find_settings(Path(os.path.abspath(features)))
    if theirs is None or is_a_clone(theirs.file.parent):
        return
    if in_force and any(map(theirs.file.samefile, in_force.files_of_its_features())):
        return
    others = f"those in {shown(in_force.file)}" if in_force else "none"
    cause = f"these features lie under the settings in {shown(theirs.file)}"
    remedy = f"run it from {shown(theirs.file.parent)}"
    raise Unusable(shown(features), None, f"{cause}, and this run has {others}; {remedy}")


def _read(file: Path) -> Settings | None:
    """A file that never mentions roulette is another project's business, whatever its state."""
    if b"roulette" not in content(file).lower():
        return None
    name = shown(file)
    text = read_text(file, name)
    try:
        tools = tomllib.loads(text).get("tool", {})
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise Unusable(name, None, f"this is not valid TOML: {error}") from None
    lines = TomlLines(text)
    for tool, table in tools.items() if isinstance(tools, dict) else ():
        if tool == GATE and isinstance(table, dict):
            return Settings(file, table, lines)
        if did_you_mean(tool, [GATE]):
            cause = f"the gate's settings go in a table named exactly [tool.{GATE}]"
            raise Unusable(name, lines.of_entry(f"tool.{tool}"), cause)
    return None
