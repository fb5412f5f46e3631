"""A team's own steps."""

import pytest

from roulette_gate.cli import main

from .support import SOLUTIONS, features, scenarios, write

START = "import pytest\nfrom pytest_bdd import given, parsers, step, then\n"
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
"""
USES = (
    "Given these chips\n| 2 | Red |\nThen I have 2 on Red\nAnd the zero bin has 2 bets\n"
    'And the notice reads\n  """\n  No  more\n  \tbets\n  """'
)


@pytest.fixture
def run(gate, tmp_path):
    def run(code, *bodies, more=()):
        write(features(tmp_path / "f", scenarios(*bodies)), {"own.py": START + code})
        return gate("--features", "f", "--extra-steps", "f/own.py", *more)

    return run


@pytest.mark.parametrize("more", [[], ["--against", SOLUTIONS / "book"]])
def test_own_steps_run_and_can_fail(run, tmp_path, more):
    ran = run(OWN, USES, "Then the zero bin has 3 bets", more=more)
    assert ran.statuses == ["passed", "failed"]
    assert "assert 2 == 3 (at f/own.py:6)" in ran.problems[0]
    assert not list(tmp_path.rglob("__pycache__"))


def test_own_steps_are_listed_and_checked_like_the_rest(run, capsys):
    ran = run(OWN, "Then the zero bin hsa 2 bets", "When the zero bin has 2 bets\nThen 1 is red")
    assert 'did you mean "Then the zero bin has 2 bets"?' in ran.problems[0]
    assert "is a check; begin it with Then" in ran.problems[1]
    assert main(["--steps", "--extra-steps", "f/own.py"]) == 0
    assert "Given these chips\n    f/own.py:8\n" in capsys.readouterr().out


def test_no_python_runs_from_a_features_folder_unless_named(gate, tmp_path):
    others = dict.fromkeys(["conftest.py", "steps.py", "__init__.py"], "open('ran', 'w')")
    assert gate("--features", features(tmp_path, **others)).code == 0
    assert not list(tmp_path.rglob("ran"))


@pytest.mark.parametrize(
    ("code", "problem"),
    [
        ('@then("it holds")\nasync def f(): assert 0', "f/own.py:3: this step is async"),
        ('@then("it holds")\nasync def f(): yield', "f/own.py:3: this step is async"),
        ('@then("it holds")\ndef f(): 0\n@step("it holds")\ndef g(): 0', "py:3 and f/own.py:5"),
        ('@then(parsers.re("it .*|7 is red"))\ndef f(): 0', "matches more than one step"),
        ("1 / 0", "f/own.py:3: on import, the code raises ZeroDivisionError"),
        ("def f(:", "f/own.py:3: on import, the code raises SyntaxError"),
    ],
)
def test_steps_that_cannot_be_trusted_are_refused(run, code, problem):
    ran = run(code, "Then it holds\nAnd 7 is red")
    assert ran.code == 2
    assert problem in ran.problems[0]


def test_a_missing_file_is_refused_also_by_the_listing(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["--steps", "--extra-steps", "absent.py"]) == 2
    assert capsys.readouterr().out.startswith("absent.py: --extra-steps needs a Python file")


@pytest.mark.parametrize(
    "body",
    [
        "pytest.skip()",
        "pytest.xfail()",
        "pytest.exit('done', 0)",
        "yield; assert 0",
        "return later()\nasync def later(): assert 0",
    ],
)
def test_a_step_cannot_slip_away(run, body):
    assert run(f'@then("it holds")\ndef f(): {body}', "Then it holds").code == 1
