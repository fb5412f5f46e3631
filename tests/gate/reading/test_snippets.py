"""All the functions that one run offers can be pasted together."""

import ast
from itertools import permutations

import pytest
from pytest_bdd import parsers

from roulette_gate.model.specification import PLACEHOLDER, Row, Step, fill_placeholders
from roulette_gate.reading.snippets import shape_of, snippets

ROWS = [{"stake": "5", "bet": "Red"}, {"stake": "6", "bet": "the first dozen"}]


def offered(*templates):
    """Return the functions, and each step's text."""
    steps = {
        Step("When", fill_placeholders(written, row), 1, "when"): written
        for written in templates
        for row in ROWS
    }
    step = next(iter(steps))
    shapes = [shape_of(step, written, PLACEHOLDER.findall(written)) for written in templates]
    sources = dict.fromkeys(snippets(shapes, steps).values())
    return ast.parse("\n".join(sources)).body, [step.text for step in steps]


def parser_of(function):
    [matcher] = function.decorator_list[0].args
    return parsers.get_parser(eval(ast.unparse(matcher), {"parsers": parsers}))


@pytest.mark.parametrize(
    ("templates", "number"),
    [
        (["I try 5 on Red", "I try <stake> on Red"], 1),
        (["I try 7 on Red", "i TRY 8 on Red", "I try <stake> on Red"], 1),
        (["I try 5 on <bet>", "I try <stake> on Red"], 1),
        (["I try 6 on <bet> now", "I try <stake> on the first dozen now"], 1),
        (["I try <bet> on Red", "I try <stake> on Red", "I try 5 on <bet>"], 1),
        (["I try 5 on Black", "I try <stake> on Red", "I try: 5 on Black"], 3),
    ],
)
def test_each_step_matches_exactly_one_function(templates, number):
    for order in permutations(templates):
        functions, texts = offered(*order)
        assert len({function.name for function in functions}) == len(functions) == number
        for text in texts:
            [function] = [each for each in functions if parser_of(each).is_matching(text)]
            arguments = [argument.arg for argument in function.args.args]
            assert arguments == ["game", *parser_of(function).parse_arguments(text)]


def test_a_table_that_only_some_of_the_steps_have_is_optional():
    plain = Step("When", "I try", 1, "when")
    steps = [plain, plain._replace(table=(Row(2, ["a"], ""),))]
    [source] = set(snippets([shape_of(step, step.text, []) for step in steps], steps).values())
    assert "def i_try(game, datatable=None):" in source
