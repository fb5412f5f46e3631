"""Which features are meant when --features is not given."""

import os
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from roulette_bdd import feature_files

from .. import paths
from ..files import repository_of, up_to_its_repository
from ..model.problems import GATE, Unusable, some_of
from ..paths import shown
from .search import content, entries_in, entries_under

_REGISTER = "requirements.toml"
_MOST_FILES = 200
_MOST_STEPS = 20
"""The steps to read in each file. One that makes no wheel by then is not about roulette."""
_STEP = re.compile(r"(?m)^\s*(?:Given|When|Then|And|But|\*)\s+(.{1,200})$")


def features_meant(project: Path, has_extra_steps: bool) -> Path | None:
    """Return the folder to run, or None for the gate's own. Refuse if others may be meant.

    ``project`` is the folder of the settings, or else the current one.
    """
    here = Path.cwd()
    above = [folder for folder in here.parents if folder.name == "features"]
    for folder in here / "features", here, *above, project / "features":
        if _is_marked(folder):
            return _with_its_register(folder) if folder == here else folder
    own = "For the gate's own, say --features built-in"
    others = _teams_folders()
    if others and all(folder.is_relative_to(here / "features") for folder in others):
        return here / "features"  # it only lacks its register, which reading it will say
    if others:
        names = list(map(shown, others))
        cause = f"there seem to be features for the gate in {some_of(names)}"
        remedy = f"say which to run, as in --features {names[0]}"
        raise Unusable(GATE, None, f"{cause}; {remedy}. {own}")
    if has_extra_steps:
        cause = "--extra-steps is for features of your own, and none were found"
        raise Unusable(GATE, None, f"{cause}; name their folder with --features. {own}")
    return None


def _with_its_register(folder: Path) -> Path:
    """From a subfolder of the features, all of them are meant."""
    above = up_to_its_repository(folder)
    return next((up for up in above if _is_a_register(up / _REGISTER)), folder)


def folders_of_features(folder: Path) -> list[Path]:
    """Return ``folder``, and each folder below it that holds a feature file."""
    files = filter(feature_files.is_feature, entries_under(folder))
    return list(dict.fromkeys([folder, *(file.parent for file in files)]))


def _is_marked(folder: Path) -> bool:
    """Tell whether ``folder`` has a register, an approval or a @req: tag."""
    # Any other folder may be a home directory, and a requirements.toml there another tool's.
    is_named = folder.name == "features"
    register = folder / _REGISTER
    has_register = os.path.isfile(register) if is_named else _is_a_register(register)
    if has_register or os.path.isfile(folder / "approved.json"):
        return True
    features = filter(
        feature_files.is_feature, entries_under(folder) if is_named else entries_in(folder)
    )
    return any(map(_has_a_claim, features))


def _teams_folders() -> list[Path]:
    folders = set()
    for file in islice(_candidates(), _MOST_FILES):
        folder = _folder_of(file)
        if folder not in folders and _is_for_the_gate(file):
            folders.add(folder)
    return sorted(folder for folder in folders if not _is_a_copy_of_the_gates_own(folder))


def _candidates() -> Iterator[Path]:
    """Yield the feature files and registers under this folder, and in its repository."""
    here = Path.cwd()
    for root in dict.fromkeys([here, repository_of(here) or here]):
        for file in entries_under(root):
            if feature_files.is_feature(file) or file.name == _REGISTER:
                yield file


def _folder_of(file: Path) -> Path:
    registered = (up for up in file.parents if _is_a_register(up / _REGISTER))
    return next(registered, file.parent)


def _is_for_the_gate(file: Path) -> bool:
    if file.name == _REGISTER:
        return _is_a_register(file)
    steps = _STEP.findall(_text(file))[:_MOST_STEPS]
    return _has_a_claim(file) or any(map(_is_about_roulette, steps))


def _is_a_register(file: Path) -> bool:
    return "statement" in _text(file)


def _has_a_claim(file: Path) -> bool:
    return "@req:" in _text(file).lower()


def _text(file: Path) -> str:
    """Return enough to know a file by, even in an encoding that the gate would refuse."""
    return content(file).replace(b"\0", b"").decode(errors="replace")


def _is_about_roulette(step: str) -> bool:
    from ..reading.built_in import is_surely_built_in  # slow to import, and seldom needed

    return is_surely_built_in(step)


def _is_a_copy_of_the_gates_own(folder: Path) -> bool:
    names = _names_in(folder)
    if names != _names_in(paths.OWN_FEATURES):
        return False
    return all(content(folder / name) == content(paths.OWN_FEATURES / name) for name in names)


def _names_in(folder: Path) -> set[Path]:
    return {file.relative_to(folder) for file in entries_under(folder)}
