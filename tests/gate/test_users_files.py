"""A run changes none of the user's files, and its reports are fit to publish."""

import os
import shutil

import pytest

from roulette_gate.against import mirror
from roulette_gate.paths import shown
from roulette_gate.running.redaction import Redactor

from .support import BOOK, NO_BET, contents, edited, features, replaced, scenarios, write

MEDDLES = """
import os, pathlib, shutil, sqlite3
HERE = pathlib.Path(__file__).parent
def meddle():
    for path in "results.csv", HERE / "results.csv", "../notes.txt", HERE.parent / "logs/a", "link":
        open(path, "w").close()
    sqlite3.connect(HERE / "spins.db").execute("create table if not exists spins (n)")
meddle()
shutil.rmtree("old")
os.rename(HERE / "reds.txt", HERE / "blacks.txt")
os.remove(__file__)
"""


def outside_the_reports(folder):
    return {name: data for name, data in contents(folder).items() if not name.startswith("out/")}


def test_a_solution_writes_renames_and_deletes_only_in_its_copy(real_gate, tmp_path):
    unnamed = MEDDLES + "from dataclasses import dataclass\nOutcome = 0\n" + NO_BET[0]
    unnamed = replaced(unnamed, ("return self.amountBet + ", "meddle(); return self.amountBet + "))
    kept = ["mine/results.csv", "mine/old/a", "mine/reds.txt", "notes.txt", "logs/a"]
    write(tmp_path, dict.fromkeys(kept, "kept"))
    write(tmp_path / "mine", {"wheel.py": replaced(BOOK, NO_BET), "simulate.py": unnamed})
    (tmp_path / "mine/link").symlink_to(tmp_path / "notes.txt")
    features(tmp_path / "features")
    before = contents(tmp_path)
    ran = real_gate("--against", "mine/wheel.py")
    assert (ran.code, outside_the_reports(tmp_path)) == (0, before)
    assert "Wheel() in mine/wheel.py:25" in ran.output
    assert 'filename="mine/simulate.py"' in (ran.out / "coverage.xml").read_text()


def test_a_solution_reads_and_imports_what_lies_outside_its_copy(gate, tmp_path):
    code = (
        "import pathlib, sys\nsys.path.append('../lib')\nimport helper\n"
        "for name in 'own.txt', '.data/hidden.txt', 'theirs.txt', '../theirs.txt':\n"
        "    assert pathlib.Path(name).read_text() == 'kept'\n"
    )
    write(tmp_path, dict.fromkeys(["theirs.txt", "mine/own.txt", "mine/.data/hidden.txt"], "kept"))
    write(tmp_path, {"mine/a.py": code + BOOK, "lib/helper.py": "open(__file__, 'w').close()"})
    features(tmp_path / "features")
    before = contents(tmp_path)
    assert (gate("--against", "mine/a.py").code, outside_the_reports(tmp_path)) == (0, before)


STEPS = """
from pathlib import Path
from pytest_bdd import then
from src import table
@then("it is booked")
def _(pytestconfig):
    table.book()
    (pytestconfig.rootpath / "audit.log").write_text("meant")
    Path(__file__).with_name("beside.log").write_text("meant")
"""


@pytest.mark.parametrize("against", ["src", "."])
def test_what_a_step_writes_stays_and_the_code_that_it_imports_is_the_copy(
    real_gate, untraced, tmp_path, against
):
    table = "def book():\n    open(__file__ + '.log', 'w').close()"
    edited(write(tmp_path, {"own.py": STEPS, "src/table.py": table}) / "src")
    features(tmp_path / "features", scenarios("Then it is booked"))
    meant = contents(tmp_path) | {"audit.log": b"meant", "beside.log": b"meant"}
    ran = real_gate("--against", against, "--extra-steps", "own.py")
    assert (ran.code, outside_the_reports(tmp_path)) == (0, meant)
    assert "src/table.py" not in [line["file"] for line in ran.result["coverage"]["unreached"]]


@pytest.mark.parametrize(("limit", "most"), [("MOST_ENTRIES", 2), ("MOST_BYTES", 10_000)])
def test_a_folder_that_is_too_large_to_copy_is_refused(gate, tmp_path, monkeypatch, limit, most):
    monkeypatch.setattr(mirror, limit, most)
    features(tmp_path / "features")
    uncounted = dict.fromkeys([".git/a", "env/pyvenv.cfg", "node_modules/a"], "x" * 10_000)
    mine = write(edited(tmp_path / "mine").parent, uncounted)
    assert gate("--against", mine).code == 0
    write(mine, {"big.csv": "x" * 10_000})
    [problem] = gate("--against", mine).problems
    assert problem.startswith("mine: the code runs in a copy of this folder, which holds over ")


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
    assert "'../mine/roulette.py.txt' (at ../mine/roulette.py:85)" in ran.output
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
    assert Redactor(mirror.Mirror(tmp_path, "/")).text(message) == published


def test_a_path_never_spells_out_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "ann"))
    monkeypatch.chdir(write(tmp_path, {"ann/a/x": "", "work/x": ""}) / "work")
    assert shown(tmp_path / "ann/mine.py") == "~/mine.py"
    monkeypatch.chdir(tmp_path / "ann/a")
    assert shown(tmp_path / "ann/mine.py") == "../mine.py"


def test_only_a_pragma_takes_lines_out_of_the_figure_and_it_says_so(
    real_gate, untraced, tmp_path, monkeypatch
):
    write(tmp_path, {"forced.ini": "[report]\nexclude_also = def "})
    monkeypatch.setenv("COVERAGE_FORCE_CONFIG", str(tmp_path / "forced.ini"))
    edited(
        tmp_path / "mine", ("def get(self, number):", "def get(self, number):  # pragma: no cover")
    )
    features(tmp_path / "features")
    ran = real_gate("--against", "mine")
    assert ran.result["coverage"]["excluded"] == 2
    assert "; 2 lines were excluded by # pragma: no cover" in ran.output


def test_a_module_that_is_a_link_is_measured_under_its_own_name(real_gate, untraced, tmp_path):
    features(tmp_path / "features")
    elsewhere = shutil.move(edited(tmp_path / "src"), tmp_path / "elsewhere.py")
    (tmp_path / "src/roulette.py").symlink_to(elsewhere)
    ran = real_gate("--against", "src", "--min-coverage", "80")
    assert (ran.code, ran.result["coverage"]["unreached"][0]["file"]) == (0, "src/roulette.py")
