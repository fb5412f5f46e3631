"""One edit since the approval is one change, on the line where it was made."""

import re

import pytest

from roulette_gate.approval.rows import RowChange, changed_rows
from tests.gate.support import (
    GOOD,
    HEAD,
    OUTLINE,
    REGISTER,
    ROWS,
    STEPS,
    TWO,
    features,
    replaced,
)

LAYERS = (
    f"{HEAD}Background:\nGiven a wheel\nScenario: A\n{STEPS}"
    f"Rule: R\nBackground:\nGiven any wheel\nScenario: B\n{STEPS}Scenario: C\n{STEPS}"
)
SEED = "And the wheel is seeded with 1\n"


@pytest.mark.parametrize(
    ("edits", "told"),
    [
        ([("Given a wheel\n", f"Given a wheel\n{SEED}")], ["5: a step of the Background of 3"]),
        (
            [("Given any wheel\n", "Given a roulette table\n")],
            ["10: a step of the Background of 2"],
        ),
        ([("Background:\nGiven any wheel\n", "")], ["8: a step of the Background of 2"]),
        ([("B\nGiven an American wheel\n", "B\nGiven a wheel\n")], ["12: a step of 'B'"]),
        (
            [(f"B\n{STEPS}", "B\nGiven a wheel\nThen 7 is red\n")],
            ["12: a step of 'B'", "13: a step of 'B'"],
        ),
        (
            [("Given a wheel\n", f"Given a wheel\n{SEED}"), (f"A\n{STEPS}", "A\nThen 7 is red\n")],
            ["5: a step of the Background of 3", "7: a step of 'A'"],
        ),
        (
            [("Given a wheel\n", f"Given a wheel\n{SEED}"), ("C\n", f"C\n{SEED}")],
            ["5: a step of the Background of 3", "16: a step of 'C'"],
        ),
        (
            [(f"{name}\n{STEPS}", f"{name}\n{STEPS}And 1 is red\n") for name in "BC"],
            ["14: a step of 'B'", "18: a step of 'C'"],
        ),
    ],
)
def test_a_change_in_a_background_is_one_change_there(gate, tmp_path, edits, told):
    features(tmp_path / "features", LAYERS)
    gate("--approve")
    features(tmp_path / "features", replaced(LAYERS, *edits))
    shown = [problem.removeprefix("features/a.feature:") for problem in gate().problems]
    assert [re.sub("( scenarios)? was changed.*", "", problem) for problem in shown] == told


@pytest.mark.parametrize(
    ("old", "new", "line", "ending"),
    [
        (
            "@req:pay\nFeature",
            "@req:pya\nFeature",
            1,
            "as was approved? If not, add it to requirements.toml",
        ),
        ("@req:pay\nFeature", "@req:pay @req:tip\nFeature", 1, 'from nothing to "@req:tip"'),
        ("@req:pay\nFeature", "@req:pay @req:zzz\nFeature", 1, "(added since the approval)"),
        ("@req:tip\nRule", "Rule", 8, 'of 2 scenarios was changed from "@req:tip" to nothing'),
        ("roulette table", "rulette table", 11, '(approved as "Given a roulette table")'),
        ("7 is red", "7 is rde", 14, '(approved as "Then 7 is red")'),
        ("7 is red", "7 is black", 14, '(approved as "Then 7 is red")'),
        ("| 9 |", "| 10 |", 20, '(approved as "[n: 9]")'),
    ],
)
def test_one_edit_to_an_approved_feature_is_one_entry(gate, tmp_path, old, new, line, ending):
    register = {"requirements.toml": REGISTER + REGISTER.replace("[pay]", "[tip]")}
    text = (
        f"{HEAD}Scenario: A\n{STEPS}And 1 is red\nAnd 3 is red\n"
        "@req:tip\nRule: R\nBackground:\nGiven a roulette table\n"
        "Scenario: B\nGiven a bet of 1 on Red\nThen 7 is red\n"
        "Scenario: C\nThen <n> is red\nExamples:\n| n |\n| 5 |\n| 9 |\n"
        f"Rule: S\n@req:tip\nScenario: D\n{STEPS}"
    )
    features(tmp_path / "features", text, **register)
    assert gate("--approve").code == 0
    features(tmp_path / "features", replaced(text, (old, new)), **register)
    ran = gate()
    [problem] = ran.result["problems"]
    assert (problem["line"], problem["cause"][-len(ending) :]) == (line, ending)
    assert len(ran.result["approval"]["changes"]) == 1


SMALL = "Examples:\n| in | out |\n| 1 | 2 |\n| 2 | 4 |\n"
LARGE = "Examples:\n| in | out |\n| 8 | 16 |\n| 9 | 18 |\n"


def test_a_removed_row_is_told_at_its_table_wherever_that_now_stands(gate, tmp_path):
    approval = features(tmp_path / "features", f"{HEAD}{OUTLINE}{SMALL}{LARGE}") / "approved.json"
    gate("--approve")
    signed = approval.read_bytes()
    features(approval.parent, f"{HEAD}{OUTLINE}{LARGE}{SMALL}")
    gate("--approve")
    assert approval.read_bytes() == signed
    features(approval.parent, f"{HEAD}{OUTLINE}{LARGE}{SMALL}".replace("| 1 | 2 |\n", ""))
    assert gate().places == [(10, None)]
    features(approval.parent, f"{HEAD}{OUTLINE}{LARGE}")
    assert gate().places == [(3, None)]


def test_rows_are_paired_by_how_much_they_share():
    numbers = list(map(str, range(40)))
    before = [{"a": "Red", "b": b, "c": c, "d": "1"} for b in numbers for c in numbers]
    after = [row | {"d": "2"} for row in reversed(before)]
    assert changed_rows(before, after) == [RowChange(row, row | {"d": "2"}) for row in before]


def test_of_rows_that_share_as_much_the_nearer_in_its_letters_is_the_successor():
    before = [{"bet": "17", "back": "71"}, {"bet": "17", "back": "360"}]
    after = [{"bet": "17", "back": "361"}, {"bet": "17", "back": "72"}]
    assert [row.after["back"] for row in changed_rows(before, after)] == ["72", "361"]


def test_the_banner_counts_additions_and_the_page_says_what_is_not_held(gate, tmp_path):
    features(tmp_path / "features")
    assert gate("--approve").page.count("the descriptions under the headings") == 1
    more = {"b.feature": GOOD.replace("Black pays", "New")}
    features(tmp_path / "features", GOOD.replace("5 wins 10", "6 wins 12"), **more)
    assert gate().output.count("1 change and 1 addition.") == 2


def test_a_mistyped_tag_is_first_offered_the_approved_one(gate, tmp_path):
    features(tmp_path / "features")
    gate("--approve")
    features(tmp_path / "features", GOOD.replace("@req:pay", "@req:winnings"))
    assert (
        gate()
        .problems[0]
        .endswith('; did you mean "@req:pay", as was approved? If not, add it to requirements.toml')
    )


def test_the_terminal_gives_a_problem_whole_with_what_was_approved(gate, tmp_path):
    features(tmp_path / "features")
    gate("--approve")
    features(tmp_path / "features", GOOD.replace("wins 10", "wins 11"))
    ran = gate()
    assert ran.output.splitlines()[0] == ran.problems[0]


def test_the_terminal_lists_changes_by_file_and_line(gate, tmp_path):
    def feature(names, stake):
        steps = STEPS.replace("5 wins 10", f"{stake} wins {2 * stake}")
        return HEAD + "".join(f"Scenario: {name}\n{steps}" for name in names)

    for stake, options in (5, ["--approve"]), (6, []):
        files = {"a.feature": feature("ZY", stake), "10.feature": feature("A", stake)}
        features(tmp_path / "features", **files, **{"2.feature": feature("M", stake)})
        ran = gate(*options)
    places = re.findall(r"(?m)^features/(\S+):", ran.output)
    assert places == ["2.feature:5", "10.feature:5", "a.feature:5", "a.feature:8"]


def test_spoilt_rows_have_one_count_and_are_each_listed_once(gate, tmp_path):
    rows = f"{ROWS}| 3 | 6 |\n| 4 | 8 |\n"
    other = GOOD.replace("Black pays", "Other")
    features(tmp_path / "features", rows, **{"b.feature": other})
    assert gate("--approve", "Floor manager").code == 0
    edits = ("| 1 | 2 |", "| 1 | 3 |"), ("| 3 | 6 |", "| 3 | 7 |"), ("| 4 | 8 |", "| $4 | 8 |")
    spoilt = {"b.feature": other.replace("10", "11")}
    features(tmp_path / "features", replaced(rows, *edits), **spoilt)
    ran = gate()
    assert ran.result["verdict"].endswith("the approved specification has 4 changes.")
    assert "by Floor manager on " in ran.output
    assert ". Since then, the specification has had 4 changes." in ran.output
    as_approved = [problem.partition("(approved as ")[2] for problem in ran.problems[:3]]
    assert as_approved[:2] == ['"[in: 1 | out: 2]")', '"[in: 3 | out: 6]")']
    assert ran.problems[3:] == [
        "features/a.feature:11: 1 row was changed in 'Stakes': "
        "from [in: 4 | out: 8] to [in: $4 | out: 8]"
    ]


def test_the_box_beside_a_mistyped_tag_gives_the_advice_of_the_problems(gate, tmp_path):
    features(tmp_path / "features")
    assert gate("--approve").code == 0
    features(tmp_path / "features", GOOD.replace("@req:pay", "@req:winners"))
    page = gate().page
    assert page.count("as was approved?") == page.count("has no requirement &#34;winners") == 2


def test_a_background_and_a_tag_above_it_are_two_changes(gate, untraced, tmp_path):
    features(tmp_path / "features", LAYERS)
    gate("--approve")
    edits = ("Given a wheel\n", f"Given a wheel\n{SEED}"), ("@req:pay", "@req:pay @req:tip")
    features(tmp_path / "features", replaced(LAYERS, *edits), **{"requirements.toml": TWO})
    told = [problem.split(": ")[1].partition(" was")[0] for problem in gate().problems]
    assert told == ["a tag of 3 scenarios", "a step of the Background of 3 scenarios"]
