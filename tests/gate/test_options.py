"""Each option has its effect on the real worker. What it does in detail is tested elsewhere."""

import re

import pytest

from roulette_gate import options
from roulette_gate.cli import main

from .support import GOOD, NO_BET, ROWS, STAKE_KEPT, TWO, edited, features, write

pytestmark = pytest.mark.usefixtures("untraced")

FILES = {
    "requirements.toml": f'{TWO}chapter = "bet"\n',
    "b.feature": "@smoke " + GOOD.replace("req:pay", "req:tip"),
}
HANGS = "import time\ndef pytest_bdd_before_step_call(): time.sleep(600)"
RUNS = {
    # The rest of the command line; the exit code; how each scenario ends.
    "features/a.feature:9": ([], 0, "not selected, passed, not selected"),
    "--tags": (["@smoke"], 0, "not selected, not selected, passed"),
    "--features": (["other"], 1, "failed"),
    "--against": (["unpaid"], 1, "failed, failed, failed"),
    "--chapter": (["wheel", "--against", "no_bet"], 1, "undecided, undecided, not applicable"),
    "--extra-steps": (["hangs.py", "--extra-steps", "raises.py"], 2, ""),
    "--in-place": (["--against", "unpaid"], 1, "failed, failed, failed"),
    "--min-coverage": (["99"], 1, "passed, passed, passed"),
    "--timeout": (["5", "--extra-steps", "hangs.py"], 1, "failed, not run, not run"),
    "--strict": ([], 1, "passed, passed, passed"),
    "--pending": (["pay", "--features", "other", "--approve"], 0, "pending"),
    "--allow-pending": (
        ["--strict", "--features", "other", "--pending", "pay", "--approve"],
        0,
        "pending",
    ),
    "--approve": (["Ann", "--strict"], 0, "passed, passed, passed"),
}
HAVE_OTHER_TESTS = {"--cucumber-json", "--out", "--steps", "--version"}


@pytest.mark.parametrize("option", RUNS)
def test_an_option_has_its_effect(real_gate, tmp_path, option):
    features(tmp_path / "features", ROWS, **FILES)
    write(tmp_path, {"pyproject.toml": '[tool.roulette-gate]\nagainst = "built-in"'})
    features(tmp_path / "other", GOOD.replace("10", "11"))
    edited(tmp_path / "unpaid", STAKE_KEPT)
    edited(tmp_path / "no_bet", NO_BET)
    write(tmp_path, {"hangs.py": HANGS, "raises.py": "1 / 0"})
    rest, code, statuses = RUNS[option]
    ran = real_gate(option, *rest)
    assert (ran.code, ", ".join(ran.statuses)) == (code, statuses), ran.output


def test_no_option_goes_without_a_run(capsys):
    with pytest.raises(SystemExit):
        options.parse(["--help"])
    flags = re.findall(r"(?m)^  (--[\w-]+)", capsys.readouterr().out)
    assert set(flags) - RUNS.keys() == HAVE_OTHER_TESTS


def test_a_listing_runs_no_scenario(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(features(tmp_path / "features", GOOD.replace("10", "11")).parent)
    assert main(["--steps"]) == 0
    assert "Given an American wheel" in capsys.readouterr().out
    assert not (tmp_path / "reports").exists()
