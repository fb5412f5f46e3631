"""A team's own steps."""

import re

import pytest

from roulette_gate.cli import main
from tests.dev_extra import needs
from tests.gate.support import (
    BOOK,
    LOW,
    ROOT,
    SOLUTIONS,
    TWO,
    features,
    plain_pytest,
    replaced,
    scenarios,
    settings,
    write,
)

START = "import pytest\nfrom pytest_bdd import given, parsers, scenarios, step, then\n"
OWN = """
@then(parsers.parse("the zero bin has {count:d} bets"))
def zero(game, count):
    assert len(game.bin("0")) == count

@given("these chips")
def chips(game, datatable):
    for stake, name in datatable:
        game.place(game.new_bet(int(stake), name))

@then("the notice reads")
def notice(docstring):
    assert docstring == "No  more\\n\\tbets"

@then(parsers.parse("the stake is < {limit:d}"))
def below(limit):
    assert limit == 5

@then(parsers.re("all bets lose|I should be 1 ahead|7 is black"))
@given("both bets win")
def came_first(): ...

def pytest_collection_modifyitems(items):
    items.reverse()
"""
USES = (
    "Given these chips\n| 2 | Red |\nThen I have 2 on Red\nAnd the zero bin has 2 bets\n"
    'And the notice reads\n  """\n  No  more\n  \tbets\n  """'
)
THEIRS = "* both bets win\nThen all bets lose\nAnd 7 is black\n* I should be 1 ahead"
GAP = "Then the stake is < <limit>\nExamples:\n| limit |\n| 5 |"


@pytest.fixture
def run(real_gate, tmp_path):
    def run(code, *bodies, more=()):
        write(features(tmp_path / "f", scenarios(*bodies)), {"own.py": START + code})
        return real_gate("--features", "f", "--extra-steps", "f/own.py", *more)

    return run


def under_pytest(folder, *plugins):
    """Return whether plain pytest passes each scenario of f/a.feature."""
    test = "from pytest_bdd import scenarios\nscenarios('f/a.feature')"
    write(folder, {"conftest.py": f"pytest_plugins = {plugins}", "test_f.py": test})
    said = plain_pytest("-rA", cwd=folder)
    red = set(re.findall(r"(?m)^(?!PASSED)[A-Z]+\b.* test_f.py::(test_\w*)", said))
    tests = sorted(
        set(re.findall(r"test_f.py::(test_\w*)", said)), key=lambda name: int(name[6:] or 0)
    )
    return [test not in red for test in tests]


@pytest.mark.parametrize("more", [[], ["--against", SOLUTIONS / "book"]])
def test_own_steps_run_and_can_fail(run, tmp_path, more):
    ran = run(OWN, USES, "Then the zero bin has 3 bets", THEIRS, GAP, more=more)
    assert ran.statuses == ["passed", "failed", "passed", "passed"]
    assert "assert 2 == 3 (at f/own.py:6)" in ran.problems[0]
    assert not list(tmp_path.rglob("__pycache__"))
    note = "The step in f/own.py:21 overrides the built-in \u201c{number} is {trait}\u201d"
    assert f"f/a.feature:21: {note}" in ran.output
    assert f'<p class="step-note">{note}.</p>' in ran.page
    override = {"line": 21, "overrides": "{number} is {trait}", "definition": "f/own.py:21"}
    assert override in ran.result["scenarios"][2]["understood"]


def test_own_steps_override_built_in_ones_under_plain_pytest_too(untraced, tmp_path):
    write(features(tmp_path / "f", scenarios(THEIRS, GAP)).parent, {"own.py": START + OWN})
    assert under_pytest(tmp_path, "own", "roulette_gate.steps.plugin") == [True, True]


def test_own_steps_are_listed_and_checked_like_the_rest(run, capsys):
    clash = '@then("it holds")\ndef f(): 0\n@step("it holds")\ndef g(): 0\n'
    bodies = "Then the zero bin hsa 2 bets", "When the zero bin has 2 bets\nThen 1 is red"
    ran = run(OWN + clash, *bodies, "Then it holds")
    assert 'did you mean "Then the zero bin has 2 bets"' in ran.problems[0]
    assert "is a check; begin it with Then" in ran.problems[1]
    assert re.search(r"more than one step: f/own.py:\d+ and f/own.py:\d+", ran.problems[2])
    assert main(["--steps", "--extra-steps", "f/own.py"]) == 0
    assert "Given these chips\n    f/own.py:8\n" in capsys.readouterr().out


def test_no_python_runs_from_a_features_folder_unless_named(real_gate, untraced, tmp_path):
    others = dict.fromkeys(["conftest.py", "steps.py", "__init__.py"], "open('ran', 'w')")
    assert real_gate("--features", features(tmp_path, **others), "--against=built-in").code == 0
    assert not list(tmp_path.rglob("ran"))


@pytest.mark.parametrize(
    ("code", "problem"),
    [
        ("async def f(): assert 0", "f/own.py:3: this step is async"),
        ("async def f(): yield", "f/own.py:3: this step is async"),
        ("def f(): 0\n1 / 0", "f/own.py:5: on import, the code raises ZeroDivisionError"),
        ("def f(): 0\ndef pytest_load_initial_conftests(): 0", "f/own.py:5: the gate starts"),
        ("def f(): 0\ndef pytest_cmdline_main(): return 0", "cannot honour pytest_cmdline_main"),
        (
            "def f(): 0\ndef pytest_sessionstart(): 1 / 0",
            "f/own.py:5: pytest stops with ZeroDivisionError",
        ),
        ("def f(): 0\ndef pytest_collection(): pytest.exit('no', 0)", "f/own.py:5: pytest stops"),
        ("def f(): 0\ndef pytest_unconfigure(): assert 0", "f/own.py:5: pytest stops"),
        ("def f(): 0\ndef pytest_sessionfinish(session): session.exitstatus = 3", "exit code 3"),
        ("def f(): 0\ndef pytest_collection_modifyitems(items): items *= 2", "or repeats them"),
        ("def f(): 0\nscenarios('.')", "move this call to a test module"),
        ("def f(:", "f/own.py:4: on import, the code raises SyntaxError"),
        ("def f(): 0\n@pytest.fixture\ndef library(): return 7", "name that code with --against"),
        (
            "def f(): 0\n@pytest.fixture(autouse=True, params=[1, 2])\ndef mode(): 0",
            "the fixture `mode` has params",
        ),
    ],
)
def test_steps_that_cannot_be_trusted_are_refused(run, code, problem):
    ran = run(f'@then("it holds")\n{code}', "Then it holds")
    assert ran.code == 2
    assert problem in ran.problems[0]


CHECKS = {
    # The body of a Then: whether plain pytest passes it, and what the gate says against it.
    "assert 1": (True, ""),
    "return 0": (True, ""),
    "with subtests.test(): assert 1": (True, ""),
    "check.equal(1, 1)": (True, ""),
    "assert 1 == 2": (False, "assert 1 == 2"),
    "pytest.fail('no')": (False, "no (at f/own.py:"),
    "with subtests.test(): assert 1 == 3": (False, "assert 1 == 3 (at f/own.py:"),
    "with subtests.test(): pytest.skip()": (True, "skipped"),
    "check.equal(1, 4)": (False, "1 == 4"),
    "import pytest_check; pytest_check.is_true(0)": (False, "bool(0)"),
    "request.addfinalizer(lambda: 1 / 0)": (False, "ZeroDivisionError"),
    "yield; assert 1 == 5": (False, "assert 1 == 5"),
    "request.getfixturevalue('absent')": (
        False,
        "needs the fixture `absent`, which no loaded file",
    ),
    "request.applymarker(pytest.mark.xfail); assert 1 == 6": (False, "assert 1 == 6"),
    "pytest.xfail('for now')": (False, "fails: for now"),
    "return 1 == 2": (True, "it returns False (at f/own.py:"),
    "Thread(target=lambda: [sleep(0.1), 1 / 0]).start()": (True, "ZeroDivisionError"),
    "Thread(target=lambda: [sleep(0.1), [][0]], daemon=True).start()": (True, "IndexError"),
    "return later()": (True, "never awaited"),
}


def test_the_gate_is_never_greener_than_plain_pytest(run, tmp_path):
    needs("pytest_check")
    bodies = [*CHECKS, "pytest.skip()"]
    code = "from threading import Thread\nfrom time import sleep\nasync def later(): assert 0\n"
    for n, body in enumerate(bodies):
        code += f'@then("check {n}")\ndef _(request, subtests, check):\n    {body}\n'
    ran = run(code, *(f"Then check {n}" for n in range(len(bodies))))
    told = [said for _, said in CHECKS.values()] + ["pytest skips it"]
    assert [status == "passed" for status in ran.statuses] == [not said for said in told]
    for problem, said in zip(ran.problems, filter(None, told), strict=True):
        assert said in problem
    passes = under_pytest(tmp_path, "roulette_gate.steps.plugin", "f.own")[: len(CHECKS)]
    assert passes == [is_passed for is_passed, _ in CHECKS.values()]
    assert all(passes[n] for n, status in enumerate(ran.statuses) if status == "passed")


def test_steps_may_be_spread_over_files(real_gate, untraced, tmp_path):
    def check(name):
        fixture = f"@pytest.fixture\ndef {name}(): return 2\n"
        return f'{START}{fixture}@then("{name} holds")\ndef f({name}): assert {name} == 3\n'

    files = {f"pkg/steps/{name}.py": check(name) for name in ("plain", "starred", "dotted", "near")}
    files["pkg/steps/own.py"] = (
        "import plain\nfrom starred import *\nfrom pkg.steps.dotted import *\nfrom . import near\n"
    )
    bodies = [
        f"Given a bet of 1 on 7\nThen {name} holds"
        for name in ("plain", "starred", "dotted", "near")
    ]
    features(write(tmp_path, files) / "features", scenarios(*bodies))
    ran = real_gate("--extra-steps", "pkg/steps/own.py", "--extra-steps", "pkg/steps/dotted.py")
    found = [re.search(r"assert 2 == 3 \(at pkg/steps/(\w+).py:6\)", p)[1] for p in ran.problems]
    assert found == ["plain", "starred", "dotted", "near"]


USES_THE_LIBRARY = """
import roulette

@then("the mistake is absent")
def imported():
    wheel = roulette.Wheel()
    roulette.BinBuilder().buildBins(wheel)
    assert all(outcome.name != "Low" for outcome in wheel.bins[20])

@then("a table takes the bet")
def table(game):
    wheel, mine = game.library.Wheel(), game.library.Bin([game.outcome("Red")])
    game.library.BinBuilder().buildBins(wheel)
    assert game.library.Table().stake(game.new_bet(5, "Red")) == 5
    assert (game.new_bet(1, "Red").settle(mine), len(wheel.get(0))) == (2, 2)
    assert not hasattr(game.library, "Player")
"""
TABLE = """
from {} import Bet
class Table:
    def stake(self, bet): return isinstance(bet, Bet) * bet.amountBet
"""


@pytest.mark.parametrize("name", ["roulette", "casino"])
def test_under_against_a_step_gets_the_solution_however_it_asks(run, untraced, tmp_path, name):
    write(tmp_path / "mine", {f"{name}.py": replaced(BOOK, LOW), "table.py": TABLE.format(name)})
    bodies = "Then the mistake is absent", "Then a table takes the bet"
    ran = run(USES_THE_LIBRARY, *bodies, more=["--against", "mine"])
    assert ran.statuses == ["failed", "passed"], ran.output
    assert "the step's check fails" in ran.problems[0]


AS_IN_PYTEST = """
import warnings
from roulette_gate.steps.plugin import Game
called = []
def pytest_addoption(parser): parser.addoption("--limit", default=5)
def pytest_configure(config): config.addinivalue_line("filterwarnings", "error::UserWarning")
def pytest_sessionstart(): called.append("start")
def pytest_collection(): called.append("collection")
@then("all is in place")
def _(pytestconfig, game):
    assert (called, pytestconfig.getoption("limit")) == (["start", "collection"], 5)
    assert (pytestconfig.rootpath / "f/a.feature").exists()
    assert type(game) is Game
    if hasattr(pytestconfig, "cache"): pytestconfig.cache.set("seen", 1)
@then(parsers.parse("the log has {word}"))
@then(parsers.parse("the log has {word} {times:d} times"))
def _(word, times=1): assert times == 1
@then("it warns")
def _(): warnings.warn("mind")
@then("it gives False", target_fixture="given")
def _(): return False
@then("it yields False")
def _(): yield False
"""


def test_pytest_itself_calls_a_teams_hooks_and_picks_the_step(run, untraced, tmp_path):
    checks = "all is in place", "the log has spin 3 times", "it warns"
    bodies = [f"Then {check}" for check in (*checks, "it gives False", "it yields False")]
    ran = run(AS_IN_PYTEST, *bodies)
    assert ran.statuses == ["passed", *["failed"] * 4], ran.output
    assert {path.name for path in tmp_path.iterdir()} == {"f", "out"}
    passes = under_pytest(tmp_path, "roulette_gate.steps.plugin", "f.own")
    assert passes[:3] == [True, False, False]


def fixture(name, value):
    return f"@pytest.fixture\ndef {name}(): return {value!r}\n"


def test_conftests_are_loaded_and_override_as_under_pytest(run, untraced, tmp_path):
    outer = f"import pytest\npytest_plugins = ['f.own']\n{fixture('a', 1)}{fixture('b', 1)}"
    outer += "import sys; sys.path.append('lib')"
    write(tmp_path, {"lib/helper.py": ""})
    write(tmp_path, {"conftest.py": outer, "f/conftest.py": f"import pytest\n{fixture('b', 2)}"})
    write(tmp_path, {"other/conftest.py": "raise SystemExit"})
    code = f'{fixture("a", 0)}@then("it holds")\ndef _(a, b): assert (a, b) == (1, 2)\n'
    code += '@then("it lacks")\ndef _(limit): 0\nimport helper'
    ran = run(code, "Then it holds", "Then it lacks")
    assert (ran.statuses, ran.result["notes"]) == (["passed", "failed"], [])
    assert "the step needs the fixture `limit`, " in ran.problems[0]


def test_a_check_in_the_conftest_beside_the_settings_counts(real_gate, untraced, tmp_path):
    check = "import pytest\n@pytest.fixture(autouse=True)\ndef _():\n  yield\n  assert 10 == 20"
    write(settings(tmp_path, 'against = "src"'), {"conftest.py": check, "src/a.py": BOOK})
    features(tmp_path / "features")
    ran = real_gate()
    assert (ran.code, "assert 10 == 20 (at conftest.py:5)" in ran.problems[0]) == (1, True)


def test_two_crashes_are_two_problems_even_if_one_rule_builds_on_the_other(
    real_gate, untraced, tmp_path
):
    code = f'{START}@then("one")\ndef _(): 1 / 0\n@then("two")\ndef _(): [][0]'
    text = "Feature: F\n@req:pay\nScenario: A\nThen one\n@req:tip\nScenario: B\nThen two"
    others = {"requirements.toml": f'{TWO}builds_on = ["pay"]', "own.py": code}
    ran = real_gate("--features", features(tmp_path, text, **others), "--extra-steps", "own.py")
    assert (ran.unmet, len(ran.problems)) == ({"pay", "tip"}, 2)


LISTENS = """
heard = []
@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    try: return (yield)
    except AssertionError:
        if item.name != "test__3": raise
def pytest_runtest_setup(item): assert item.name != "test__2", "no table"
def pytest_bdd_before_step(step): heard.append(step.name[:4])
def pytest_runtest_logreport(report): heard.append(report.outcome[0])
def pytest_sessionfinish(session, exitstatus):
    file = session.config.invocation_params.dir / "heard"
    file.write_text(f"{' '.join(heard)} {exitstatus:d}")
@then("it gives False")
def _(): return False
"""


def test_pytest_hears_of_each_failure_and_no_hook_can_soften_one(run, tmp_path):
    ran = run(LISTENS, "Then 7 is black", "Then it gives False", "Then 7 is red", "Then 8 is red")
    assert ran.statuses == ["failed"] * 4
    assert "a fixture or hook's check fails: no table" in ran.problems[2]
    heard = "p an A 7 is f p", "p an A it g f p", "f p", "p an A 8 is p p", "1"
    assert (tmp_path / "heard").read_text() == " ".join(heard)


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("def pytest_bdd_after_step(): pytest.exit('done', 0)", "own.py:3: pytest stops with Exit"),
        ("def pytest_configure(config): config.option.maxfail = 1", "stopping after 1 failures"),
        ("pytest_runtest_protocol = lambda item: {}[1]", "pytest stops with KeyError: 1"),
    ],
)
def test_when_pytest_stops_its_cause_is_shown(run, untraced, code, cause):
    ran = run(code, "Then 7 is black", "Then 7 is red")
    assert (ran.code, ran.statuses[1]) == (2, "not run")
    assert cause in ran.problems[0]


SPAWNS = """
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from colorsys import hls_to_rgb
def double(n): return 2 * n
@then("it doubles")
def _():
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert pool.submit(double, 2).result() == 4
"""


def test_a_spawned_process_can_import_a_teams_steps(run, untraced, tmp_path):
    write(tmp_path, {"g/code.py": f'{START}@then("it hides")\ndef _(): assert 1 == 2'})
    write(tmp_path, {"code.py": f'{START}@then("it is hidden")\ndef _(): assert 1 == 3'})
    write(tmp_path, {"g/colorsys.py": ""})
    more = ["--extra-steps", "g/code.py", "--extra-steps", "code.py", "--timeout", "60"]
    ran = run(SPAWNS, "Then it doubles", "Then it hides", "Then it is hidden", more=more)
    assert ran.statuses == ["passed", "failed", "failed"]
    assert ("1 == 2" in ran.problems[0], "1 == 3" in ran.problems[1]) == (True, True)
    assert not list(tmp_path.rglob("__pycache__"))


LIMITED_TABLE = """
class InvalidBet(Exception): pass
class Table:
    staked = 0
    def placeBet(self, bet):
        if bet.outcome.name == "Odd": return limt
        if bet.outcome.name == "Low": raise NotImplementedError
        if bet.outcome.name == "High": return __import__("os").environ["NO_TABLE_LIMIT"]
        if bet.outcome.name == "Even": return int("no limit")
        if self.staked + bet.amountBet > 500: raise InvalidBet
        self.staked += bet.amountBet
    def clear(self): self.staked = 0
"""
FIRST_ROUND = "Given I bet 300 on Red\nWhen 2 comes up\n"
AT_THE_TABLE = {
    # The steps, and what the gate says against them.
    "Given I bet 500 on Red\nThen I have 500 on Red": "",
    "Then a bet of 501 on Red is refused": "",
    f"{FIRST_ROUND}And I bet 300 on Red\nAnd 1 comes up\nThen I get back 600": "",
    f"{FIRST_ROUND}Then a bet of 300 on Red is refused": "it goes through",
    "When the player bets 5000 on Red\nThen 7 is red": "raises InvalidBet",
    "Given the following bets:\n| stake | bet |\n| 5000 | Red |\nThen 7 is red": "InvalidBet",
    'When I look up "Red" and bet 5000 on it\nThen 7 is red': "raises InvalidBet",
    "Then a bet of 501 on Odd is refused": "raises NameError",
    "Then a bet of 501 on Low is refused": "raises NotImplementedError",
    "Then a bet of 501 on High is refused": "raises KeyError",
    "Then a bet of 501 on Even is refused": "raises ValueError",
    "Then a bet on the Five Bet is refused": (
        "only the wheel was asked, and it has Five Bet. "
        'To ask a Table of your own, write "a bet of 10 on the Five Bet is refused"'
    ),
    "Then a stake of 5000 is refused": (
        'only Bet() was asked. To ask a Table of your own, write "a bet of 5,000 on Red is refused"'
    ),
}


def test_the_manuals_game_fixture_sends_every_bet_through_a_teams_table(
    real_gate, untraced, tmp_path
):
    page = (ROOT / "docs/your-team.md").read_text("utf-8")
    fixture = re.search(r"(?s)your own Table.*?```python\n(.*?)```", page)[1]
    features(tmp_path / "f", scenarios(*AT_THE_TABLE))
    write(tmp_path, {"own.py": fixture, "src/a.py": BOOK + LIMITED_TABLE})
    settings(tmp_path, 'against = "src"')
    ran = real_gate("--features", "f", "--extra-steps", "own.py")
    passes = [not cause for cause in AT_THE_TABLE.values()]
    assert [status == "passed" for status in ran.statuses] == passes
    for scenario, cause in zip(ran.result["scenarios"], AT_THE_TABLE.values(), strict=True):
        assert cause in (scenario["reason"] or "")
    assert under_pytest(tmp_path, "roulette_gate.steps.plugin", "own") == passes


def test_a_step_file_inside_the_judged_package_shows_its_values(real_gate, untraced, tmp_path):
    step = f'{START}@then("it holds")\ndef _(game): assert len(game.wheel.bins) == 37'
    write(tmp_path / "casino", {"__init__.py": BOOK, "checks.py": step})
    features(tmp_path / "features", scenarios("Then it holds"))
    [problem] = real_gate("--against", "casino", "--extra-steps", "casino/checks.py").problems
    assert "assert 38 == 37 (at casino/checks.py:4)" in problem
