"""[tool.roulette-gate]."""

import pytest

from roulette_gate import options
from roulette_gate.cli import main
from roulette_gate.model.problems import Unusable

from .support import (
    STAKE_KEPT,
    edited,
    features,
    plain_pytest,
    settings,
    write,
)

ALL = (
    'features = "spec"',
    'against = "src"',
    'extra-steps = ["a.py", "b.py"]',
    "min-coverage = 90",
    "timeout = 2.5",
    "in-place = true",
    'out = "build/gate"',
)


def test_paths_are_from_the_file_and_the_command_line_wins(tmp_path, monkeypatch):
    write(settings(tmp_path, *ALL), {"deep/pyproject.toml": "[project]\nname = 'roulette'"})
    monkeypatch.chdir(tmp_path / "deep")
    chosen = options.parse([])
    paths = [chosen.features, chosen.against, *chosen.extra_steps, chosen.out]
    assert paths == [tmp_path / name for name in ("spec", "src", "a.py", "b.py", "build/gate")]
    assert (chosen.min_coverage, chosen.timeout, chosen.in_place) == (90, 2.5, True)
    chosen = options.parse(["--against=built-in", "--extra-steps=c.py", "--min-coverage=0"])
    assert (chosen.against, len(chosen.extra_steps), chosen.min_coverage) == (None, 1, 0)
    assert options.parse(["--tags", "@smoke"]).min_coverage is None


@pytest.mark.parametrize("git", [".git/HEAD", ".git"], ids=["repository", "worktree"])
def test_the_search_ends_at_the_root_of_the_repository(tmp_path, monkeypatch, git):
    monkeypatch.chdir(write(settings(tmp_path, *ALL), {f"team/{git}": ""}) / "team")
    assert options.parse([]).settings is None


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("extra_steps = []", ':2: there is no setting "extra_steps"; the nearest is "extra-steps"'),
        ('extra-steps = "a.py"', ":2: extra-steps has the wrong type; write extra-steps = ["),
        ("extra-steps = [1]", ":2: extra-steps has the wrong type"),
        ('in-place = "false"', ":2: in-place has the wrong type; write in-place = true"),
        ("timeout = true", ":2: timeout has the wrong type"),
        ('min-coverage = "90"', ":2: min-coverage has the wrong type"),
        ("min-coverage = 101", ':2: min-coverage: "101" is not a number from 0 to 100'),
        ('against = ""', ":2: against: the path is empty"),
        ("against = \u201csrc\u201d", ": this is not valid TOML: Invalid value (at line 2"),
        ("<<<<<<< HEAD", ":2: a merge has left a conflict here"),
    ],
)
def test_a_wrong_setting_is_refused_at_its_line(tmp_path, monkeypatch, line, problem):
    monkeypatch.chdir(settings(tmp_path, line))
    with pytest.raises(Unusable) as refusal:
        options.parse([])
    assert str(refusal.value.problem).startswith(f"pyproject.toml{problem}")


def test_a_mistyped_table_is_refused(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"pyproject.toml": "[tool.roulette_gate]"}))
    with pytest.raises(Unusable, match="named exactly"):
        options.parse([])


def test_the_run_names_its_settings_and_a_wrong_one_ends_an_earlier_green(
    gate, tmp_path, monkeypatch
):
    features(tmp_path / "features")
    saved = '[tool.roulette-gate]\r\nout = "out"\r\n'.encode("utf-8-sig")
    monkeypatch.chdir(write(tmp_path, {"pyproject.toml": saved, "docs/a": ""}) / "docs")
    ran = gate()
    assert "the folder ../features, with the settings in ../pyproject.toml" in ran.output
    settings(tmp_path, 'out = "out"', "timeuot = 1")
    assert main([]) == 2
    assert "timeuot" in (tmp_path / "out/result.json").read_text()


@pytest.fixture
def two_projects(tmp_path, monkeypatch):
    """The settings at the top are for a, whose code is right. b has its own, and wrong code."""
    for name, edits in ("a", []), ("b", [STAKE_KEPT]):
        edited(tmp_path / name / "src", *edits)
        features(tmp_path / name / "features")
    settings(tmp_path / "b", 'against = "src"')
    monkeypatch.chdir(settings(tmp_path, 'against = "a/src"', "[tool.pytest.ini_options]"))
    return tmp_path


@pytest.mark.parametrize("folder", ["b/features", "."])
def test_features_under_other_settings_are_refused(two_projects, folder):
    assert options.parse(["--features", "a/features"]).against == two_projects / "a/src"
    with pytest.raises(Unusable) as refusal:
        options.parse(["--features", folder])
    assert str(refusal.value.problem) == (
        "b/features: these features lie under the settings in b/pyproject.toml, "
        "and this run has those in pyproject.toml; run it from b"
    )
    (two_projects / "pyproject.toml").unlink()
    with pytest.raises(Unusable, match="this run has none; run it from b"):
        options.parse(["--features", folder, "--against", "a/src"])


def test_settings_may_name_the_features_of_another_project(two_projects, monkeypatch):
    settings(two_projects / "b", 'against = "src"', 'features = "../a/features"')
    monkeypatch.chdir("b")
    assert options.parse([]).against == two_projects / "b/src"


def test_plain_pytest_refuses_features_under_other_settings(two_projects, untraced):
    test = "from pytest_bdd import scenarios\nscenarios('features')"
    write(
        two_projects / "b",
        {"conftest.py": "pytest_plugins = ['roulette_gate.steps.plugin']", "test_b.py": test},
    )
    assert "run it from b" in plain_pytest("b", cwd=two_projects)
