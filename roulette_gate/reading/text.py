"""Add to a specification every problem that can be seen in its text, without running it."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import groupby

from ..model.problems import Problem
from ..model.specification import Block, Case, Feature, Specification, backgrounds
from . import structure
from .step_problems import check_steps
from .vocabulary import Vocabulary

_MOST_PER_ROW = 20
"""The first row carries all the problems of its outline. The others need only be stopped."""


def check_text(spec: Specification, known: Vocabulary, own: Mapping[Case, Vocabulary]) -> None:
    """``known`` has every step. A case in ``own`` may use only those that its test can see."""
    in_blocks: defaultdict[Block, list[Problem]] = defaultdict(list)
    for feature in spec.features:
        _check_structure(feature, known, in_blocks)
    for scenario, group in groupby(spec.cases, lambda case: case.scenario):
        first, *others = group
        blocks = [*backgrounds(first.headings), *scenario.walk()]
        first.problems = [problem for block in blocks for problem in in_blocks[block]]
        for case in others:
            case.problems = first.problems[:_MOST_PER_ROW]

    by_vocabulary = defaultdict(list)
    for case in spec.cases:
        by_vocabulary[own.get(case, known)].append(case)
    for vocabulary, cases in by_vocabulary.items():
        check_steps(cases, vocabulary)


def _check_structure(
    feature: Feature, known: Vocabulary, in_blocks: defaultdict[Block, list[Problem]]
) -> None:
    """Put each problem with the feature, or with the block that it keeps from running."""
    if feature.root is None:
        return
    for block, (line, cause) in structure.problems(feature.root, feature.language, known):
        problem = Problem(feature.file, line, cause)
        if block.kind in ("feature", "rule"):  # a scenario may be hidden in its description
            feature.problems.append(problem)
            feature.may_claim = {*(feature.may_claim or ()), *feature.root.claims, *block.claims}
        else:
            in_blocks[block].append(problem)
