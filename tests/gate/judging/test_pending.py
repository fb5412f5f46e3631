"""A rule that is agreed first, and built later."""

import json
import os
import subprocess

import pytest

from roulette_gate.cli import main
from tests.gate.support import (
    GOOD,
    REGISTER,
    ROOT,
    ROWS,
    STAKE_KEPT,
    STEPS,
    edited,
    features,
    write,
)

LIMIT = '[limit]\nstatement = "No bet is over 500."\nsource = "House rules"\nkind = "business"\n'
RULE = (
    "@req:limit\nFeature: Limits\nScenario: Too much\n"
    "Given an American wheel\nThen a bet of 600 on Red is too high\n"
)
FAILING = RULE.replace("a bet of 600 on Red is too high", "a stake of 600 is refused")
SHARED = f"Feature: F\nBackground:\nGiven a limit\n@req:limit\nExample: A\n{STEPS}"

BUILT = """
from pytest_bdd import parsers, then
@then(parsers.parse("a bet of {stake:d} on Red is too high"))
def refused(stake): assert stake > %d
"""
SIGN = "--approve", "Ann", "--pending", "limit"
EVERYDAY = "--strict", "--allow-pending"


@pytest.fixture
def folder(tmp_path):
    others = {"requirements.toml": REGISTER + LIMIT, "b.feature": RULE}
    return features(tmp_path / "features", **others)


def test_the_whole_life_of_a_rule(real_gate, untraced, folder, tmp_path):
    def run(*options):
        return real_gate("--extra-steps", "own.py", *options)

    write(tmp_path, {"own.py": ""})
    assert run("--approve", "Ann").code == 2  # written

    assert "Now approved:\n  limit is now pending" in run(*SIGN).output
    ran = run(*EVERYDAY)
    assert (ran.code, ran.statuses, ran.having("pending")) == (0, ["passed", "pending"], {"limit"})
    assert run("--strict").code == 1

    write(tmp_path, {"own.py": BUILT % 500})  # built
    ran = run(*EVERYDAY)
    assert (ran.code, ran.having("met")) == (1, {"pay", "limit"})
    assert "now passes; run --approve again" in ran.problems[0]
    assert "limit is no longer pending" in run("--approve", "Ann").output
    assert run("--strict").code == 0

    write(tmp_path, {"own.py": BUILT % 1000})  # held
    assert run(*EVERYDAY).unmet == {"limit"}


def test_every_report_names_what_is_pending(gate, folder, tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary"))
    gate(*SIGN)
    ran = gate()
    for report in ran.output, ran.page, (tmp_path / "summary").read_text():
        assert "Pending (agreed, and not built yet): limit." in report
        assert "Then a bet of 600 on Red is too high" in report
    step = {"file": "features/b.feature", "line": 5, "step": "Then a bet of 600 on Red is too high"}
    [to_write] = ran.result["steps_to_write"]
    assert (ran.result["pending"], to_write.items() > step.items()) == (["limit"], True)
    assert '<a href="#pending">Accepted' in ran.page
    assert ran.junit.find(".//skipped").get("message").startswith("agreed as pending (limit): no")
    assert "limit" in gate("features/a.feature").result["verdict"]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (FAILING, 0),
        (FAILING.replace("Then", "And a bet of 0 on Red\nThen"), 0),
        (f"@req:pay {FAILING}", 1),
        (f"@req:pay {RULE}", 2),
        (RULE.replace("Then", "When"), 2),
        (RULE.replace("Then", "And a bet of 2.5 on Red\nThen"), 2),
        (RULE + RULE[RULE.index("Scenario") :], 2),
        (SHARED, 0),
        (f"{SHARED}Example: Untagged\n{STEPS}", 2),
        (GOOD.replace("req:pay", "req:limit"), 1),
        (GOOD, 1),
        (RULE.replace("a bet of 600 on Red is too high", "I get back 5"), 1),
        (RULE.replace("an American wheel", "a bet of 1 on Red"), 2),
        (RULE.replace("600 on Red is too high", "1 on Rde wins 2"), 1),
        (RULE.replace("600 on Red is too high", "1 on Snake wins 3"), 0),
    ],
)
def test_only_a_failure_or_a_missing_step_is_excused(gate, folder, text, code):
    write(folder, {"b.feature": text})
    assert gate(*SIGN).code == code
    assert (folder / "approved.json").exists() == (code == 0)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--pending", "limit"], "--pending needs --approve"),
        (["--allow-pending"], "an exception to --strict"),
        ([*SIGN, "--pending", "limt"], 'no requirement "limt"; did you mean "limit"?'),
    ],
)
def test_a_wrong_command_line_is_refused(gate, folder, options, cause):
    gate()
    ran = gate(*options)
    assert (ran.code, cause in ran.problems[0]) == (2, True)


def test_only_the_signer_excuses_and_the_text_is_held(gate, folder):
    register = f"{REGISTER}{LIMIT}pending = true\n"
    write(folder, {"b.feature": f"@pending @wip {FAILING}", "requirements.toml": register})
    assert gate().unmet == {"limit"}
    assert gate(*SIGN).code == 0
    assert gate("--approve", "Bob").code == 1
    write(folder, {"b.feature": FAILING.replace("600", "6000")})
    ran = gate(*EVERYDAY)
    assert (ran.code, len(ran.result["approval"]["changes"])) == (1, 1)


def test_a_specification_may_be_all_pending_but_then_covers_nothing(real_gate, untraced, folder):
    write(folder, {"requirements.toml": LIMIT})
    (folder / "a.feature").unlink()
    assert real_gate(*SIGN).code == 0
    assert "no scenario ran" in real_gate("--min-coverage", "1").problems[0]


def test_a_scenario_that_ends_the_run_has_no_excuse(real_gate, untraced, folder, tmp_path):
    write(tmp_path, {"own.py": BUILT.replace("assert stake > %d", "import os; os._exit(0)")})
    assert real_gate(*SIGN, "--extra-steps", "own.py", crashes=True).code == 1


def test_an_approval_cannot_excuse_what_it_does_not_hold(gate, folder):
    gate(*SIGN)
    file = folder / "approved.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | {"pending": ["other"]}))
    assert "this file is damaged" in gate().output


def test_make_approve_passes_the_name_and_the_ids_as_text(tmp_path):
    echo = write(tmp_path, {"roulette-gate": '#!/bin/sh\nprintf "%s\\n" "$@"'}) / "roulette-gate"
    echo.chmod(0o755)
    settings = [f"BIN={tmp_path}", "BY=Ann O'Neil", "PENDING=a * b;c"]
    command = ["make", "-s", "-o", ".venv/with-base", "approve", *settings]
    env = {"PATH": os.environ["PATH"]}
    said = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True).stdout
    pending = [f"--pending={name}" for name in ("a", "*", "b;c")]
    assert said.splitlines()[2:] == ["--approve", "Ann O'Neil", *pending]


def test_a_path_is_no_signer(folder, monkeypatch, capsys):
    monkeypatch.chdir(folder.parent)
    assert main(["--approve", "features"]) == 2
    assert '"features" is a path' in capsys.readouterr().out


LEDGER = """
import pytest, threading, time
@pytest.fixture(scope="%s", autouse=True)
def ledger(request):
    yield
    assert request.node.name == "test_black_pays", "it does not balance"
"""
LATE = """
import threading, time
go = threading.Event()
late = threading.Thread(target=lambda: [go.wait(), 1 / 0], daemon=True)
late.start()
def pytest_bdd_step_error(): go.set(); late.join()
"""


@pytest.mark.parametrize(
    ("code", "problem"),
    [
        (LEDGER % "session", "own.py:6: the teardown of the fixture `ledger` raises Assertion"),
        (LEDGER % "function", "features/b.feature:3: a fixture or hook's check fails: it does not"),
        ("def pytest_bdd_step_error(): 1 / 0", "features/b.feature:3: a fixture or hook raises"),
        (
            "def pytest_bdd_before_step_call(step): assert '600' not in step.name",
            "features/b.feature:3: a fixture or hook's check fails",
        ),
        ("def pytest_sessionfinish(session): session.exitstatus = 1", "a plugin fails the run"),
        (LATE, "own.py:4: a thread that outlived its scenario raises ZeroDivisionError"),
    ],
)
def test_an_error_outside_the_steps_has_no_excuse(real_gate, untraced, folder, code, problem):
    write(folder.parent, {"features/b.feature": FAILING, "own.py": code})
    ran = real_gate(*SIGN, "--extra-steps", "own.py")
    assert [problem in found for found in ran.problems] == [True]
    assert not (folder / "approved.json").exists()


HALF_BUILT = ROWS.replace("req:pay", "req:limit") + "| 3 | 7 |\n"


def test_a_row_that_passed_at_the_signing_has_no_excuse(gate, untraced, folder, tmp_path):
    write(folder, {"b.feature": HALF_BUILT, "a.feature": GOOD.replace("wins 10", "loses 5")})
    assert (gate(*SIGN).code, gate(*EVERYDAY).code) == (0, 0)
    broken = "--against", edited(tmp_path / "mine", STAKE_KEPT)
    ran = gate(*EVERYDAY, *broken)
    assert (ran.code, ran.statuses) == (1, ["passed", "failed", "failed", "pending"])
    assert ran.problems[-1].endswith('"Stakes [1 | 2]": it passed when it was signed')
    assert "'Stakes' passed before, and is now excused" in gate(*SIGN, *broken).output


def test_an_approval_of_1_3_excuses_every_scenario_that_it_holds(gate, untraced, folder, tmp_path):
    write(folder, {"b.feature": HALF_BUILT, "a.feature": GOOD.replace("wins 10", "loses 5")})
    gate(*SIGN)
    data = json.loads((folder / "approved.json").read_text())
    del data["scenarios"][1]["passed"]
    write(folder, {"approved.json": json.dumps(data)})
    assert gate(*EVERYDAY, "--against", edited(tmp_path / "mine", STAKE_KEPT)).code == 0


@pytest.mark.parametrize(("added", "code"), [(FAILING, 1), (RULE, 2), (HALF_BUILT, 1)])
def test_a_failing_scenario_that_was_added_needs_a_signature(gate, folder, added, code):
    gate(*SIGN)
    write(folder, {"c.feature": added.replace("Too much", "New")})
    ran = gate(*EVERYDAY)
    assert ran.code == code
    assert "is not in the approval, and needs a signature" in ran.problems[-1]


def test_a_pending_case_is_covered_only_if_it_passes(real_gate, untraced, folder):
    def unreached(text):
        write(folder, {"b.feature": text})
        coverage = real_gate(*SIGN).result["coverage"]
        return [line["text"] for line in coverage["unreached"]]

    losing = HALF_BUILT.replace("wins", "loses")
    assert "return self.amount" in unreached(losing)
    assert unreached(losing) == unreached(RULE) != unreached(losing + "| 1 | 1 |")


def test_whoever_builds_it_sees_why_it_fails_and_it_is_not_called_passed(gate, folder):
    write(folder, {"b.feature": FAILING})
    gate(*SIGN)
    ran = gate("--tags", "@req:limit")
    assert "Why they fail:\n  features/b.feature:5: A stake of 600 should be refused;" in ran.output
    assert (ran.code, ran.result["verdict"][:13]) == (0, "Part pending:")


AWKWARD = """@req:limit
Feature: F
Scenario Outline: S
Given a sign that says "\\{x}" in <in> of <two words>
| a |
When 2 <game> drop
\"""
text
\"""
Then the caf\u00e9 is <in>
Examples:
| in | two words | game |
| 1 | 2 | 3 |
| 4 | 5 | 6 |
Scenario: Plain
Then the caf\u00e9 is 7
"""


def test_the_functions_that_are_offered_match_their_steps_and_fail(
    gate, real_gate, untraced, folder, tmp_path
):
    write(folder, {"b.feature": AWKWARD})
    offered = gate(*SIGN).output.partition("--extra-steps:\n\n")[2].partition("\n\nAccepted")[0]
    write(tmp_path, {"own.py": offered})
    ran = real_gate("--extra-steps", "own.py")
    assert (ran.result["steps_to_write"], ran.statuses[1:]) == ([], ["pending"] * 3)
    write(tmp_path, {"own.py": offered.replace("raise NotImplementedError", "pass")})
    assert real_gate("--extra-steps", "own.py").statuses == ["passed"] * 4


def test_no_command_is_offered_that_would_not_do(gate, folder):
    assert gate("--approve").output.endswith(" --approve --pending limit\n")
    write(folder, {"c.feature": "?"})
    assert gate("--approve").output.endswith("Put the problems right first.\n")


def test_pending_is_not_offered_for_a_scenario_that_used_to_pass(gate, untraced, tmp_path):
    features(tmp_path / "features")
    code = edited(tmp_path / "mine")
    assert gate("--against", code, "--approve").code == 0
    edited(tmp_path / "mine", STAKE_KEPT)
    advice = gate("--against", code, "--approve").output.splitlines()[-1]
    assert "1 scenario used to pass, at the last approval" in advice
    assert ('"Black pays"' in advice, "--pending" in advice) == (True, False)
    features(tmp_path / "features", GOOD.replace("wins 10", "wins 11"))
    assert gate("--against", code, "--approve").output.endswith("--approve --pending pay\n")
    features(tmp_path / "features")
    signed = gate("--against", code, "--approve", "--pending", "pay").result["approval"]
    assert "'Black pays' passed before, and is now excused" in signed["newly_approved"]
