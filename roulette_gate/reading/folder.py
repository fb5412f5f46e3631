"""Read a folder of features into a specification, with every problem that can be seen unrun."""

import re
from collections import defaultdict
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path

from ..bundled import files
from ..problems import Problem, Unusable, offer
from ..specification import Block, Case, Feature, Specification
from . import limits, structure, syntax, vocabulary
from .cases import expand
from .register import read_register


def read_folder(folder: Path, name: Path) -> Specification:
    """Read ``folder``, which messages call ``name``."""
    spec = Specification(register=str(name / "requirements.toml"))
    try:
        spec.features = _find_features(folder, name, spec.problems)
        _add_register(spec, folder / "requirements.toml")
        for feature in spec.features:
            _add_feature(spec, feature)
    except Unusable as refusal:
        return Specification(problems=[*spec.problems, refusal.problem])
    spec.problems += _sentence_problems(spec.cases)
    order = {feature.file: n for n, feature in enumerate(spec.features)}
    spec.problems = sorted(
        dict.fromkeys(spec.problems), key=lambda p: (order.get(p.file, -1), p.line or 0)
    )
    return spec


def _find_features(folder: Path, name: Path, problems: list[Problem]) -> list[Feature]:
    features, size = [], 0
    try:
        for path in files.walk(folder):
            file = str(name / path.relative_to(folder))
            if files.is_feature(path):
                features.append(Feature(path.absolute(), file))
                size += min(path.stat().st_size, limits.FILE_BYTES) if path.exists() else 0
                _limit(file, None, size, limits.TOTAL_BYTES, "bytes")
            elif _looks_like_a_feature(path):
                cause = 'this looks like a feature but would not run; end its name in ".feature"'
                problems.append(Problem(file, None, cause))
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


def _add_register(spec: Specification, path: Path) -> None:
    try:
        spec.requirements, problems = read_register(path, spec.register)
    except Unusable as refusal:
        problems = [refusal.problem]
    spec.problems += problems


def _add_feature(spec: Specification, feature: Feature) -> None:
    try:
        spec.problems += syntax.parse(feature, limits.read_text(feature.path, feature.file))
    except Unusable as refusal:
        spec.problems.append(refusal.problem)
    if feature.root is None:
        return
    spoilt: set[Block] = set()
    for block, (line, cause) in structure.faults(feature.root, feature.language):
        spec.problems.append(Problem(feature.file, line, cause))
        spoilt.add(block)
    for block in feature.root.walk():
        for id, line in block.claims.items():
            if spec.requirements and id not in spec.requirements:
                cause = f'the register has no requirement "{id}"{offer(id, spec.requirements)}'
                spec.problems.append(Problem(feature.file, line, cause))
    for case in expand(feature, feature.root, spoilt):
        spec.cases.append(case)
        spec.step_count += len(case.steps)
        _limit(feature.file, case.line, len(spec.cases), limits.CASES, "scenarios and rows")
        _limit(feature.file, case.line, spec.step_count, limits.STEPS, "steps to run")


def _limit(file: str, line: int | None, total: int, most: int, what: str) -> None:
    if total > most:
        cause = f"here the features pass the limit of {most:,} {what} in all; split the folder"
        raise Unusable(file, line, cause)


def _sentence_problems(cases: list[Case]) -> Iterator[Problem]:
    """A step that no row can make a sentence of is at fault; otherwise the row is."""
    by_scenario: dict[Block, list[Case]] = defaultdict(list)
    for case in cases:
        by_scenario[case.scenario].append(case)
    for scenario, rows in by_scenario.items():
        gaps = {step.line for step in scenario.steps if "<" in step.text}
        skipped = set() if rows[0].sound else gaps  # their table is already reported
        for steps in zip(*(case.steps for case in rows), strict=True):
            line = steps[0].line
            if line in skipped:
                continue
            known = any(vocabulary.sentence_for(step.text) for step in steps)
            for case, step in zip(rows, steps, strict=True):
                own = known and line in gaps and case.row is not None
                if cause := vocabulary.fault((step if own else steps[0]).text, step.checks):
                    case.sound = False
                    yield Problem(case.feature.file, case.line if own else line, cause)
