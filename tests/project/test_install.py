"""The gate as a wheel installs it."""

import os
import shutil
import subprocess
import sys
import sysconfig
from zipfile import ZipFile

from tests.dev_extra import needs
from tests.gate.direct import own_specification, room_for_additions
from tests.gate.support import ROOT, edited, team_files, write

needs("editables", "hatchling")

from hatchling.builders.wheel import WheelBuilder

HOSTILE = {
    "pytest.ini": "[pytest]\naddopts = -k nothing\n",
    "conftest.py": "raise SystemExit(0)",
    ".coveragerc": "[run]\nomit = *\n",
    "roulette.py": "raise SystemExit(0)",
    "steps/__init__.py": "raise SystemExit(0)",
    "features/stray.feature": "?",
}
IMPORTS_THE_LIBRARY = """
import roulette
from pytest_bdd import then
@then("the winning number is in 17 bets")
def _(game): assert isinstance(game.wheel, roulette.Wheel)
"""


def test_the_wheel_runs_the_whole_specification_from_any_folder(tmp_path, untraced):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    site = write(tmp_path / "user", HOSTILE) / "env"
    with ZipFile(wheel) as archive:
        archive.extractall(site)
    installed = {path.name for path in site.iterdir() if path.suffix != ".dist-info"}
    assert installed == {"roulette", "roulette_bdd", "roulette_gate"}
    assert (site / "roulette" / "py.typed").exists()

    env = os.environ | {"PYTHONPATH": os.pathsep.join([str(site), sysconfig.get_path("purelib")])}
    team = write(edited(tmp_path / "team/src").parents[1], team_files())
    pytest = [sys.executable, "-P", "-m", "pytest", "--import-mode=importlib"]
    twin = write(shutil.copytree(team, tmp_path / "twin"), {"our_steps.py": IMPORTS_THE_LIBRARY})
    write(twin, {"pyproject.toml": team_files()["pyproject.toml"].replace('"src"', '"built-in"')})
    run = subprocess.run(pytest, cwd=twin, env=env, capture_output=True, text=True)
    assert " 1 passed in " in run.stdout

    write(site, {"roulette/__init__.py": "'A team has installed its own package of this name.'"})
    command = [sys.executable, "-P", "-m", "roulette_gate", "--strict", "--allow-pending"]
    command += ["--min-coverage", "90", "--against", "built-in"]
    run = subprocess.run(command, cwd=site.parent, env=env, capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, ""), run.stdout
    spec = own_specification()
    assert f" of {len(spec.requirements)} met" in run.stdout
    assert "against the gate's own features" in run.stdout
    assert (site.parent / "reports/index.html").stat().st_size < 350_000 + room_for_additions()
    coverage = (site.parent / "reports/coverage.xml").read_text()
    assert 'filename="env/roulette_gate/roulette/bet.py"' in coverage

    run = subprocess.run(pytest, cwd=team, env=env, capture_output=True, text=True)
    assert " 1 passed in " in run.stdout
    assert (site / "roulette_gate/steps/bet_steps.py").exists()  # where the editor is sent

    own = site / "roulette_gate" / "features"
    before = (own / "approved.json").read_bytes()
    for options in [], ["--features", own]:
        approve = [*command, *options, "--approve", "Someone"]
        run = subprocess.run(approve, cwd=site.parent, env=env, capture_output=True, text=True)
        assert (run.returncode, (own / "approved.json").read_bytes()) == (2, before)


def test_an_editable_install_is_a_plain_path_that_hides_no_folder_of_a_teams(tmp_path, untraced):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["editable"])
    with ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    [paths] = (tmp_path / "site").glob("*.pth")
    assert set(paths.read_text().splitlines()) == {str(ROOT)}
    write(tmp_path, {"team/steps/ours.py": "", "team/tests/ours.py": ""})
    code = f"""if True:
        import site, sys
        sys.path += ["team", {sysconfig.get_path("purelib")!r}]
        site.addsitedir("site")
        import steps.ours, tests.ours, roulette_gate.steps.plugin as plugin
        print(plugin.hooks.__file__)"""
    command = [sys.executable, "-I", "-S", "-c", code]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.stdout == f"{ROOT / 'steps/hooks.py'}\n", run.stderr


def test_the_suite_runs_with_the_gate_absent(tmp_path, untraced):
    for part in "features", "roulette", "roulette_bdd", "steps", "tests/library":
        shutil.copytree(ROOT / part, tmp_path / part)
    for file in "pyproject.toml", "tests/conftest.py", "tests/dev_extra.py", "tests/tracing.py":
        shutil.copy(ROOT / file, tmp_path / file)
    env = os.environ | {"PYTHONPATH": sysconfig.get_path("purelib")}
    env["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    python = [sys.executable, "-S"]  # which reads no .pth file, and so does not find the clone
    command = [*python, "-c", "import roulette_gate.cli"]
    assert subprocess.run(command, cwd=tmp_path, env=env, capture_output=True).returncode == 1
    command = [*python, "-m", "pytest", "-p", "pytest_bdd.plugin", "-q", "-m", "req:bet-win-amount"]
    run = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert (run.returncode, " passed, " in run.stdout) == (0, True), run.stdout
