"""Green means that everything ran and passed; anything less is red, in every report."""

import pytest

from .support import HEAD, OUTLINE, REGISTER, STEPS, features

ROWS = f"{HEAD}{OUTLINE}Examples:\n| in | out |\n| 1 | 2 |\n| 2 | 4 |\n"


def test_the_project_meets_its_specification(gate, untraced):
    ran = gate("--min-coverage", "90")
    assert (ran.code, ran.problems) == (0, [])
    assert "Untraced" not in ran.said
    assert len(ran.page.encode()) < 300_000
    names = {case.get("name") for case in ran.junit.iter("testcase")}
    assert {"A Red bet of 25 wins 50", "Seed 1 selects bin 8"} <= names
    # Lines that run on import count only if coverage started before it.
    assert 'filename="roulette/__init__.py" complexity="0" line-rate="1"' in (
        (ran.out / "coverage.xml").read_text()
    )


def test_every_problem_is_listed_in_one_run(gate, tmp_path):
    others = {"b.feature": f"{HEAD}Scenario: Idle\n", "c.feature": "?"}
    features(tmp_path / "f", f"{ROWS}| 3 | 7 |\n| 3 | 7 |\n", **others)
    ran = gate("--features", "f")
    wrong = 'A bet of 3 on Red should win 7, stake included; it wins 6 (in "Stakes [3 | 7]")'
    assert ran.code == 2
    assert [problem.split(": ")[0] for problem in ran.problems[:2]] == [
        "f/b.feature:3",
        "f/c.feature:1",
    ]
    assert ran.problems[2:] == [f"f/a.feature:10: {wrong}", f"f/a.feature:11: {wrong}"]
    assert "2 of 5 passed, 2 failed, 1 not run" in ran.said


def test_a_requirement_needs_a_scenario_and_a_scenario_needs_none(gate, tmp_path):
    register = REGISTER + REGISTER.replace("pay", "tip")
    others = {"requirements.toml": register, "b.feature": f"Feature:\nScenario: Free\n{STEPS}"}
    features(tmp_path / "f", **others)
    ran = gate("--features", "f")
    assert (ran.code, ran.unmet) == (1, {"tip"})
    assert ran.problems == [
        "f/requirements.toml:5: no scenario shows the requirement tip; tag one with @req:tip"
    ]
    assert 'claim no requirement:\n  f/b.feature:2: "Free"' in ran.said
    assert "2 of 2 passed" in ran.said


def test_low_coverage_is_red(gate, tmp_path):
    ran = gate("--features", features(tmp_path / "f"), "--min-coverage", "90%")
    assert ran.code == 1
    assert "below the 90%" in ran.junit.find(".//failure").get("message")
    assert "below the 90%" in ran.page


@pytest.mark.parametrize(
    ("options", "code", "cause"),
    [
        ("-k 2-4", 1, 'a.feature:8: "Stakes [1 | 2]" did not run: pytest skipped or deselected'),
        ("--collect-only", 1, "PYTEST_ADDOPTS is set to '--collect-only'"),
        ("--no-such-option", 2, "unrecognized arguments: --no-such-option; PYTEST_ADDOPTS"),
    ],
)
def test_pytest_addopts_cannot_turn_scenarios_off(
    gate, tmp_path, monkeypatch, options, code, cause
):
    monkeypatch.setenv("PYTEST_ADDOPTS", options)
    ran = gate("--features", features(tmp_path / "f", ROWS))
    assert (ran.code, ran.unmet) == (code, {"pay"})
    assert cause in ran.said


@pytest.mark.parametrize(
    ("meddling", "cause"),
    [
        ("def pytest_runtest_setup(): pytest.skip()", "skipped or deselected"),
        ("def pytest_pyfunc_call(): return True", "without running its own steps"),
        ("def pytest_runtest_teardown(item): item.ihook.pytest_runtest_call(item=item)", "2 times"),
        ("def pytest_bdd_after_scenario(): os._exit(0)", "the run was cut short"),
    ],
)
def test_anything_but_one_whole_result_is_red(gate, plugin, tmp_path, meddling, cause):
    plugin(f"import os, pytest\n{meddling}")
    ran = gate("--features", features(tmp_path / "f", ROWS))
    assert ran.code == 1
    assert cause in ran.said


def test_users_text_stays_text_in_junit_and_on_the_terminal(gate, tmp_path):
    name = "<b a='1'>&amp;]]>\"\x1b[2J\x00\uffff"
    ran = gate("--features", features(tmp_path / "f", HEAD + f"Scenario: {name}\n" * 2))
    spelt = "<b a='1'>&amp;]]>\"\\x1b[2J\\x00\\uffff"
    assert ran.junit.find(".//testcase").get("name") == spelt
    assert spelt in ran.said
