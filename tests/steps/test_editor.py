"""The rules by which Cucumber's language service reads the steps, held without Node."""

import ast
import json
import re
from functools import cache

import pytest
from cucumber_expressions.expression import CucumberExpression
from cucumber_expressions.parameter_type import ParameterType
from cucumber_expressions.parameter_type_registry import ParameterTypeRegistry
from roulette_gate.steps.parameter_types import PARAMETERS

from tests.dev_extra import needs
from tests.gate.direct import catalogued, own_specification
from tests.gate.support import ROOT, vocabulary

needs("hypothesis")

from hypothesis import Phase, given, settings, strategies

pytestmark = pytest.mark.usefixtures("untraced")


@cache
def calls():
    """Return each call in the editor's files that hold sentences, with its file's lines."""
    [glue] = json.loads((ROOT / ".vscode/settings.json").read_text())["cucumber.glue"]
    texts = [path.read_text("utf-8") for path in ROOT.glob(glue)]
    texts = [text for text in texts if re.search(r"from \.parameter_types|\bParameter\(", text)]
    nodes = [
        (node, text.encode().split(b"\n")) for text in texts for node in ast.walk(ast.parse(text))
    ]
    return [(node, lines) for node, lines in nodes if isinstance(node, ast.Call)]


def as_written(node, lines):
    """The service takes the text between the quotes, and undoes no escape."""
    source = lines[node.lineno - 1][node.col_offset : node.end_col_offset].decode()
    assert isinstance(node, ast.Constant)
    assert source[0] in "'\"", source
    return source[1:-1]


@cache
def expressions():
    registry = ParameterTypeRegistry()
    for call, lines in calls():
        keywords = {keyword.arg: keyword.value for keyword in call.keywords}
        if {"name", "regexp"} <= keywords.keys():
            name, regexp = (as_written(keywords[key], lines) for key in ("name", "regexp"))
            assert not re.search(r"\\(?!u[0-9a-f]{4})|\(\?[^:=!]", regexp), (
                "not alike in JavaScript"
            )
            registry.define_parameter_type(ParameterType(name, regexp, str))
    steps = [c for c in calls() if getattr(c[0].func, "id", "") in ("given", "when", "then")]
    texts = [as_written(call.args[0], lines) for call, lines in steps]
    assert [text for text in texts if re.search(r"[().*\\|]", text)] == [], "read as a regex"
    return [CucumberExpression(text, registry) for text in texts]


def is_taken(text):
    return any(expression.tree_regexp.regexp.match(text) for expression in expressions())


def test_it_reads_every_definition():
    assert sorted(e.source for e in expressions()) == sorted(s.name for s in vocabulary().sentences)


def test_it_marks_no_step_of_the_features():
    steps = {step.text for case in catalogued(own_specification().cases) for step in case.steps}
    assert [text for text in steps if not is_taken(text)] == []


@pytest.mark.parametrize(
    "text", ["the moon is made of cheese", "the bal lands on 7", "37 comes up", "I get back 2.5"]
)
def test_it_marks_a_typo(text):
    assert not is_taken(text)


@pytest.mark.parametrize(
    "parameter", [p for p in PARAMETERS if p.regexp != ".+?"], ids=lambda p: p.name
)
@settings(derandomize=True, database=None, max_examples=15, deadline=None, phases=[Phase.generate])
@given(data=strategies.data())
def test_the_gate_takes_a_value_that_the_editor_takes(parameter, data):
    """Except for a run that goes backwards or is cut short, and a number past the limit."""
    lists = "numbers", "several", "positions"
    regexp = "(?:[1-9]|00|zero)(?:, 7| and 36)?" if parameter.name in lists else parameter.regexp
    text = data.draw(strategies.from_regex(regexp, fullmatch=True))
    if re.fullmatch(parameter.regexp, text) and len(text) < 30:
        assert re.fullmatch(parameter.lenient_regexp or parameter.regexp, text)
        assert parameter.read(text) is not None
