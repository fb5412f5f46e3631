"""The code finds in its copy what it finds under pytest, and changes none of the user's files."""

import os
import signal
import sys
import tempfile
from pathlib import Path

import pytest

from roulette_gate import interrupts
from roulette_gate.against import project_copy
from roulette_gate.against.copy_finder import CopyFinder, under
from roulette_gate.against.project_copy import copy_projects, project_of, projects_of
from roulette_gate.model.problems import Unusable
from roulette_gate.running.scratch import scratch_folder
from tests.gate.support import (
    BOOK,
    NO_BET,
    ROOT,
    contents,
    features,
    plain_pytest,
    replaced,
    scenarios,
    settings,
    write,
)

MARKS = "pyproject.toml", "setup.py", "setup.cfg", "pytest.ini", "tox.ini"


@pytest.mark.parametrize(
    ("marks", "steps", "settings_file", "project"),
    [
        ([], [], None, "repo/lib/src"),
        ([], ["repo/lib/steps/a.py"], None, "repo/lib"),
        (["repo/.git/HEAD"], [], None, "repo"),
        (["repo/.git"], [], None, "repo"),
        (["repo/.git/HEAD", "repo/lib/pyproject.toml"], [], None, "repo"),
        (["repo/.git/HEAD", "repo/lib/.git"], [], None, "repo/lib"),
        (["repo/.git/HEAD", "repo/lib/.git"], ["repo/a.py"], None, "repo"),
        *[([f"repo/{mark}"], [], None, "repo") for mark in MARKS],
        (["repo/pyproject.toml", "repo/lib/setup.py"], [], None, "repo/lib"),
        ([".git/HEAD", "pyproject.toml"], [], None, "repo/lib/src"),
        ([".git/HEAD", "repo/setup.py"], [], None, "repo"),
        (["repo/.git/HEAD", "repo/lib/pyproject.toml"], ["repo/a.py"], None, "repo"),
        (["repo/pyproject.toml", "repo/lib/pyproject.toml"], [], "repo/pyproject.toml", "repo"),
        (["repo/.git/HEAD", "repo/lib/pyproject.toml"], ["far/a.py"], None, "repo"),
    ],
)
def test_which_folder_is_the_project(tmp_path, monkeypatch, marks, steps, settings_file, project):
    monkeypatch.setenv("HOME", str(tmp_path))
    write(tmp_path, dict.fromkeys(marks, ""))
    steps = [tmp_path / file for file in steps]
    found = project_of(tmp_path / "repo/lib/src", steps, settings_file and tmp_path / settings_file)
    assert found == tmp_path / project


@pytest.mark.parametrize(
    ("marks", "code", "projects"),
    [
        (["lib/.git", "team/.git"], "lib/src", ["lib", "team"]),
        (["team/.git"], "lib/src", ["lib/src", "team"]),
        (["lib/.git"], "lib/src", ["lib", "team/steps"]),
        (["team/.git"], None, ["team"]),
        ([], None, [""]),
    ],
)
def test_the_project_of_the_steps_is_copied_too(tmp_path, monkeypatch, marks, code, projects):
    monkeypatch.chdir(write(tmp_path, dict.fromkeys(marks, "")))
    found = projects_of(code and tmp_path / code, [tmp_path / "team/steps/a.py"], None)
    assert found == [tmp_path / project for project in projects]


@pytest.fixture
def copied(tmp_path):
    """Copy the folder p, and return the path of its copy."""

    def copy(code="p"):
        made = copy_projects([tmp_path / "p"], [tmp_path / code], tmp_path / "scratch/copy")
        return made.copy_of(tmp_path / "p")

    return copy


def test_everything_is_copied_but_what_tools_keep(copied, tmp_path):
    kept = [".env", ".data/a", "logs/a.log", "reports/mine.txt", "build/a", "my_cache/a"]
    left = [".git/HEAD", "sub/.git", "env/pyvenv.cfg", "c/conda-meta/a", "web/node_modules/a"]
    left += ["__pycache__/a.pyc", ".mypy_cache/a", ".uv/CACHEDIR.TAG", ".uv/wheels/a"]
    kept += ["data/CACHEDIR.TAG", "data/a"]
    project = write(tmp_path / "p", dict.fromkeys(kept + left, "x"))
    write(project, {".uv/CACHEDIR.TAG": "Signature: 8a477f597d28d172789f06886806bc55\n# uv"})
    (project / "empty").mkdir()
    (project / ".env").chmod(0o700)
    os.mkfifo(project / "pipe")
    copy = copied()
    assert sorted(contents(copy)) == sorted(kept)
    assert (copy / "empty").is_dir()
    assert (copy / ".env").stat().st_mode & 0o777 == 0o700


def test_code_that_is_named_is_copied_even_from_an_environment(copied, tmp_path):
    write(tmp_path / "p", dict.fromkeys(["env/pyvenv.cfg", "env/casino/a.py", "env/b.py"], ""))
    assert list(contents(copied("p/env/casino"))) == ["env/casino/a.py"]


def test_a_part_that_cannot_be_read_is_refused(copied, tmp_path, monkeypatch):
    def forbidden(path, _copy):
        raise PermissionError(13, "Permission denied", path)

    monkeypatch.setattr(project_copy.shutil, "copy2", forbidden)
    write(tmp_path, {"p/odds.txt": ""})
    with pytest.raises(Unusable, match="you may not read this part of it") as refusal:
        copied()
    assert refusal.value.problem.file == str(tmp_path / "p/odds.txt")


def test_the_copy_is_not_copied_if_it_lies_in_the_project(tmp_path):
    write(tmp_path, {"a": "", "scratch/job": ""})
    copy = copy_projects([tmp_path], [], tmp_path / "scratch/copy").copy_of(tmp_path)
    assert list(contents(copy)) == ["a"]


def test_a_link_stays_a_link_and_leads_to_no_file_of_the_users(copied, tmp_path):
    write(tmp_path, dict.fromkeys(["p/v2/odds", "beside/odds", "far/away/odds"], "kept"))
    links = {
        "near": "v2",
        "in_full": tmp_path / "p/v2",
        "out": "../beside",
        "file": "../far/away/odds",
        "round": ".",
        "loop": "loop",
        "broken": tmp_path / "beside/new",
        "null": os.devnull,
    }
    for name, target in links.items():
        (tmp_path / "p" / name).symlink_to(target)
    copy = copied()
    assert all((copy / name).is_symlink() for name in links)
    assert [os.readlink(copy / name) for name in ("near", "null")] == ["v2", os.devnull]
    assert (copy / "out/odds").read_text() == (copy / "round/in_full/odds").read_text() == "kept"
    assert (copy / "file").read_text() == "kept"
    for name in "near/odds", "in_full/odds", "out/odds", "broken":
        (copy / name).write_text("changed")
    assert (tmp_path / "p/v2/odds").read_text() == "kept"
    assert contents(tmp_path / "beside") == {"odds": b"kept"}


@pytest.mark.parametrize(
    ("limit", "most", "largest"), [("MOST_FILES", 5, "many"), ("MOST_BYTES", 50_000, "disk.iso")]
)
def test_past_a_limit_nothing_is_copied(copied, tmp_path, monkeypatch, limit, most, largest):
    monkeypatch.setattr(project_copy, limit, most)
    write(tmp_path / "p", {"a": "", "disk.iso": "x" * 50_001, "many/a": "", "many/b": ""})
    refusal = f'folder "p", .* the largest part is {largest}. .* of its own. .* add --in-place'
    with pytest.raises(Unusable, match=refusal):
        copied()
    assert not (tmp_path / "scratch").exists()
    (tmp_path / "p/disk.iso").unlink()
    assert sorted(contents(copied())) == ["a", "many/a", "many/b"]


def test_a_project_of_exactly_the_limit_is_copied(copied, tmp_path, monkeypatch):
    project = write(tmp_path / "p", {"a": "12345"})
    monkeypatch.setattr(project_copy, "MOST_BYTES", project.stat().st_size + 5)
    monkeypatch.setattr(project_copy, "MOST_FILES", 2)
    assert list(contents(copied())) == ["a"]


def test_the_gate_itself_never_runs_from_the_copy(tmp_path, monkeypatch):
    """A clone may be the project, and the gate knows its own files by their paths."""
    finder = CopyFinder(str(tmp_path))
    monkeypatch.setattr(sys, "meta_path", [finder, *sys.meta_path])
    for package in "roulette", "roulette_gate":
        write(Path(under(str(tmp_path), str(ROOT))), {f"{package}/__init__.py": ""})
    assert finder.find_spec("roulette", None).origin.startswith(str(tmp_path))
    assert finder.find_spec("roulette_gate", None) is None


def team(folder, code="", steps=None, **files):
    """Write a project whose src/game.py begins with ``code``, and whose step runs ``steps``."""
    write(folder, {"src/game.py": f"import os, pathlib, subprocess, sys\n{code}\n{BOOK}", **files})
    features(folder / "features")
    if steps is None:
        return settings(folder, 'against = "src"')
    features(folder / "features", scenarios("Then it holds"))
    head = "import pathlib\nfrom pytest_bdd import then\n@then('it holds')\ndef _(pytestconfig):\n"
    write(folder, {"own.py": f"{head}    {steps}"})
    return settings(folder, 'against = "src"', 'extra-steps = ["own.py"]')


def outside_the_reports(folder):
    return {name: data for name, data in contents(folder).items() if not name.startswith("out/")}


MEDDLES = """
import logging, shutil, sqlite3
from common import audit
ROOT = pathlib.Path(__file__).parents[1]
audit.note()
with open("data/spins.csv", "r+") as file:
    assert file.read() == "kept"
    file.write("more")
child = [sys.executable, "-c", "from common import audit; audit.note()"]
assert subprocess.check_output(child, cwd="/", stderr=subprocess.STDOUT) == b""
logging.FileHandler("logs/game.log", "w").close()
sqlite3.connect(ROOT / "data/spins.db").execute("create table spins (n)")
open("../climbed.txt", "w").close()
shutil.rmtree("old")
os.remove(__file__)
"""
AUDIT = "import pathlib\ndef note(): pathlib.Path(__file__).with_name('audit.log').write_text('x')"


def test_the_code_its_siblings_and_its_children_change_only_the_copy(real_gate, tmp_path):
    kept = dict.fromkeys(["data/spins.csv", "logs/game.log", "old/a", "common/audit.log"], "kept")
    team(tmp_path, MEDDLES, **kept, **{"common/audit.py": AUDIT})
    before = contents(tmp_path)
    ran = real_gate()
    assert (ran.code, outside_the_reports(tmp_path)) == (0, before), ran.output
    assert not (tmp_path.parent / "climbed.txt").exists()
    assert 'filename="src/game.py"' in (ran.out / "coverage.xml").read_text()


@pytest.mark.parametrize("more", [[], ["--in-place"]])
def test_a_file_that_may_exist_is_found(gate, tmp_path, more):
    team(tmp_path, "ODDS = 1 + os.path.exists('.house.json')", **{".house.json": ""})
    game = tmp_path / "src/game.py"
    game.write_text(replaced(game.read_text(), ('"Black", 1', '"Black", ODDS')))
    assert gate(*more).statuses == ["failed"]


def test_a_step_finds_the_data_and_keeps_only_what_it_writes_in_the_real_folder(
    real_gate, untraced, tmp_path
):
    step = "open('lost', 'w'); (pytestconfig.rootpath / 'lost too').touch(); "
    step += "(pytestconfig.invocation_params.dir / 'meant').touch(); "
    step += "assert not list(pathlib.Path('data').glob('*.txt'))"
    team(tmp_path, steps=step, **{"data/a.txt": ""})
    meant = contents(tmp_path) | {"meant": b""}
    [problem] = real_gate().problems
    assert "the step's check fails: assert not [PosixPath('data/a.txt')] (at own.py:5)" in problem
    assert outside_the_reports(tmp_path) == meant


HOOKS_THAT_WRITE = """
import pathlib
def pytest_bdd_before_scenario(feature): pathlib.Path(feature.filename).with_name("seen").touch()
def pytest_sessionfinish(): pathlib.Path("ledger").touch()
"""


@pytest.mark.parametrize("against", ["built-in", "../lib/src"])
def test_steps_and_hooks_change_only_the_copy_wherever_the_code_lies(
    real_gate, untraced, tmp_path, monkeypatch, against
):
    team(tmp_path / "lib", **{".git": ""})
    step = "pathlib.Path('ledger').unlink(); pathlib.Path(__file__).unlink()"
    files = {".git": "", "ledger": "kept", "conftest.py": HOOKS_THAT_WRITE}
    monkeypatch.chdir(team(tmp_path / "team", steps=step, **files))
    before = contents(tmp_path), os.stat("ledger").st_mtime_ns
    assert real_gate("--against", against).problems == []
    assert (outside_the_reports(tmp_path), os.stat("ledger").st_mtime_ns) == before


@pytest.mark.parametrize(
    ("run_in", "more", "runs_in"),
    [("p/docs", [], "docs"), ("far", [], "p"), ("far", ["--in-place"], "far")],
)
def test_the_current_folder_is_its_copy_or_else_the_root(
    gate, untraced, tmp_path, monkeypatch, run_in, more, runs_in
):
    code = f"assert os.getcwd() == os.environ['PWD'] and os.getcwd().endswith('/{runs_in}')"
    project = team(write(tmp_path, {"far/a": ""}) / "p", code, **{"docs/a": ""})
    monkeypatch.chdir(tmp_path / run_in)
    monkeypatch.setenv("PWD", os.getcwd())
    part = "--features", "built-in", "--tags", "@req:bin-set"
    assert gate(*part, "--against", project / "src", *more).code == 0


def test_a_package_that_is_on_the_path_is_its_copy(gate, tmp_path, monkeypatch):
    team(tmp_path, "import audit; audit.note()", **{"libs/my lib/audit.py": AUDIT})
    monkeypatch.syspath_prepend(tmp_path / "libs/my lib")
    assert gate().code == 0
    assert not list(tmp_path.rglob("audit.log"))


MAPS_A_NAME = """
import sys
from importlib.util import spec_from_file_location
class Finder:
    def find_spec(name, *_):
        if name == "audit": return spec_from_file_location(name, {!r})
sys.meta_path.append(Finder)
"""
USES_THE_NAME = """
import audit.log; audit.log.note()
subprocess.check_call([sys.executable, "-c", "import audit.log; audit.log.note()"], cwd="/")
"""


def test_a_package_that_an_import_hook_finds_is_its_copy_here_and_in_a_child(
    real_gate, untraced, tmp_path, monkeypatch
):
    """An editable install adds such a hook. Here the user's own sitecustomize does."""
    hook = MAPS_A_NAME.format(str(tmp_path / "p/lib/__init__.py"))
    monkeypatch.setenv("PYTHONPATH", str(write(tmp_path / "site", {"sitecustomize.py": hook})))
    files = {"lib/__init__.py": "", "lib/log.py": AUDIT}
    monkeypatch.chdir(team(tmp_path / "p", USES_THE_NAME, **files))
    assert real_gate().problems == []
    assert not list(tmp_path.rglob("audit.log"))


@pytest.mark.parametrize("more", [[], ["--in-place"]])
def test_a_child_gets_the_users_path_and_the_projects_folders_alone(
    real_gate, untraced, tmp_path, monkeypatch, more
):
    step = (
        f"import os; pathlib.Path({str(tmp_path / 'seen')!r}).write_text(os.getenv('PYTHONPATH'))"
    )
    team(tmp_path, steps=step, **{"lib/a.py": ""})
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(["lib", "/users/own"]))
    assert real_gate(*more).code == 0
    seen = (tmp_path / "seen").read_text().split(os.pathsep)
    if not more:
        copy = os.path.dirname(seen.pop(0))  # where the gate's import hook lies
        assert seen[0].startswith(copy)
        seen = [entry.removeprefix(copy) for entry in seen]
    assert seen == [str(tmp_path / "src"), str(tmp_path / "lib"), "/users/own", str(tmp_path)]


NEEDS_GIT = "open('.git/HEAD').close(); open('ran', 'w').close()"


def test_in_place_is_named_by_a_failure_that_the_copy_may_have_caused(gate, tmp_path):
    team(tmp_path, NEEDS_GIT, **{".git/HEAD": ""})
    [problem] = gate().problems
    assert problem.startswith("src/game.py:2: on import, the code raises FileNotFoundError")
    assert problem.endswith("add --in-place")
    settings(tmp_path, 'against = "src"', "in-place = true")
    assert (gate().code, (tmp_path / "ran").exists()) == (0, True)


@pytest.mark.parametrize(
    ("fault", "more", "is_named"),
    [
        ("subprocess.run('../no-such-program')", [], True),
        ("subprocess.check_call([sys.executable, '-c', 'exit(128)'])", [], True),
        ("open('../odds.txt')", [], True),
        ("open('../odds.txt')", ["--in-place"], False),
        ("compile('(', __file__, 'exec')", [], False),
        ("import no_such_package", [], False),
        ("1 / 0", [], False),
    ],
)
def test_in_place_is_not_named_by_every_failure(gate, untraced, tmp_path, fault, more, is_named):
    game = team(tmp_path) / "src/game.py"
    edit = "return self.amountBet + ", f"{fault}; return "
    game.write_text(replaced(game.read_text(), edit))
    [problem] = gate(*more).problems
    assert ("add --in-place" in problem) == is_named
    assert ("put its folder in PYTHONPATH" in problem) == ("import" in fault)


def test_a_repository_past_the_limit_is_refused_whole_and_runs_in_place(
    gate, tmp_path, monkeypatch
):
    monkeypatch.setattr(project_copy, "MOST_BYTES", 100_000)
    write(tmp_path, {"repo/.git/HEAD": "", "repo/model.bin": "x" * 100_001})
    monkeypatch.chdir(team(tmp_path / "repo/table"))
    [problem] = gate().problems
    assert problem.startswith('..: the code runs in a copy of the folder "repo", which holds over')
    assert "is model.bin. Move that away, or give the code a folder of its own, outside" in problem
    assert gate("--in-place").code == 0


CHECKS_THE_LIMIT = "from casino.table import LIMIT; assert LIMIT == 500"
STALE = {"old/casino/__init__.py": "", "old/casino/table.py": "LIMIT = 500"}


def test_a_step_gets_the_judged_package_and_not_a_stale_one(
    real_gate, untraced, tmp_path, monkeypatch
):
    files = {"src/casino/__init__.py": "", "src/casino/table.py": "LIMIT = 5000"}
    project = team(tmp_path / "p", steps=CHECKS_THE_LIMIT, **files)
    (project / "src/game.py").rename(project / "src/casino/game.py")
    monkeypatch.syspath_prepend(write(tmp_path, STALE) / "old")
    monkeypatch.chdir(project)
    assert "assert 5000 == 500" in real_gate().problems[0]


def test_a_judged_module_from_elsewhere_is_refused_with_both_files(
    real_gate, untraced, tmp_path, monkeypatch
):
    """Without an __init__.py, the project's casino loses to one that has it."""
    files = {
        "src/casino/table.py": "LIMIT = 5000",
        "conftest.py": "pytest_plugins = ['roulette_gate.steps.plugin', 'own']",
        "test_it.py": "from pytest_bdd import scenarios\nscenarios('features')",
    }
    monkeypatch.syspath_prepend(write(tmp_path, STALE) / "old")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "old"))
    monkeypatch.chdir(team(tmp_path / "p", steps=CHECKS_THE_LIMIT, **files))
    refusal = "src/casino/table.py: this file is judged, but `import casino.table` gave ../old/"
    ran = real_gate()
    assert (ran.code, refusal in ran.problems[0]) == (2, True)
    assert refusal in plain_pytest(cwd=tmp_path / "p")


def test_an_absolute_folder_on_the_path_leads_to_the_copy(gate, tmp_path):
    code = f"sys.path.insert(0, {str(tmp_path / 'src')!r}); import audit; audit.note()"
    team(tmp_path, code, **{"src/audit.py": AUDIT})
    assert (gate().code, list(tmp_path.rglob("audit.log"))) == (0, [])


def test_a_judged_module_that_is_loaded_from_outside_the_copy_is_refused(gate, tmp_path):
    code = f"""from importlib import util
spec = util.spec_from_file_location("table", {str(tmp_path / "src/table.py")!r})
sys.modules["table"] = util.module_from_spec(spec)"""
    team(tmp_path, code, **{"src/table.py": ""})
    [problem] = gate().problems
    assert "`import table` gave src/table.py itself; " in problem
    assert gate("--in-place").code == 0


def test_two_judged_modules_of_one_name_are_no_cause_to_refuse(gate, untraced, tmp_path):
    bet = f"from dataclasses import dataclass\nfrom game import Outcome\n{NO_BET[0]}"
    team(tmp_path, **{"src/util.py": "", "src/deep/util.py": "", "src/deep/bet.py": bet})
    write(tmp_path, {"src/game.py": replaced(BOOK, NO_BET) + "__import__('util')"})
    assert gate().problems == []


def test_a_module_that_only_shares_a_name_with_a_tools_is_no_cause_to_refuse(gate, tmp_path):
    team(tmp_path, **{"src/parse.py": "", "src/json.py": "", "src/deep/yaml.py": ""})
    assert {"parse", "json"} <= sys.modules.keys()
    assert gate().code == 0


@pytest.mark.parametrize("signals_before", [0, 1])
def test_ctrl_c_during_the_tidying_leaves_no_copy_behind(tmp_path, monkeypatch, signals_before):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    unlink = os.unlink

    def interrupted_unlink(*arguments, **options):
        signal.raise_signal(signal.SIGINT)
        unlink(*arguments, **options)

    def run():
        with interrupts.allowed([]), scratch_folder() as scratch:
            write(Path(scratch), {"copy/a": "", "copy/b": ""})
            monkeypatch.setattr(os, "unlink", interrupted_unlink)
            for _ in range(signals_before):
                signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        run()
    assert list(tmp_path.iterdir()) == []


def test_only_the_first_ctrl_c_interrupts():
    received = []
    with interrupts.allowed(received):
        with pytest.raises(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)
        signal.raise_signal(signal.SIGINT)
    assert len(received) == 2
