"""Green means that everything ran and passed; anything less is red, in every report."""

import shutil

import pytest

from roulette_bdd.failures import Part, wrong_answer
from roulette_gate.approval.comparison import Comparison
from roulette_gate.judging.judge import judge
from roulette_gate.judging.knock_on import with_knock_ons
from roulette_gate.judging.verdict import Judged, Verdict
from roulette_gate.model.plan import make_plan
from roulette_gate.model.results import Result, Run, Status
from roulette_gate.model.selection import Scope
from tests.gate.direct import REQUIREMENTS, catalogued, own_specification
from tests.gate.support import (
    GOOD,
    HEAD,
    NO_BET,
    REGISTER,
    RELEASED,
    ROOT,
    ROWS,
    SOLUTIONS,
    STAKE_KEPT,
    STEPS,
    TWO,
    edited,
    features,
    read,
    rule,
    scenarios,
    write,
)


def test_the_project_meets_its_specification(gate):
    """`make gate` and test_install.py do the same with --strict, on the real worker."""
    ran = gate()
    assert (ran.code, ran.having("met")) == (0, REQUIREMENTS)
    assert all(case.claims for case in catalogued(own_specification().cases))
    names = {case.get("name") for case in ran.junit.iter("testcase")}
    assert {"A Red bet of 25 wins 50", "Seed 1 selects bin 8"} <= names


@pytest.mark.parametrize(("against", "met"), [("built-in", 41), (SOLUTIONS / "book", 34)])
def test_features_and_a_register_of_format_1_are_accepted(gate, untraced, against, met):
    ran = gate("--features", ROOT / "tests/formats/1", "--against", against)
    assert (ran.code, len(ran.statuses), len(ran.having("met"))) == (0, 258, met)


def test_every_problem_is_listed_in_one_run(gate, tmp_path):
    others = {"b.feature": f"{HEAD}Scenario: Idle\n", "c.feature": "?"}
    features(tmp_path / "f", f"{ROWS}| 3 | 7 |\n| 3 | 7 |\n", **others)
    ran = gate("--features", "f")
    wrong = "A bet of 3 on Red should win 7, stake included; it wins 6, at odds of 1:1"
    wrong += ' (in "Stakes [3 | 7]")'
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
    assert "Scenarios     1 passed; 1 file could not be read" in ran.output


def test_a_requirement_needs_a_scenario_and_a_scenario_needs_none(gate, tmp_path):
    others = {"requirements.toml": TWO, "b.feature": f"Feature:\nScenario: Free\n{STEPS}"}
    features(tmp_path / "f", **others)
    ran = gate("--features", "f")
    assert (ran.code, ran.unmet, ran.statuses) == (1, {"tip"}, ["passed"] * 2)
    assert ran.problems == [
        "f/requirements.toml:5: no scenario shows the requirement tip; tag one with @req:tip"
    ]
    assert 'claim no requirement:\n  f/b.feature:2: "Free"' in ran.output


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
    folder = shutil.copytree(RELEASED, tmp_path / "f")
    (folder / "approved.json").unlink()
    file = folder / "09-paying-a-bet.feature"
    file.write_text(file.read_text().replace(heading, f"@req:guard-stake\n{heading}"))
    ran = gate("--features", folder, "--against", edited(tmp_path / "mine", STAKE_KEPT), file)
    assert (ran.code, ran.unmet) == (1, {"bet-win-amount"})


def test_a_guards_scenario_is_left_out_if_another_checks_its_other_claims(gate, untraced, tmp_path):
    register = REGISTER.replace("pay", "bet-win-amount")
    register += REGISTER.replace("pay", "guard-stake").replace("chapter", "decision")
    text = f"@req:bet-win-amount\nFeature: F\nScenario: A\n{STEPS}"
    text += "@req:guard-stake\nScenario: B\nThen a stake of 0 is refused"
    features(tmp_path / "features", text, **{"requirements.toml": register})
    ran = gate("--against", SOLUTIONS / "book")
    assert (ran.code, ran.statuses) == (0, ["passed", "not applicable"])


def test_a_run_in_which_nothing_applies_is_not_accepted(gate, tmp_path):
    folder = features(tmp_path, **{"requirements.toml": f'{REGISTER}chapter = "bet"'})
    ran = gate("--features", folder, "--against", SOLUTIONS / "book", "--chapter", "wheel")
    assert ran.problems == ["roulette-gate: no scenario passed, so nothing has been shown"]


def test_low_coverage_is_red(real_gate, tmp_path):
    ran = real_gate("--features", features(tmp_path / "f"), "--min-coverage", "90%")
    assert ran.code == 1
    assert "below the 90%" in ran.junit.find(".//failure").get("message")
    assert "below the 90%" in ran.page


@pytest.mark.parametrize(
    ("meddling", "cause"),
    [
        ("def pytest_runtest_setup(): pytest.skip()", "pytest skips it"),
        ("def pytest_pyfunc_call(): return True", "its own steps"),
        ("def pytest_runtest_teardown(item): item.runtest()", "its own steps"),
        ("def pytest_bdd_after_scenario(): os._exit(0)", "the run was cut short"),
        ("def pytest_collection_modifyitems(items): items.pop()", "pytest did not run it"),
        ("def pytest_itemcollected(item): item.obj = lambda **_: None", "its own steps"),
        ("def pytest_sessionfinish(session): session.exitstatus = 1", "ends with the exit code 1"),
    ],
)
def test_anything_but_one_whole_result_is_red(real_gate, untraced, tmp_path, meddling, cause):
    write(features(tmp_path, ROWS), {"meddler.py": f"import os, pytest\n{meddling}"})
    ran = real_gate("--features", ".", "--extra-steps", "meddler.py", crashes="_exit" in meddling)
    assert ran.code
    assert cause in ran.output


def test_a_mistyped_tag_is_one_problem_and_the_banner_counts_the_list(gate, tmp_path):
    others = {
        "requirements.toml": TWO,
        "b.feature": GOOD.replace("q:pay", "q:tpi").replace("10", "11"),
    }
    ran = gate("--features", features(tmp_path / "f", **others))
    assert [problem.rpartition("/")[2][:11] for problem in ran.problems] == [
        "b.feature:1",
        "b.feature:5",
    ]
    assert (ran.having("undecided"), ran.having("met")) == ({"tip"}, {"pay"})
    assert "2 problems must be put right" in ran.result["verdict"]


@pytest.mark.parametrize(
    ("tag", "prose", "undecided"),
    [("tip @req:apy", "", set()), ("tip", "scenario: Lost\n", {"tip"})],
)
def test_a_typo_under_one_rule_leaves_another_decided(gate, tmp_path, tag, prose, undecided):
    text = f"Feature: F\n@req:pay\nRule: A\nScenario: 1\n{STEPS}"
    text += f"@req:{tag}\nRule: B\n{prose}Scenario: 2\n{STEPS}"
    ran = gate("--features", features(tmp_path / "f", text, **{"requirements.toml": TWO}))
    assert (ran.code, ran.having("undecided"), "pay" in ran.having("met")) == (2, undecided, True)


def test_strict_needs_an_approval_and_every_scenario(gate, tmp_path):
    features(tmp_path / "features", ROWS)
    assert ["--strict needs an approval" in problem for problem in gate("--strict").problems] == [
        True
    ]
    assert [gate("--strict", "--approve").code, gate("--strict").code] == [0, 0]
    assert [gate("features/a.feature:8", *more).code for more in ([], ["--strict"])] == [0, 1]


@pytest.mark.parametrize(
    ("entry", "edits", "chapter", "status"),
    [
        ('kind = "decision"', [STAKE_KEPT], [], "unmet"),
        ('kind = "business"', [NO_BET], [], "undecided"),
        ('kind = "business"\nchapter = "bet"', [NO_BET], [], "undecided"),
        ('kind = "business"', [STAKE_KEPT], ["--chapter", "wheel"], "unmet"),
        ('kind = "business"', [], ["--chapter", "wheel"], "met"),
        (
            'kind = "business"\nchapter = "bet"',
            [NO_BET],
            ["--chapter", "builder"],
            "not applicable",
        ),
    ],
)
def test_a_teams_requirement_is_due_unless_its_chapter_is_not(
    gate, untraced, tmp_path, entry, edits, chapter, status
):
    features(
        tmp_path / "features", **{"requirements.toml": REGISTER.replace('kind = "chapter"', entry)}
    )
    ran = gate("--against", edited(tmp_path / "mine", *edits), *chapter)
    assert ran.having(status) == {"pay"}
    assert ("one of your own is always due" in ran.output) == (status == "undecided")


@pytest.mark.parametrize("tags", ["", "@req:pay @req:guard-stake"])
def test_only_a_scenario_of_the_books_can_be_left_out(gate, untraced, tmp_path, tags):
    guard = REGISTER.replace("pay", "guard-stake").replace("chapter", "decision")
    text = f"Feature: F\n{tags}\nScenario: A\n{STEPS}@req:guard-stake\nScenario: B\n{STEPS}"
    text += "@req:pay\nScenario: C\nGiven a wheel\nThen 7 is red"
    features(tmp_path / "features", text, **{"requirements.toml": REGISTER + guard})
    ran = gate("--against", edited(tmp_path / "mine", NO_BET))
    assert (ran.code, ran.statuses) == (1, ["undecided", "not applicable", "passed"])


def test_what_looks_mistyped_and_has_no_effect_gets_a_note(gate, tmp_path):
    register = f'{REGISTER}builds_on = ["pya"]\n\nchapter = "whel"\nbuild_on = []\n'
    features(tmp_path / "features", **{"requirements.toml": register})
    ran = gate("--tags", "@req:pay and not @req:pya")
    assert ran.code == 0
    assert [note.removeprefix("features/") for note in ran.result["notes"]] == [
        'requirements.toml:5: builds_on names no requirement "pya"; did you mean "pay"?',
        'requirements.toml:7: the chapter "whel" is none of wheel, builder, bet',
        'requirements.toml:8: the gate does not know the field "build_on"; '
        'did you mean "builds_on"?',
        '--tags: no scenario has the tag @req:pya; did you mean "@req:pay"?',
    ]


@pytest.mark.parametrize(
    ("status", "problems"), [(Status.PASSED, 0), (Status.UNDECIDED, 1), (Status.NOT_SELECTED, 1)]
)
def test_a_result_that_no_stage_reports_still_fails_the_run(tmp_path, status, problems):
    spec = read(features(tmp_path, ROWS))
    first, second = spec.cases
    run = Run({first: Result(Status.PASSED), second: Result(status, follows=first)})
    assert len(judge(make_plan(spec, Scope()), run, Comparison(), Judged()).problems) == problems


@pytest.mark.parametrize(("strays", "status"), [(10, "unmet"), (11, "undecided")])
def test_one_of_many_unknown_tags_may_be_meant_for_any_id(gate, tmp_path, strays, status):
    tags = " ".join(f"@req:{number}" for number in range(strays))
    features(tmp_path / "features", f"{tags} {GOOD}", **{"requirements.toml": TWO})
    assert "tip" in gate().having(status)


def test_a_group_of_cases_has_the_worst_of_their_statuses():
    verdict = Verdict([], results={"a": Result(Status.PASSED), "b": Result(Status.UNDECIDED)})
    assert (verdict.status("a"), verdict.status("ab")) == (Status.PASSED, Status.UNDECIDED)


def test_a_knock_on_is_not_the_cause_of_a_third_failure(tmp_path):
    """Wrong numbers may explain wrong odds, and wrong odds a payout. Wrong numbers may not."""
    register = f'{TWO}builds_on = ["pay"]\n{REGISTER.replace("pay", "top")}builds_on = ["tip"]'
    files = {f"{name}.feature": rule(name, "7 is red") for name in ("pay", "tip", "top")}
    spec = read(write(tmp_path, files | {"requirements.toml": register}))
    parts = Part.NUMBERS, Part.ODDS, Part.BET_WIN_AMOUNT
    results = {
        case: Result(Status.FAILED, wrong_answer(part, "", "").failure)
        for case, part in zip(spec.cases, parts, strict=True)
    }
    statuses = [each.status for each in with_knock_ons(results, spec, False).values()]
    assert statuses == [Status.FAILED, Status.UNDECIDED, Status.FAILED]
