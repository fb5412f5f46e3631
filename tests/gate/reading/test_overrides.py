"""No feature goes round a team's step by reaching the built-in one that it overrides."""

from pathlib import Path
from types import SimpleNamespace

import pytest
from pytest_bdd import parsers

from roulette_gate.reading.vocabulary import Vocabulary
from tests.gate.direct import read_folder
from tests.gate.support import features, scenarios, vocabulary

BETS = parsers.parse("I bet {stake:d} on {bet}")
TABLE = "Given the following bets:\n| stake | bet |\n| 5000 | Red |"


def own_step(): ...


def problems(folder, kind, parser, *steps):
    own = SimpleNamespace(type=kind, parser=parsers.get_parser(parser), step_func=own_step)
    known = Vocabulary([*vocabulary().definitions, own])
    text = scenarios(*(f"{step}\nThen 7 is red" for step in steps))
    return read_folder(features(folder, text), Path(), known).problems


@pytest.mark.parametrize(
    ("kind", "parser", "step"),
    [
        ("given", "I bet 5 on Red", "Given The player bets 5000 on Red"),
        ("given", "I bet 5 on Red", "Given I bet 5000 on Red"),
        ("given", BETS, "Given a Red bet of 5000"),
        ("given", BETS, "When I bet 5000 on Red"),
        ("when", BETS, TABLE),
        (None, parsers.re(r"I stake \$(?P<stake>\d+) on (?P<bet>.+)"), "Given a bet of 1 on 7"),
        ("then", parsers.parse("the house keeps {n:d}"), "Then the house should keep 1"),
    ],
)
def test_another_phrasing_or_keyword_is_refused(tmp_path, kind, parser, step):
    [problem] = problems(tmp_path, kind, parser, step)
    assert problem.line == 5
    assert "would run the built-in step, and so go round your " in problem.cause
    assert "test_overrides.py:" in problem.cause


def test_a_sentence_of_the_features_shows_an_override_too(tmp_path):
    on_black = parsers.parse("I bet {stake:d} on Black")
    steps = "Given I bet 5 on Black", "Given the player bets 5 on Black"
    [problem] = problems(tmp_path, "given", on_black, *steps)
    assert problem.cause.endswith("override the `game` fixture")


@pytest.mark.parametrize(
    ("kind", "parser", "step"),
    [
        ("given", BETS, "Given I bet 5000 on Red"),
        (None, BETS, "When I bet 5000 on Red"),
        ("given", BETS, "Then a Red bet of 1 wins 2"),
        ("then", "the jackpot pays 100:1", "Then Red pays 1:1"),
        ("then", parsers.parse("the winning number is {n}"), "When 7 comes up"),
    ],
)
def test_what_goes_round_nothing_stands(tmp_path, kind, parser, step):
    assert problems(tmp_path, kind, parser, step) == []
