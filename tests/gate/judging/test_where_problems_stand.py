"""One typo is one problem, on the line where it was made."""

import pytest

from tests.gate.support import (
    HEAD,
    OUTLINE,
    RELEASED,
    SOLUTIONS,
    edited,
    features,
    replaced,
    scenarios,
    write,
)

TWO_CHECKS = "Scenario: A\nThen 7 is red\nScenario: B\nThen 8 is black"
MISTYPED_SIDE_BET = 'When an outcme "Lucky" at 3:1 is added to bin 7\n'


@pytest.mark.parametrize(
    ("file", "old", "new", "stops"),
    [
        ("10-settling-a-spin", "an American wheel", "an American weel", 22),
        ("04-splits", "pays 17:1 on <", "pays 16:1 on <", 57),
        ("04-splits", "pays 17:1 on <", "pays 17:2 on <", 57),
        ("04-splits", "pays 17:1 on <", "pyas 17:1 on <", 57),
        ("09-paying-a-bet", "wins <returned>", "wins 1<returned>", 8),
        ("10-settling-a-spin", "lands on <number>", "lands on <number>\nAnd I bet 1 on Rde", 10),
    ],
)
def test_a_typo_in_a_shared_step_is_told_once_on_its_line(gate, tmp_path, file, old, new, stops):
    text = replaced((RELEASED / f"{file}.feature").read_text(), (old, new))
    register = (RELEASED / "requirements.toml").read_text()
    write(tmp_path / "features", {"a.feature": text, "requirements.toml": register})
    ran = gate("features/a.feature")
    assert ran.places == [(text[: text.index(new) + len(new)].count("\n") + 1, stops)]
    assert f"(it stops {stops} scenarios)" in ran.output


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (f"{HEAD}{OUTLINE}Examples:\n| in | out |\n| 1 | 3 |\n| 2 | 7 |", [(8, None), (9, None)]),
        (f"{HEAD}{OUTLINE}Examples:\n| in | out |\n| 1 | 2 |\n| 2 | 7 |", [(9, None)]),
        (f"{HEAD}Background:\nGiven a wheel\nAnd I bet 1 on Rde\n{TWO_CHECKS}", [(5, 2)]),
        (scenarios(f"{MISTYPED_SIDE_BET}And I bet 1 on Lucky\nThen 7 is red"), [(5, None)]),
    ],
)
def test_a_typo_elsewhere_is_told_where_it_is(gate, tmp_path, text, told):
    assert gate("--features", features(tmp_path / "f", text)).places == told


def test_the_step_is_blamed_for_a_solution_too(gate, untraced, tmp_path):
    rows = "".join(f"| Dozen {n} |\n| Column {n} |\n" for n in (1, 2, 3))
    features(tmp_path / "features", scenarios(f"Then <bet> pays 3:1\nExamples:\n| bet |\n{rows}"))
    ran = gate("--against", SOLUTIONS / "book")
    assert [line for line, _ in ran.places] == [5]


def test_the_picture_and_the_problem_each_say_what_they_count(gate, untraced, tmp_path):
    edits = ("if n % 3:", "if False:"), ('place("00"', 'place("Snake", 2, [1, 5, 9]); place("00"')
    ran = gate("--against", edited(tmp_path / "mine", *edits), "features/04-splits.feature")
    assert ran.problems[0].endswith(": 24 bets in all")
    assert "25 bets are marked, for all the problems together: 24 missing, 1 not in" in ran.page
