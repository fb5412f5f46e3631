"""A day's work in a clone: add a step, run a part, read a failure."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.gate.support import GOOD, HEAD, ROOT, TWO, features, replaced, rule, scenarios, write

pytestmark = pytest.mark.usefixtures("untraced")

SUITE = "roulette", "roulette_bdd", "steps"
IN_CONFTEST = """
from pytest_bdd import given, then
@pytest.fixture
def ceiling(): return 500
@given("a ceiling", target_fixture="set_ceiling")
def _(ceiling): return ceiling
@then("the ceiling is 600")
def _(set_ceiling): assert set_ceiling == 600
@then("the answer is no")
def _(): return False
"""
IMPORTS_THE_LIBRARY = """
from pytest_bdd import then
from roulette import Wheel
@then("a bare wheel has its bins")
def _(): assert len(Wheel().bins) == 38
"""


@pytest.fixture
def clone(tmp_path):
    """A clone with the suite, and with no features yet."""
    for part in *SUITE, "roulette_gate":
        shutil.copytree(ROOT / part, tmp_path / part)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    return tmp_path


def run(clone, *command, **variables):
    env = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_ADDOPTS": ""}
    env |= {"COLUMNS": "120", **variables}
    command = [sys.executable, "-m", *command]
    ran = subprocess.run(command, cwd=clone, env=env, capture_output=True, text=True)
    return ran.stdout + ran.stderr


def run_pytest(clone, *arguments, **variables):
    return run(clone, "pytest", "-p", "pytest_bdd.plugin", "-q", *arguments, **variables)


def test_a_plain_step_needs_no_list_and_shows_its_values(clone):
    [step] = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"))
    conftest = (clone / "steps/conftest.py").read_text() + IN_CONFTEST
    files = {"a_new_steps.py": step.replace(" makes ", " nets "), "conftest.py": conftest}
    write(
        clone / "steps", files | {"house/bare_steps.py": IMPORTS_THE_LIBRARY, "._x_steps.py": "?"}
    )
    bodies = [f"Then a stake of 10 on Split 1-2 nets {profit}" for profit in (170, 171)]
    bodies += ["Given a ceiling\nThen the ceiling is 600", "Then a bare wheel has its bins"]
    features(clone / "features", scenarios(*bodies, "Then the answer is no"))

    by_pytest = run_pytest(clone, "features")
    by_the_gate = run(clone, "roulette_gate")
    for printed in by_pytest, by_the_gate:
        assert ("assert 170 == 171" in printed, "assert 500 == 600" in printed) == (True, True)
    assert "2 failed, 3 passed" in by_pytest
    assert "check fails: assert 170 == 171 (at steps/a_new_steps.py:8)" in by_the_gate
    assert "it returns False" in by_the_gate
    assert "2 of 5 passed" in by_the_gate

    titles = re.findall(r"\n\n(.*)\n\n", run(clone, "roulette_gate", "--steps"))
    assert titles.index("From steps/a_new_steps.py:") > titles.index("A wheel and its bins.") == 0
    against = run(clone, "roulette_gate", "--against", ROOT / "tests/solutions/book")
    assert "steps: a file here imports roulette, and so would not check the code" in against


@pytest.mark.parametrize(
    ("arguments", "outcome"),
    [
        ("features/a.feature", "1 passed, 2 deselected"),
        ("features/more features/more/b.feature", "2 passed, 1 deselected"),
        ("steps features/a.feature --ignore features/c.feature", "3 passed in"),
        ("features --ignore features/more --ignore-glob */c.*", "1 passed, 2 deselected"),
        ("features/a.feature --ignore features", "1 passed, 2 deselected"),
        ("steps/test_features.py::test__1", "1 passed in"),
        ("features/a.feature steps/test_features.py::test__1", "2 passed, 1 deselected"),
        ("features/a.feature steps/test_features.py::test_wrong", "ERROR: not found: "),
        ("features/c.feature", "1 error in"),
        ("steps", "1 error in"),
    ],
)
def test_pytest_runs_what_is_named_and_only_that_must_be_readable(clone, arguments, outcome):
    others = {"more/b.feature": scenarios("Then 7 is red", "Then 9 is red"), "c.feature": "?"}
    features(clone / "features", **others)
    assert f"\n{outcome}" in run_pytest(clone, *arguments.split())


def test_a_rerun_runs_what_failed_and_not_its_namesake(clone):
    features(clone / "features", **{"b.feature": GOOD.replace("10", "11")})
    [test] = re.findall(r"(?m)^FAILED (\S+)", run_pytest(clone, "features/b.feature"))
    for arguments in ["steps", "--lf"], [test]:
        assert "\n1 failed" in run_pytest(clone, *arguments)


def test_pytest_runs_from_the_folder_of_the_steps(clone):
    features(clone / "features")
    assert "\n1 passed in" in run_pytest(clone / "steps")


def test_a_file_of_steps_that_binds_scenarios_is_told_where_that_belongs(clone):
    features(clone / "features")
    write(clone, {"steps/new_steps.py": "from pytest_bdd import scenarios\nscenarios('features')"})
    for printed in run_pytest(clone, "steps"), run(clone, "roulette_gate"):
        assert ("steps/new_steps.py:2" in printed, "to a test module" in printed) == (True, True)


def test_only_what_the_approval_has_as_pending_is_an_expected_failure(clone):
    waits = rule("tip", "the croupier is thanked") + "Scenario: Done\nThen a stake of 0 is refused"
    features(clone / "features", **{"requirements.toml": TWO, "more/b.feature": waits})
    assert "\n1 failed, 2 passed in" in run_pytest(clone, "steps")
    signed = run(clone, "roulette_gate", "--approve", "--pending", "tip")
    assert "You can start from these, in a file named steps/*_steps.py:" in signed

    rows = "Examples:\n| n |\n| 7 |\n@Req:tip\nExamples:\n| n |\n| 8 |\n"
    rows += "@req:tip @req:pay\nExamples:\n| n |\n| 9 |"
    outline = f"Feature: F\n@xfail\nScenario Outline: S\nGiven a wheel\nThen <n> is green\n{rows}"
    write(clone, {"features/c.feature": outline})
    printed = run_pytest(clone, "steps", "-o", "xfail_strict=true")
    assert "\n2 failed, 1 passed, 2 xfailed, 1 xpassed in" in printed
    assert "test_s[8] - pending (agreed, and not built yet): tip" in printed


OVERRIDES_GAME = """
import pytest
from pytest_bdd import then
@pytest.fixture
def game(game):
    game.limit = 500
    return game
@then("the limit is set")
def _(game): assert game.limit == 500
"""


def test_the_fixture_game_acts_the_same_under_both_runners(clone):
    features(clone / "features", scenarios("Then the limit is set"))
    write(clone, {"steps/new_steps.py": OVERRIDES_GAME})
    assert "\n1 passed" in run_pytest(clone, "steps")
    assert "1 of 1 passed" in run(clone, "roulette_gate")

    conftest = clone / "steps/conftest.py"
    conftest.write_text(replaced(conftest.read_text(), ("return Game(library)", "raise OSError")))
    assert "\n1 failed" in run_pytest(clone, "steps")
    assert "0 of 1 passed" in run(clone, "roulette_gate")


def test_pytest_fails_if_there_is_no_feature(clone):
    assert "there is no feature file in" in run_pytest(clone, "steps")


def test_a_failure_gives_its_place_and_then_its_cause_in_a_few_lines(clone):
    bet = clone / "roulette/bet.py"
    bet.write_text(replaced(bet.read_text(), ("self.amount + ", "")))
    causes = {
        "Then a Red bet of 25 wins 50": "stake included; it wins 25, at odds of 1:1",
        "Given I bet 5 on 1\nAnd I bet 5 on 2\nWhen 1 comes up\nThen both bets win": "loses on 1",
        "When the ball lands on 40\nThen 7 is red": 'there is no number "40" on the wheel',
        "When the ball lands on the floor\nThen 7 is red": 'there is no number "floor"',
        "Then the sky is blue": 'not found: Then "the sky is blue". Line 22',
        "Then the house keeps records": 'found: Then "the house keeps records". Hint: "records"',
    }
    text = scenarios(*causes) + "Scenario: Lower case\nthen a Red bet of 25 wins 997\n"
    background = f"{HEAD}Background:\nGiven a wheel\nThen 7 is red\nScenario: Act\nWhen 7 comes up"
    features(clone / "features", text, **{"b.feature": background})
    printed = run_pytest(clone, "features").partition("short test summary")[0]
    _, *pieces = re.split(r"(?m)^_+ features/(.*?) _+\n", printed)
    headings, reports = pieces[::2], pieces[1::2]
    assert headings == [
        "a.feature:5: Then a Red bet of 25 wins 50",
        "a.feature:11: Then both bets win",
        "a.feature:14: When the ball lands on 40",
        "a.feature:18: When the ball lands on the floor",
        "a.feature:22: Then the sky is blue",
        "a.feature:25: Then the house keeps records",
        "a.feature:26: Scenario: Lower case",
        "b.feature:6: Scenario: Act",
    ]
    for report, cause in zip(reports, [*causes.values(), *["checks nothing"] * 2], strict=True):
        assert cause in report
        assert len(report.splitlines()) < 15, report


def test_without_the_dev_extra_pytest_runs_the_rest_and_make_test_fails(tmp_path):
    for file in "conftest.py", "dev_extra.py", "tracing.py":
        write(tmp_path, {f"tests/{file}": (ROOT / "tests" / file).read_bytes()})
    needy = "from tests.dev_extra import needs\nneeds('no_such_tool')\nimport no_such_tool"
    write(tmp_path / "tests", {"test_a.py": needy, "test_b.py": needy})
    write(tmp_path / "tests", {"test_c.py": "def test(): assert 1"})
    printed = run_pytest(tmp_path, REQUIRE_DEV_EXTRA="")
    assert "tests/test_a.py\ntests/test_b.py\nTo run these too: pip install -e '.[dev]'" in printed
    assert "1 passed, 2 skipped" in printed
    assert "2 errors" in run_pytest(tmp_path, REQUIRE_DEV_EXTRA="1")
    assert "REQUIRE_DEV_EXTRA=1 $(COVERAGE) run" in (ROOT / "Makefile").read_text()
