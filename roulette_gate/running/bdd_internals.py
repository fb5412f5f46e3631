"""Where pytest-bdd's public hooks do not serve the gate. The suite's own are in ``binding``."""

from collections import OrderedDict
from collections.abc import Callable
from contextlib import AbstractContextManager

import pytest
from pytest_bdd import compat
from pytest_bdd.parser import Feature, FeatureParser, ScenarioTemplate
from pytest_bdd.steps import step_function_context_registry

from roulette_bdd.binding import SCENARIO_MODULE, Definition, patch_for_the_run


def visible_steps(node: pytest.Collector) -> list[tuple[Definition, int]]:
    """Return each step that a test in ``node`` can use, with how near to it the step lies."""
    manager = node.session._fixturemanager
    found = []
    for name in compat.get_fixture_names(manager):
        for fixture in compat.getfixturedefs(manager, name, node) or ():
            if definition := step_function_context_registry.get(fixture.func):
                nearness = len(list(SCENARIO_MODULE.iterparentnodeids(fixture.baseid)))
                found.append((definition, nearness))
    return found


def pass_over_features(
    is_broken: Callable[[str], bool],
    parsing: Callable[[], AbstractContextManager[None]],
    config: pytest.Config,
) -> None:
    """Let a module bind a broken feature without an error, which would lose all its other tests.

    Each other file is parsed in the context ``parsing``.
    """
    parse = FeatureParser.parse

    def parse_unless_broken(parser: FeatureParser) -> Feature:
        if is_broken(parser.abs_filename):
            return _blank_feature(parser.abs_filename)
        with parsing():
            return parse(parser)

    patch_for_the_run(config).setattr(FeatureParser, "parse", parse_unless_broken)


class _AnyScenario(OrderedDict[str, ScenarioTemplate]):
    def __missing__(self, name: str) -> ScenarioTemplate:
        return self[""]


def _blank_feature(file: str) -> Feature:
    """Its one scenario goes by any name. That is on no line, and so is the test of no case."""
    feature = Feature(_AnyScenario(), file, file, "en", "Feature", "", set(), None, 0, "")
    feature.scenarios[""] = ScenarioTemplate(feature, "Scenario", "", 0, False, "")
    return feature


def find_steps_with(fitting: Callable[[str, str], list[Definition]], config: pytest.Config) -> None:
    """Replace pytest-bdd's search for a step, which goes through every fixture every time."""
    patch_for_the_run(config).setattr(
        SCENARIO_MODULE, "get_step_function", lambda request, step: fitting(step.name, step.type)[0]
    )


def watch_returns(
    watch: Callable[[Callable[..., object], object], None], config: pytest.Config
) -> None:
    """Show ``watch`` each step's function, and what it returns or first yields."""
    call = SCENARIO_MODULE.call_fixture_func

    def watched(fixturefunc: Callable[..., object], **others: object) -> object:
        returned = call(fixturefunc=fixturefunc, **others)
        watch(fixturefunc, returned)
        return returned

    patch_for_the_run(config).setattr(SCENARIO_MODULE, "call_fixture_func", watched)
