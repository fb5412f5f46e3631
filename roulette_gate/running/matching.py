"""Match pytest's tests to the cases, by the feature's file and the scenario's line."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pytest

from roulette_bdd import binding

from ..model.problems import GATE, Category, Problem, Unusable, some_of
from ..model.specification import Case, Feature

TestsByCase = dict[Case, list[pytest.Item]]


class Collected(NamedTuple):
    """What pytest collected, before any hook dropped or added a test."""

    session: pytest.Session
    tests: list[pytest.Item]
    by_case: TestsByCase


def tests_by_case(
    cases: list[Case], tests: Iterable[pytest.Item], original_of: Callable[[Path | str], Path]
) -> TestsByCase:
    """pytest-bdd makes a test of each row in order, and does so again for each further binding."""
    original_of = cache(original_of)
    tests_at = defaultdict(list)
    for test in tests:
        if scenario := binding.scenario_of(test):
            tests_at[original_of(scenario.feature.filename), scenario.line_number].append(test)
    cases_at = defaultdict(list)
    for case in cases:
        cases_at[original_of(case.feature.path), case.scenario.line].append(case)
    matched = {}
    for place, rows in cases_at.items():
        for test in tests_at[place]:
            _refuse_params(test)
        for number, case in enumerate(rows):
            matched[case] = tests_at[place][number :: len(rows)]
    return matched


def _refuse_params(test: pytest.Item) -> None:
    for name in getattr(getattr(test, "callspec", None), "params", ()):
        if not name.startswith("_pytest_bdd"):
            cause = f"the fixture `{name}` has params, and so would run each scenario again"
            raise Unusable(GATE, None, f"{cause}; use an Examples table")


def require_one_test_each(tests: TestsByCase, shown: Callable[[Path], str], remedy: str) -> None:
    """Give a problem to each case that has no test, or several. ``remedy`` is for the first."""
    bound = {case.feature for case, own in tests.items() if own}
    firsts: dict[Feature, Case] = {}
    for case, own in tests.items():
        if len(own) == 1:
            continue
        # A file that nothing binds is one problem, which names its first scenario.
        named = case if case.feature in bound else firsts.setdefault(case.feature, case)
        if own:
            modules = some_of(list(dict.fromkeys(shown(test.path) for test in own)))
            cause = f"is bound {len(own)} times, in {modules}; bind it once"
        else:
            cause = f"is bound by no test module; {remedy}"
        place = case.feature.file, named.scenario.line
        case.problems.append(Problem(*place, f'"{named.scenario.name}" {cause}', Category.SCENARIO))
