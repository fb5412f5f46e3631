"""Parse a folder of features into a specification. text.py checks it, once the steps are known."""

import re
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from unicodedata import normalize

from roulette_bdd import feature_files

from ..model.problems import Problem, Speller, Unusable
from ..model.specification import (
    Block,
    Case,
    Feature,
    Specification,
    Step,
    backgrounds,
    fill_placeholders,
)
from . import limits, syntax
from .register import read_register
from .size import filled_sizes

_FILLED = "characters, with the placeholders of each row filled,"


def parse_folder(folder: Path, name: Path) -> Specification:
    """Read ``folder``, which messages call ``name``."""
    spec = Specification(name)
    try:
        spec.features = _find_features(folder, name)
        read_register(folder / "requirements.toml", spec)
        _add_cases(spec)
    except Unusable as unusable:
        return Specification(name, folder_problems=[unusable.problem])
    return spec


def _add_cases(spec: Specification) -> None:
    steps = 0
    characters = 0
    speller = Speller(spec.requirements)
    for feature in spec.features:
        _parse(feature)
        if feature.root is None:
            continue
        if spec.requirements:
            feature.problems += _unknown_claims(feature.file, feature.root, spec, speller)
        for line, size in filled_sizes(feature.root):
            characters += size
            _limit(feature.file, line, characters, limits.FILLED_CHARACTERS, _FILLED)
        for case in expand(feature, (feature.root,)):
            registered = case.claims & spec.requirements.keys()
            case.requirements = [spec.requirements[claim] for claim in registered]
            spec.cases.append(case)
            steps += sum(1 + len(step.table) for step in case.steps)
            _limit(feature.file, case.line, len(spec.cases), limits.CASES, "scenarios and rows")
            _limit(feature.file, case.line, steps, limits.STEPS, "steps to run")


def _find_features(folder: Path, name: Path) -> list[Feature]:
    features = []
    size = 0
    try:
        for path in feature_files.in_reading_order(folder):
            file = str(name / path.relative_to(folder))
            if feature_files.is_feature(path):
                features.append(Feature(path.absolute(), file))
                size += min(path.stat().st_size, limits.FILE_BYTES) if path.exists() else 0
                _limit(file, None, size, limits.TOTAL_BYTES, "bytes")
            elif _looks_like_a_feature(path):
                cause = 'this looks like a feature but would not run; end its name in ".feature"'
                features.append(Feature(path, file, problems=[Problem(file, None, cause)]))
    except OSError as error:
        file = str(name / Path(error.filename).relative_to(folder))
        raise Unusable(file, None, f"features cannot be read from here: {error.strerror}") from None
    if not features:
        raise Unusable(str(name), None, 'this folder holds no file whose name ends in ".feature"')
    return features


def _looks_like_a_feature(path: Path) -> bool:
    if get_close_matches(".feature", [ending.lower() for ending in path.suffixes], 1, 0.85):
        return True
    if not path.is_file():
        return False
    with path.open(encoding="ascii", errors="ignore") as file:
        lines = file.read(8192).replace("\0", "").split("\n")
    first = next((line for line in map(str.strip, lines) if line[:1] not in "#@"), "")
    return bool(re.match(r"(?i)(feature|scenario( outline)?) ?:", first))


def _parse(feature: Feature) -> None:
    if feature.problems:
        return
    try:
        text = limits.read_text(feature.path, feature.file)
    except Unusable as unusable:
        feature.problems.append(unusable.problem)
        return
    feature.problems += syntax.parse(feature, text)
    written_claims = re.findall(r"(?i)@req:\s*([^\s@]+)", normalize("NFC", text))
    feature.may_claim = set() if feature.root else set(written_claims)


def _unknown_claims(
    file: str, root: Block, spec: Specification, speller: Speller
) -> Iterator[Problem]:
    for block in root.walk():
        for claim, line in block.claims.items():
            if claim not in spec.requirements:
                hint = _hint_for(claim, speller)
                cause = f'the register has no requirement "{claim}"{hint}'
                yield Problem(file, line, cause, guess=hint)


def _hint_for(claim: str, speller: Speller) -> str:
    if re.search("[,;]", claim):
        tags = " ".join(f"@req:{each}" for each in re.findall("[^,;]+", claim))
        return f"; each ID needs its own tag, with only a space between them: {tags}"
    return speller.did_you_mean(claim) or "; add it to requirements.toml"


def _limit(file: str, line: int | None, total: int, most: int, what: str) -> None:
    if total > most:
        cause = f"here the features pass the limit of {most:,} {what} in all; split the folder"
        raise Unusable(file, line, cause)


def expand(feature: Feature, headings: tuple[Block, ...]) -> Iterator[Case]:
    """Yield the cases under the last of ``headings``."""
    block = headings[-1]
    if block.kind != "scenario":
        for child in block.children:
            if child.kind != "background":
                yield from expand(feature, (*headings, child))
        return
    steps = [step for each in (*backgrounds(headings), block) for step in each.steps]
    if not any(examples.table[1:] for examples in block.children):
        yield Case(feature, headings, None, steps, [])
    for examples in block.children:
        for row in examples.table[1:]:
            cells = dict(zip(examples.table[0].cells, row.cells, strict=True))
            filled = [_filled(step, partial(fill_placeholders, cells=cells)) for step in steps]
            yield Case(feature, (*headings, examples), row, filled, [])


def _filled(step: Step, fill: Callable[[str], str]) -> Step:
    return step._replace(
        text=fill(step.text)[: limits.LINE_CHARACTERS + 1],  # enough to see that it is too long
        table=tuple(row._replace(cells=list(map(fill, row.cells))) for row in step.table),
        doc_string=step.doc_string and fill(step.doc_string),
    )
