"""Reports are fit to publish."""

import os

import pytest

from roulette_gate.against.project_copy import ProjectCopy
from roulette_gate.paths import shown
from roulette_gate.running.redaction import Redactor

from .support import contents, edited, features, scenarios, write


def test_no_report_holds_an_absolute_path_or_the_environment(
    real_gate, untraced, tmp_path, monkeypatch
):
    monkeypatch.setenv("A_TOKEN", "hush")
    edited(tmp_path / "mine", ("return self.amountBet + ", "open(__file__ + '.txt'); return "))
    steps = "import os\nfrom pytest_bdd import then\n@then('it is set')\n"
    steps += "def _(): assert 'X' in os.environ"
    text = scenarios("Then it is set", "Then a Red bet of 1 wins 2")
    monkeypatch.chdir(features(tmp_path / "team", text, **{"own.py": steps}))
    ran = real_gate("--features", os.getcwd(), "--against", "../mine", "--extra-steps", "own.py")
    assert "assert 'X' in environ... (the environment is left out) (at own.py:4)" in ran.output
    assert "'../mine/roulette.py.txt'" in ran.output
    reports = b"".join(contents(ran.out).values()).decode(errors="replace")
    assert [text for text in (str(tmp_path), "/copy/", "hush") if text in reports] == []


@pytest.mark.parametrize(
    ("message", "published"),
    [
        ("1 in {'NEW': 'x', 'A_TOKEN': 'y'}", "1 in ... (the environment is left out)"),
        ("1 in [('A_TOKEN', 'y')]", "1 in ... (the environment is left out)"),
        ("'a long secret' == 'b'", "'$A_TOKEN' == 'b'"),
        ("{'stake': 1} at /api/bets, 8/11", "{'stake': 1} at /api/bets, 8/11"),
    ],
)
def test_a_copy_of_the_environment_is_left_out_too(tmp_path, monkeypatch, message, published):
    monkeypatch.setenv("A_TOKEN", "a long secret")
    assert Redactor(ProjectCopy(tmp_path, tmp_path / "copy")).text(message) == published


def test_a_path_never_spells_out_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "ann"))
    monkeypatch.chdir(write(tmp_path, {"ann/a/x": "", "work/x": ""}) / "work")
    assert shown(tmp_path / "ann/mine.py") == "~/mine.py"
    monkeypatch.chdir(tmp_path / "ann/a")
    assert shown(tmp_path / "ann/mine.py") == "../mine.py"
