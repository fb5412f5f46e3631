"""The gate's own features and library never stand in for a team's silently."""

import os
import shutil

import pytest

from roulette_gate import options
from roulette_gate.cli import main
from roulette_gate.model.problems import Unusable
from roulette_gate.surroundings import search

from .support import BOOK, GOOD, REGISTER, ROOT, features, replaced, write

UNTAGGED = GOOD.replace("@req:pay\n", "")
EVERYDAY = "Feature: F\nScenario: S\nGiven a wheel\nWhen I bet 1 on Red\nThen I am 1 ahead"
ANOTHER_TOOLS = "@smoke\nFeature: Shop\nScenario: S\nGiven a basket\nThen the customer pays 10"


def test_the_features_that_are_here_are_judged_and_named(gate, tmp_path):
    features(tmp_path / "features", GOOD.replace("10", "11"))
    ran = gate()
    assert (ran.code, ran.unmet) == (1, {"pay"})
    assert "against the folder features" in ran.output


@pytest.mark.parametrize(
    ("remove", "run_in", "code"),
    [
        ("requirements.toml", "", 2),
        ("a.feature", "", 2),
        ("", "features", 1),
        ("", "features/more", 1),
    ],
)
def test_a_folder_meant_for_the_gate_is_never_passed_over(
    gate, tmp_path, monkeypatch, remove, run_in, code
):
    folder = features(tmp_path / "features", GOOD.replace("10", "11"), **{"more/notes": ""})
    (folder / (remove or "more/notes")).unlink()
    monkeypatch.chdir(tmp_path / run_in)
    ran = gate()
    assert (ran.code, "own features" in ran.output) == (code, False)


@pytest.mark.parametrize(
    ("files", "found"),
    [
        ({"features/approved.json": ""}, "features"),
        ({"features/deep/a.feature": GOOD.encode("utf-16")}, "features"),
        ({"requirements.toml": REGISTER}, "."),
        ({}, "None"),
        ({"features/a.feature": ANOTHER_TOOLS, "requirements.toml": "[pip]"}, "None"),
        ({"env/pyvenv.cfg": "", "env/a.feature": GOOD, ".old/a.feature": GOOD}, "None"),
        ({"roulette_gate/a.py": "", "tests/formats/a.feature": GOOD}, "None"),
    ],
)
def test_only_what_is_meant_for_the_gate_is_taken(tmp_path, monkeypatch, files, found):
    monkeypatch.chdir(write(tmp_path, files))
    assert str(options.parse([]).features) == found


@pytest.mark.parametrize(
    ("files", "run_in", "folder"),
    [
        ({"tests/features/a.feature": GOOD}, "", "tests/features"),
        ({"spec/requirements.toml": REGISTER, "spec/deep/a.feature": GOOD}, "", "spec"),
        ({"features/a.feature": UNTAGGED}, "", "features"),
        ({"features/a.feature": EVERYDAY.replace("\n", "\r\n")}, "", "features"),
        ({"a.feature": UNTAGGED}, "", "."),
        ({".git/HEAD": "", "src/a.py": "", "features/a.feature": GOOD}, "src", "../features"),
    ],
)
def test_signs_of_a_teams_features_are_refused(tmp_path, monkeypatch, files, run_in, folder):
    monkeypatch.chdir(write(tmp_path, files) / run_in)
    with pytest.raises(Unusable) as refusal:
        options.parse(["--strict"])
    assert f"as in --features {folder}. " in refusal.value.problem.cause


def test_a_teams_steps_need_a_teams_features(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(write(tmp_path, {"own.py": ""}))
    assert main(["--extra-steps", "own.py"]) == 2
    assert "name their folder with --features" in capsys.readouterr().out


def test_a_copy_of_the_gates_own_features_counts_once_it_differs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    copy = shutil.copytree(ROOT / "features", tmp_path / "clone/features")
    assert options.parse([]).features is None
    (copy / "04-splits.feature").unlink()
    with pytest.raises(Unusable):
        options.parse([])


def test_the_search_is_bounded_and_opens_no_pipe(tmp_path, monkeypatch):
    write(tmp_path, {f"{n}/{m}": "" for n in range(10) for m in range(10)})
    (tmp_path / "loop").symlink_to(tmp_path)
    os.mkfifo(tmp_path / "a.feature")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(search, "MOST_ENTRIES", 30)
    assert len(list(search.files_under(tmp_path, 99))) == 19
    assert options.parse([]).features is None


@pytest.mark.parametrize("run_in", ["", "features"])
def test_a_changed_copy_of_the_library_is_refused(gate, tmp_path, monkeypatch, run_in):
    features(tmp_path / "features")
    builder = shutil.copytree(ROOT / "roulette", tmp_path / "roulette") / "bin_builder.py"
    builder.write_bytes(builder.read_bytes().replace(b"\n", b"\r\n"))
    monkeypatch.chdir(tmp_path / run_in)
    assert gate().result["verdict"] == "Accepted: every requirement is met."
    builder.write_text(replaced(builder.read_text(), ("17, [n, n + 1]", "16, [n, n + 1]")))
    ran = gate()
    assert ran.code == 2
    assert "this copy of the library differs, in bin_builder.py" in ran.output
    assert gate("--against", builder.parent).code == 0


def test_the_verdict_names_a_teams_code_that_was_not_judged(gate, tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')\n{BOOK}"
    write(tmp_path, {"src/casino.py": code, "tests/test_it.py": BOOK, "src/other.py": ""})
    features(tmp_path / "features")
    ran = gate()
    assert (ran.code, ran.result["judged"]["code_not_judged"]) == (0, ["src/casino.py"])
    assert "The code in src/casino.py was not judged" in ran.result["verdict"]
    assert not (tmp_path / "ran").exists()
    assert "not judged" not in gate("--against", "src").output
