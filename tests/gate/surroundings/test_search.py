"""The gate's own features and library never stand in for a team's silently."""

import os
import shutil
from contextlib import nullcontext
from pathlib import Path

import pytest

from roulette_gate import options
from roulette_gate.cli import main
from roulette_gate.model.problems import Unusable
from roulette_gate.surroundings import search
from tests.gate.support import BOOK, GOOD, REGISTER, ROOT, features, replaced, settings, write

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
        ({}, None),
        ({"features/a.feature": ANOTHER_TOOLS, "requirements.toml": "[pip]"}, None),
        ({"env/pyvenv.cfg": "", "env/a.feature": GOOD, ".old/a.feature": GOOD}, None),
        ({"roulette_gate/a.py": "", "tests/formats/a.feature": GOOD}, None),
    ],
)
def test_only_what_is_meant_for_the_gate_is_taken(tmp_path, monkeypatch, files, found):
    monkeypatch.chdir(write(tmp_path, files))
    assert options.parse([]).features == (found and tmp_path / found)


@pytest.mark.parametrize(
    ("files", "run_in", "folder"),
    [
        ({"tests/features/a.feature": GOOD}, "", "tests/features"),
        ({"spec/requirements.toml": REGISTER, "spec/deep/a.feature": GOOD}, "", "spec"),
        ({"spec/a.feature": EVERYDAY.replace("\n", "\r\n")}, "", "spec"),
        ({"a.feature": UNTAGGED}, "", "."),
        ({".git/HEAD": "", "src/a.py": "", "features/a.feature": GOOD}, "src", "../features"),
        ({".git": "gitdir: a", "src/a.py": "", "features/a.feature": GOOD}, "src", "../features"),
    ],
)
def test_signs_of_a_teams_features_are_refused(tmp_path, monkeypatch, files, run_in, folder):
    monkeypatch.chdir(write(tmp_path, files) / run_in)
    with pytest.raises(Unusable) as refusal:
        options.parse(["--strict"])
    assert f"as in --features {folder}. " in refusal.value.problem.cause


def test_features_that_lack_only_their_register_are_told_that(gate, tmp_path):
    [problem] = gate("--features", write(tmp_path, {"features/a.feature": UNTAGGED})).problems
    assert "requirements.toml: the register of requirements is missing" in problem
    assert gate().problems == [f"features/{problem}"]


def test_a_teams_steps_need_a_teams_features(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(write(tmp_path, {"own.py": ""}))
    assert main(["--extra-steps", "own.py"]) == 2
    assert "name their folder with --features" in capsys.readouterr().out


@pytest.mark.parametrize(
    "edit",
    [Path.unlink, lambda file: file.write_text(file.read_text().replace("17", "16"))],
    ids=["removed", "edited"],
)
def test_a_copy_of_the_gates_own_features_counts_once_it_differs(tmp_path, monkeypatch, edit):
    monkeypatch.chdir(tmp_path)
    copy = shutil.copytree(ROOT / "features", tmp_path / "clone/features")
    assert options.parse([]).features is None
    edit(copy / "04-splits.feature")
    with pytest.raises(Unusable, match="--features clone/features"):
        options.parse([])


def test_the_search_is_bounded_and_opens_no_pipe(tmp_path, monkeypatch):
    write(tmp_path, {f"{n}/{m}": "" for n in range(10) for m in range(10)})
    (tmp_path / "loop").symlink_to(tmp_path)
    os.mkfifo(tmp_path / "a.feature")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(search, "MOST_ENTRIES", 30)
    assert len(search.entries_under(tmp_path)) == 30
    assert options.parse([]).features is None
    with pytest.raises(Unusable, match="too large to search"):
        options.parse(["--features", "0"])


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
    write(tmp_path, {"pyproject.toml": '[tool.roulette-gate]\nagainst = "built-in"'})
    assert gate().code == 0
    (tmp_path / "roulette_gate").mkdir()  # so this is a clone, and not the installed one
    assert [gate().code, gate("--against", "built-in").code] == [2, 0]


@pytest.mark.parametrize("new", ["steps/house/new_steps.py", "roulette_bdd/game.py"])
def test_a_clone_whose_steps_are_not_the_installed_ones_is_refused(tmp_path, monkeypatch, new):
    for part in "steps", "roulette_bdd":
        shutil.copytree(ROOT / part, tmp_path / part)
    features(write(tmp_path, {"roulette_gate/a.py": ""}) / "features")
    monkeypatch.chdir(settings(tmp_path, 'against = "built-in"'))
    assert options.parse([]).against is None
    write(tmp_path, {new: "A = 1"})
    for arguments in [], ["--against", "mine.py"], ["--steps"]:
        with pytest.raises(
            Unusable, match=f'differs, in {new.partition("/")[2]}, .* "pip install -e'
        ):
            options.parse(arguments)


@pytest.mark.parametrize("file", ["roulette.py", "src/a/b/c/d/casino.py", "lib/next_steps.py"])
def test_a_teams_code_that_is_not_named_is_refused_and_not_run(gate, tmp_path, file):
    features(tmp_path / "features")
    assert gate().code == 0
    write(tmp_path, {file: f"open({str(tmp_path / 'ran')!r}, 'w')\nclass Spinner: ..."})
    [problem] = gate().problems
    assert f"as in --against {file}, or say --against built-in" in problem
    assert "Judged        the built-in library, " in gate("--against", "built-in").output
    assert not (tmp_path / "ran").exists()


def test_tests_and_steps_need_no_naming(tmp_path, monkeypatch):
    names = "tests/a.py", "test_a.py", "steps/a.py", "glue.py", ".old/a.py"
    write(tmp_path, dict.fromkeys(names, BOOK) | {"more.py": f"import pytest_bdd\n{BOOK}"})
    write(tmp_path, {"features/__init__.py": "\n"})
    monkeypatch.chdir(features(tmp_path / "features").parent)
    assert options.parse(["--extra-steps", "glue.py"]).against is None
    with pytest.raises(Unusable, match=r"Python code in glue\.py, and"):
        options.parse([])


def test_built_in_features_can_be_named_beside_a_teams(tmp_path, monkeypatch):
    monkeypatch.chdir(features(tmp_path / "features").parent)
    assert options.parse(["--features", "built-in"]).features is None
    assert options.parse(["--features", "./built-in"]).features.name == "built-in"


@pytest.mark.parametrize(
    ("files", "steps", "is_refused"),
    [
        ({"paint.py": "class ColorWheel: ..."}, [], False),
        ({"paint.py": "class ColorWheel: ..."}, ["--extra-steps", "own.py"], True),
        ({"mine.py": "class Wheel: ..."}, [], True),
        ({"roulette.py": "WHEEL = []"}, [], True),
    ],
)
def test_without_features_or_steps_only_a_solution_needs_naming(
    tmp_path, monkeypatch, files, steps, is_refused
):
    monkeypatch.chdir(write(tmp_path, files))
    with pytest.raises(Unusable, match="none is named") if is_refused else nullcontext():
        assert options.parse(["--features", "built-in", *steps]).against is None


@pytest.mark.parametrize("git", [".git/HEAD", ".git"], ids=["repository", "worktree"])
def test_code_is_sought_in_the_whole_repository(tmp_path, monkeypatch, git):
    features(write(tmp_path, {git: "", "src/a.py": "A = 1"}) / "spec/features")
    monkeypatch.chdir(tmp_path / "spec")
    with pytest.raises(Unusable, match=r"--against \.\./src/a\.py"):
        options.parse([])


@pytest.mark.parametrize("folder", ["features", "spec"])
def test_from_a_subfolder_the_register_above_is_found(tmp_path, monkeypatch, folder):
    monkeypatch.chdir(features(tmp_path / folder, **{"more/b.feature": GOOD}) / "more")
    assert options.parse([]).features == tmp_path / folder


def test_in_a_clone_only_the_library_is_the_gates_own(tmp_path, monkeypatch):
    features(tmp_path / "features")
    files = ["clone/roulette_gate/a.py", "clone/roulette/a.py", "clone/mine/a.py"]
    monkeypatch.chdir(write(tmp_path, dict.fromkeys(files, "A = 1")))
    with pytest.raises(Unusable, match=r"Python code in clone/mine/a\.py, and none"):
        options.parse([])
