"""A team's plain pytest judges what the gate would."""

import subprocess
import sys

import pytest

from tests.dev_extra import needs
from tests.gate.support import (
    edited,
    features,
    plain_pytest,
    scenarios,
    settings,
    team_files,
    write,
)

PLUGIN = "roulette_gate.steps.plugin"
STEPS = """
import roulette
from pytest_bdd import then
@then("it is ours")
def _(game): assert roulette.REDS and game.library.REDS is roulette.REDS
"""

OVERRIDE = "\nimport pytest, roulette\n@pytest.fixture\ndef library(): return roulette"


@pytest.mark.parametrize(
    ("against", "conftest", "output"),
    [
        (
            "src",
            f"pytest_plugins = ['{PLUGIN}', 'own']",
            [
                "judges src",
                "pays 2:1",
                "_ features/a.feature:5: Then Red pays 1:1 _",
                "1 failed, 1 passed",
            ],
        ),
        ("src", f"pytest_plugins = ['own', '{PLUGIN}']", ["put the plugin first"]),
        ("", f"pytest_plugins = ['{PLUGIN}']", ["Python code in src/roulette.py, and none"]),
        ("", f"pytest_plugins = ['{PLUGIN}']{OVERRIDE}", ["test_ PASSED"]),
        ("built-in", f"pytest_plugins = ['{PLUGIN}']", ["the built-in library", "test_ PASSED"]),
    ],
    ids=["named", "steps first", "unnamed", "overridden", "built-in"],
)
def test_plain_pytest_judges_what_the_gate_would(tmp_path, against, conftest, output):
    edited(tmp_path / "src", ('"Red", 1', '"Red", 2'))
    features(tmp_path / "features", scenarios("Then Red pays 1:1", "Then it is ours"))
    test = "from pytest_bdd import scenarios\nscenarios('features')"
    write(tmp_path, {"conftest.py": conftest, "own.py": STEPS, "test_it.py": test})
    settings(tmp_path, against and f'against = "{against}"')
    printed = plain_pytest("-vv", cwd=tmp_path)
    assert [text for text in output if text not in printed] == [], printed


def test_a_refusals_cause_shows_under_xdist(untraced, tmp_path):
    needs("xdist")
    write(tmp_path, team_files())
    command = [sys.executable, "-m", "pytest", "-n", "1"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (run.returncode != 0, "src: nothing is there; " in run.stdout) == (True, True)
