"""A project with a suite of its own: the gate runs that suite, under the project's own pytest."""

import os
import subprocess
import sys

import pytest

from roulette_gate.cli import main
from tests.dev_extra import needs
from tests.gate.support import GOOD, TWO, edited, features, rule, scenarios, settings, write

START = "import os, warnings, pytest\nfrom pytest_bdd import scenario, scenarios, then\n"
PLUGIN = "pytest_plugins = ['roulette_gate.steps.plugin']\n"
BINDS_ALL = "scenarios('../features')\n"
MODULE = "tests/test_rules.py"


@pytest.fixture
def project(tmp_path):
    """Write a team's project. Its scenarios are called 0, 1 and so on.

    ``code`` holds edits to the book's solution. Without it, the built-in library is judged.
    """

    def project(*bodies, conftest="", module=BINDS_ALL, ini=(), code=None, gate=(), **others):
        if code is not None:
            edited(tmp_path / "src", *code)
        against = "built-in" if code is None else "src"
        features(tmp_path / "features", scenarios(*bodies))
        settings(tmp_path, f'against = "{against}"', *gate, "[tool.pytest.ini_options]", *ini)
        write(tmp_path, {"conftest.py": START + PLUGIN + conftest, MODULE: START + module})
        write(tmp_path, others)

    return project


def step(text, check, takes=""):
    return f"@then({text!r})\ndef _({takes}): {check}\n"


def bound(number, body="pass", marks=""):
    binds = f"@scenario('../features/a.feature', '{number}')"
    return f"{marks}\n{binds}\ndef test_{number}(): {body}\n"


def passes_under_pytest(*numbers):
    """Say of each scenario whether the project's plain pytest passes it."""
    command = [sys.executable, "-m", "pytest", "-vv", "-p", "no:cacheprovider"]
    variables = os.environ | {"PYTEST_ADDOPTS": "", "PYTHONDONTWRITEBYTECODE": "1"}
    printed = subprocess.run(command, env=variables, capture_output=True, text=True).stdout
    outcomes = ([line for line in printed.splitlines() if f"::test_{n} " in line] for n in numbers)
    return [bool(lines) and all("PASSED" in line for line in lines) for lines in outcomes]


def test_whatever_fails_a_scenario_under_pytest_fails_it_under_the_gate(
    project, real_gate, untraced
):
    bodies = {
        "passes": "Then 1 is red",
        "the test's body checks": "Then 1 is red",
        "the module overrides a step": "Then there are 12 streets",
        "conftest.py sets a variable": "Then Black pays 1:1",
        "a warning is an error": "Then it warns",
        "the settings name a fixture": "Then 1 is red",
        "a nearer conftest.py checks": "Then 1 is red",
        "a file was written in the copy": "Then the ledger is empty",
    }
    conftest = "os.environ['ODDS'] = '2'\n" + step("it warns", "warnings.warn('old')")
    conftest += "@pytest.fixture\ndef audit(request): assert request.node.name != 'test_5'\n"
    reads = (
        "open('ledger', 'w').write('1'); assert not (pytestconfig.rootpath / 'ledger').read_text()"
    )
    nearer = "@pytest.fixture(autouse=True)\ndef _(request): assert request.node.name != 'test_6'"
    module = step("there are 12 streets", "assert 0") + step(
        "the ledger is empty", reads, "pytestconfig"
    )
    module += "".join(bound(n, f"assert {n} != 1") for n in range(len(bodies)))
    project(
        *bodies.values(),
        conftest=conftest,
        module=module,
        ini=["filterwarnings = ['error']", "usefixtures = ['audit']"],
        code=[('"Black", 1', '"Black", int(__import__("os").environ.get("ODDS", 1))')],
        **{"ledger": "", "tests/conftest.py": START + nearer, "tests/__init__.py": ""},
    )
    expected = [name == "passes" for name in bodies]
    ran = real_gate()
    assert [status == "passed" for status in ran.statuses] == expected, ran.output
    assert f"a hook or the test's check fails: assert 1 != 1 (at {MODULE}:" in ran.output
    assert passes_under_pytest(*range(len(bodies))) == expected


def test_what_pytest_gives_a_step_is_there_under_the_gate(project, real_gate, tmp_path):
    checks = [
        "import helper; from conftest import LIMIT",
        "assert helper.LIMIT == LIMIT",
        "assert (request.path.parent / 'data.txt').read_text() == 'kept'",
        "assert request.node.path.name == 'test_rules.py'",
        "assert chips == 5",
        "(request.config.invocation_params.dir / 'kept').touch()",
        "(request.config.rootpath / 'lost').touch()",
    ]
    others = {
        "lib/helper.py": "LIMIT = 500",
        "lib/fixtures.py": START + "@pytest.fixture\ndef chips(): return 5",
        "tests/data.txt": "kept",
        "tests/test_unit.py": "raise SystemExit('a unit test was imported')",
    }
    module = "from fixtures import chips\n" + step(
        "all is here", "; ".join(checks), "request, chips"
    )
    module += BINDS_ALL + "def test_beside(): assert 0"
    project(
        "Then all is here",
        conftest="LIMIT = 500",
        module=module,
        ini=["pythonpath = ['lib']", "addopts = '-W error'"],
        code=[],
        **others,
    )
    ran = real_gate()
    assert ran.code == 0, ran.output
    assert ((tmp_path / "kept").exists(), (tmp_path / "lost").exists()) == (True, False)
    assert ran.result["judged"]["test_modules"] == [MODULE]
    assert (MODULE in ran.output, MODULE in ran.page) == (True, True)


def test_each_case_needs_one_test_that_really_passes(project, real_gate, tmp_path):
    module = bound(0) + bound(1, marks="@pytest.mark.skip") + bound(2, marks="@pytest.mark.xfail")
    module += bound(3) + bound(4) + bound(4).replace("test_4", "test_again")
    drops = "def pytest_collection_modifyitems(items):\n"
    drops += "    items[:] = [item for item in items if item.name != 'test_3']"
    project(*["Then 1 is red"] * 6, conftest=drops, module=module, **{"features/b.feature": GOOD})
    ran = real_gate()
    assert [status == "passed" for status in ran.statuses] == [True, *[False] * 6]
    causes = [
        "pytest skips it, and every scenario must run",
        "its test is marked xfail",
        "features/a.feature:12: ",
        f'"4" is bound 2 times, in {MODULE}; bind it once',
        '"5" is bound by no test module; a project with a suite must bind every feature',
        'features/b.feature:3: "Black pays" is bound by no test module',
    ]
    assert [cause for cause in causes if cause not in "\n".join(ran.problems)] == [], ran.output
    assert ran.result["scenarios"][4]["reason"] == causes[3]


@pytest.mark.parametrize(
    "options", ["-x -k test_0 -m slow --lf --deselect tests", "-n 2 --sw --collect-only"]
)
def test_options_that_choose_stop_or_spread_tests_are_off(project, real_gate, untraced, options):
    needs("xdist")
    project("Then 1 is black", "Then 2 is red", "Then 1 is red", ini=[f"addopts = '{options}'"])
    assert real_gate().statuses == ["failed", "failed", "passed"]


@pytest.mark.parametrize("more", ["", "@scenario('../features/b.feature', 'S')\ndef test_b(): 0"])
def test_a_broken_feature_stops_no_other(project, real_gate, more):
    broken = {"features/b.feature": "Feature: F\nScenario: S\nGiven a wheel\n| a |\n| b | c |"}
    project("Then 1 is red", module=f"{more}\n{BINDS_ALL}", **broken)
    ran = real_gate()
    assert (ran.code, ran.statuses) == (2, ["passed"])
    assert [problem.split(": ")[0] for problem in ran.problems] == ["features/b.feature:5"]


def test_extra_steps_are_loaded_once_whether_or_not_pytest_loads_them(project, real_gate):
    others = {
        "ours.py": START + step("it is ours", "assert 1"),
        "more.py": START + step("there is more", "assert game.library.Wheel", "game"),
    }
    extra = 'extra-steps = ["ours.py", "more.py"]'
    bodies = "Then it is ours", "Then there is more"
    project(*bodies, conftest="pytest_plugins += ['ours']", gate=[extra], **others)
    ran = real_gate()
    assert ran.code == 0, ran.output
    assert "the project's pytest does not load more.py, so the gate did" in ran.output
    assert "does not load ours.py" not in ran.output


def test_the_list_of_steps_has_those_of_the_test_module(project, real_gate, capsys):
    project("Then it is near", module=step("it is near", "assert 1") + BINDS_ALL)
    assert main(["--steps"]) == 0
    assert f"Then it is near\n    {MODULE}:3\n" in capsys.readouterr().out


def test_a_suite_for_other_features_plays_no_part(project, real_gate):
    module = "scenarios(os.path.join('..', 'shop'))"
    others = {"shop/a.feature": GOOD, "tests/conftest.py": "def pytest_runtest_call(): assert 0"}
    project("Then 1 is red", module=module, **others)
    ran = real_gate()
    assert (ran.code, ran.result["judged"]["test_modules"]) == (0, [])


@pytest.mark.parametrize(
    ("files", "problem"),
    [
        ({"conftest.py": ""}, "features/a.feature:4: this is a built-in step, and the project's"),
        ({"tests/conftest.py": "\nimport nothing"}, "tests/conftest.py:2: on import, "),
        ({MODULE: START + BINDS_ALL + "1 / 0"}, f"{MODULE}:4: on import, "),
        (
            {"pytest.ini": "[pytest]\naddopts = --odd"},
            "pytest stops: unrecognized arguments: --odd",
        ),
    ],
)
def test_a_suite_that_pytest_cannot_start_is_refused(project, real_gate, files, problem):
    project("Then 1 is red", **files)
    ran = real_gate()
    assert (ran.code, problem in ran.problems[0]) == (2, True), ran.output


def test_pending_is_judged_from_the_approval_and_not_from_the_suites_mark(
    project, real_gate, untraced
):
    files = {"features/requirements.toml": TWO, "features/b.feature": rule("tip", "7 is black")}
    project("Then 1 is red", **files)
    assert real_gate("--approve", "--pending", "tip").code == 0
    assert real_gate("--strict", "--allow-pending").having("pending") == {"tip"}
    assert real_gate("--strict").code == 1
