"""Green means that everything ran and passed; anything less is red, in every report."""

import shutil

import pytest

from .support import (
    GOOD,
    HEAD,
    REGISTER,
    REQUIREMENTS,
    ROOT,
    ROWS,
    SOLUTIONS,
    STAKE_KEPT,
    STEPS,
    TWO,
    edited,
    features,
    scenarios,
    write,
)


def test_the_project_meets_its_specification(gate, untraced):
    ran = gate("--min-coverage", "90")
    assert (ran.code, ran.having("met")) == (0, set(REQUIREMENTS))
    assert "Untraced" not in ran.said
    assert len(ran.page.encode()) < 300_000
    names = {case.get("name") for case in ran.junit.iter("testcase")}
    assert {"A Red bet of 25 wins 50", "Seed 1 selects bin 8"} <= names


@pytest.mark.parametrize("against", [[], ["--against", SOLUTIONS / "book"]])
def test_features_and_a_register_of_format_1_are_accepted(gate, untraced, against):
    ran = gate("--features", ROOT / "tests/formats/1", *against)
    assert (ran.code, len(ran.statuses), len(ran.having("met"))) == (0, 258, 34 if against else 41)


def test_every_problem_is_listed_in_one_run(gate, tmp_path):
    others = {"b.feature": f"{HEAD}Scenario: Idle\n", "c.feature": "?"}
    features(tmp_path / "f", f"{ROWS}| 3 | 7 |\n| 3 | 7 |\n", **others)
    ran = gate("--features", "f")
    wrong = 'A bet of 3 on Red should win 7, stake included; it wins 6 (in "Stakes [3 | 7]")'
    assert ran.code == 2
    assert [p.split(": ")[0] for p in ran.problems[:2]] == ["f/b.feature:3", "f/c.feature:1"]
    assert ran.problems[2:] == [f"f/a.feature:10: {wrong}", f"f/a.feature:11: {wrong}"]
    assert ran.statuses == ["passed", "passed", "failed", "failed", "not run"]


@pytest.mark.parametrize(
    ("broken", "undecided"), [(f"{ROWS}| 1 |", {"pay"}), (GOOD.encode("utf-16"), {"pay", "tip"})]
)
def test_what_a_broken_file_may_claim_is_undecided(gate, tmp_path, broken, undecided):
    others = {"requirements.toml": TWO, "b.feature": broken}
    ran = gate("--features", features(tmp_path / "f", f"@req:tip {GOOD}", **others))
    assert (ran.code, ran.having("undecided")) == (2, undecided)
    assert "Scenarios     1 passed; 1 file could not be read" in ran.said


def test_a_requirement_needs_a_scenario_and_a_scenario_needs_none(gate, tmp_path):
    others = {"requirements.toml": TWO, "b.feature": f"Feature:\nScenario: Free\n{STEPS}"}
    features(tmp_path / "f", **others)
    ran = gate("--features", "f")
    assert (ran.code, ran.unmet, ran.statuses) == (1, {"tip"}, ["passed"] * 2)
    assert ran.problems == [
        "f/requirements.toml:5: no scenario shows the requirement tip; tag one with @req:tip"
    ]
    assert 'claim no requirement:\n  f/b.feature:2: "Free"' in ran.said


def test_a_scenario_that_stops_in_its_set_up_decides_nothing(gate, tmp_path):
    text = scenarios("Given a bet of 0 on Red\nThen I have 0 on Red")
    ran = gate("--features", features(tmp_path / "f", text))
    assert (ran.code, ran.having("undecided"), ran.statuses) == (1, {"pay"}, ["undecided"])


def test_a_knock_on_names_the_fault_that_it_follows(gate, tmp_path):
    wrong = GOOD.replace("10", "11")
    others = {
        "requirements.toml": f'{TWO}builds_on = ["pay"]',
        "b.feature": wrong.replace("q:pay", "q:tip"),
    }
    ran = gate("--features", features(tmp_path / "f", wrong, **others))
    assert (ran.unmet, ran.having("undecided"), len(ran.problems)) == ({"pay"}, {"tip"}, 1)
    assert "should win 11" in ran.result["requirements"][1]["reason"]


def test_a_scenario_goes_on_after_text_that_is_only_noted(gate, tmp_path):
    body = 'Given a bet of 1 on 7\nThen the bet reads "?"\nAnd a Red bet of 25 wins 999'
    ran = gate("--features", features(tmp_path, scenarios(body)), "--against", SOLUTIONS / "book")
    assert (ran.code, ran.unmet) == (1, {"pay"})


@pytest.mark.parametrize("heading", ["Feature: Paying a bet", "  Rule: A winning bet returns"])
def test_a_guards_tag_cannot_switch_off_the_books_requirements(gate, untraced, tmp_path, heading):
    folder = shutil.copytree(ROOT / "features", tmp_path / "f")
    (folder / "approved.json").unlink()
    file = folder / "09-paying-a-bet.feature"
    file.write_text(file.read_text().replace(heading, f"@req:guard-stake\n{heading}"))
    ran = gate("--features", folder, "--against", edited(tmp_path / "mine", STAKE_KEPT), file)
    assert (ran.code, ran.unmet) == (1, {"bet-win-amount"})


def test_a_run_in_which_nothing_applies_is_not_accepted(gate, tmp_path):
    folder = features(tmp_path, **{"requirements.toml": REGISTER.replace("chapter", "decision")})
    ran = gate("--features", folder, "--against", SOLUTIONS / "book")
    assert ran.problems == ["roulette-gate: no scenario passed, so nothing has been shown"]


def test_low_coverage_is_red(gate, tmp_path):
    ran = gate("--features", features(tmp_path / "f"), "--min-coverage", "90%")
    assert ran.code == 1
    assert "below the 90%" in ran.junit.find(".//failure").get("message")
    assert "below the 90%" in ran.page


@pytest.mark.parametrize(
    ("meddling", "cause"),
    [
        ("def pytest_runtest_setup(): pytest.skip()", "raises Skipped"),
        ("def pytest_pyfunc_call(): return True", "its own steps"),
        ("def pytest_runtest_teardown(item): item.runtest()", "its own steps"),
        ("def pytest_bdd_after_scenario(): os._exit(0)", "the run was cut short"),
        ("def pytest_collection_modifyitems(items): items.pop()", "could not be run"),
        ("def pytest_collection_modifyitems(items): items.reverse()", "its own steps"),
    ],
)
def test_anything_but_one_whole_result_is_red(gate, tmp_path, meddling, cause):
    write(features(tmp_path, ROWS), {"meddler.py": f"import os, pytest\n{meddling}"})
    ran = gate("--features", ".", "--extra-steps", "meddler.py")
    assert ran.code
    assert cause in ran.said
