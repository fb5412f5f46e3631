"""Where pytest-bdd's public hooks do not serve: reading a file; listing and choosing steps.

pytest-bdd's own reader stops at a byte order mark, a tab after a keyword or a first step "*", drops
the first of two scenarios with one name, and misses the placeholder in "< <limit>".
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from importlib import import_module
from inspect import unwrap
from pathlib import Path
from typing import Any, NoReturn
from unicodedata import is_normalized, normalize

import pytest
from pytest_bdd import parser
from pytest_bdd.gherkin_parser import GherkinDocument
from pytest_bdd.parsers import StepParser
from pytest_bdd.scenario import scenario_wrapper_template_registry
from pytest_bdd.steps import StepFunctionContext as Definition
from pytest_bdd.steps import step_function_context_registry
from pytest_bdd.utils import registry_get_safe

from . import feature_files

__all__ = ["Definition"]

SCENARIO_MODULE = import_module("pytest_bdd.scenario")
"""pytest-bdd's function of the same name hides it."""

_MARKS_THAT_ACT = {"skip", "skipif", "xfail", "parametrize", "usefixtures", "filterwarnings"}


def patch_for_the_run(config: pytest.Config) -> pytest.MonkeyPatch:
    """Return a ``MonkeyPatch`` that is undone when the run ends."""
    patch = pytest.MonkeyPatch()
    config.add_cleanup(patch.undo)
    return patch


def read_features_as_typed(config: pytest.Config) -> None:
    patch = patch_for_the_run(config)
    patch.setattr(parser, "get_gherkin_document", _document)
    patch.setattr(parser, "PARAM_RE", feature_files.PLACEHOLDER)


def _document(path: str, _encoding: str) -> GherkinDocument:
    document = feature_files.parse(Path(path).read_text(feature_files.ENCODING))
    blocks = list(feature_files.blocks(document["feature"]))
    _tell_namesakes_apart([block for block in blocks if "examples" in block])
    for block in blocks:
        if "tableBody" in block:  # these tags bypass pytest_bdd_apply_tag
            for tag in block["tags"]:
                tag["name"] = f"@{harmless(tag['name'].lstrip('@'))}"
        for step in block.get("steps", ()):
            if step["keywordType"] == "Unknown":
                step["keyword"] = "* "
                step["keywordType"] = "Context"
    return GherkinDocument.from_dict(document)


def _tell_namesakes_apart(scenarios: list[dict[str, Any]]) -> None:
    names: set[str] = set()
    for scenario in scenarios:
        if scenario["name"] in names:
            scenario["name"] += f"  (line {scenario['location']['line']})"
        names.add(scenario["name"])


def harmless(tag: str) -> str:
    """Return the name of a tag's mark. No tag may switch a scenario off, so @skip is tag_skip."""
    is_unsafe = tag in _MARKS_THAT_ACT or tag[:1] in "_"
    return f"tag_{tag}" if is_unsafe else tag


@contextmanager
def refusing_to_bind_scenarios() -> Iterator[None]:
    """Make ``scenarios`` and ``scenario`` raise, which both begin by asking who called them."""

    def refuse() -> NoReturn:
        __tracebackhide__ = True
        remedy = "move this call to a test module, such as test_features.py"
        raise pytest.UsageError(f"a file of steps may not bind scenarios; {remedy}")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(SCENARIO_MODULE, "get_caller_module_path", refuse)
        yield


def scenario_of(test: pytest.Item) -> parser.ScenarioTemplate | None:
    """Return the scenario that pytest-bdd made ``test`` for, if it did. It may be decorated."""
    if not isinstance(test, pytest.Function):
        return None
    # As it was defined, because a plugin may have put another function in the test.
    function = getattr(getattr(test.parent, "obj", None), test.originalname, test.obj)
    return _scenario_in(unwrap(function, stop=_scenario_in))


def _scenario_in(function: Callable[..., object]) -> parser.ScenarioTemplate | None:
    return registry_get_safe(scenario_wrapper_template_registry, function)


def feature_file_of(test: pytest.Item) -> Path | None:
    scenario = scenario_of(test)
    return Path(scenario.feature.filename) if scenario else None


def definitions() -> list[Definition]:
    """Return every step that has been defined so far."""
    return list(step_function_context_registry.values())


def compose_accents(config: pytest.Config) -> None:
    """A feature's accents are read as one code point each. Let a step saved with two match them."""
    patch = patch_for_the_run(config)
    for definition in definitions():
        if not is_normalized("NFC", definition.parser.name):
            patch.setattr(definition, "parser", _Decomposing(definition.parser))


class _Decomposing(StepParser):
    def __init__(self, saved: StepParser) -> None:
        super().__init__(normalize("NFC", saved.name))
        self._saved = saved

    def is_matching(self, name: str) -> bool:
        return self._saved.is_matching(normalize("NFD", name))

    def parse_arguments(self, name: str) -> dict[str, Any] | None:
        return self._saved.parse_arguments(normalize("NFD", name))


def choose_steps_with(
    choose: Callable[[list[Definition]], list[Definition]], config: pytest.Config
) -> None:
    """Narrow the definitions that match a step. Among plugins, pytest-bdd takes the last loaded."""
    find = SCENARIO_MODULE.find_fixturedefs_for_step

    def find_chosen(step: parser.Step, **others: object) -> list[Any]:
        fixtures = list(find(step=_with_a_row(step), **others))
        chosen = choose([step_function_context_registry[each.func] for each in fixtures])
        return [each for each in fixtures if step_function_context_registry[each.func] in chosen]

    patch_for_the_run(config).setattr(SCENARIO_MODULE, "find_fixturedefs_for_step", find_chosen)


def _with_a_row(step: parser.Step) -> parser.Step:
    """--generate-missing asks about an outline's steps as written; fill in its first row."""
    tables = step.scenario.examples if step.scenario else []
    row = next((row for table in tables for row in table.as_contexts()), None)
    if row is None:
        return step
    filled = copy(step)
    filled.name = parser.render_string(step.name, row)
    return filled
