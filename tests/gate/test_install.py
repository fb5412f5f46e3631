"""The gate as a wheel installs it."""

import os
import subprocess
import sys
import sysconfig
from zipfile import ZipFile

from hatchling.builders.wheel import WheelBuilder

from .direct import REQUIREMENTS, catalogued, own_specification
from .support import ROOT, write

HOSTILE = {
    "pytest.ini": "[pytest]\naddopts = -k nothing\n",
    "conftest.py": "raise SystemExit(0)",
    ".coveragerc": "[run]\nomit = *\n",
    "roulette.py": "raise SystemExit(0)",
    "steps/__init__.py": "raise SystemExit(0)",
    "features/stray.feature": "?",
}


def test_the_wheel_runs_the_whole_specification_from_any_folder(tmp_path, untraced):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    site = write(tmp_path / "user", HOSTILE) / "env"
    with ZipFile(wheel) as archive:
        archive.extractall(site)
    installed = {path.name for path in site.iterdir() if path.suffix != ".dist-info"}
    assert installed == {"roulette", "roulette_gate"}
    assert (site / "roulette" / "py.typed").exists()

    env = os.environ | {"PYTHONPATH": os.pathsep.join([str(site), sysconfig.get_path("purelib")])}
    command = [sys.executable, "-P", "-m", "roulette_gate", "--strict", "--allow-pending"]
    command += ["--min-coverage", "90", "--against", "built-in"]
    run = subprocess.run(command, cwd=site.parent, env=env, capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, ""), run.stdout
    spec = own_specification()
    assert f" of {len(spec.requirements)} met" in run.stdout
    assert "against the gate's own features" in run.stdout
    # The bound is for what the project ships. Whatever is added to that may take room.
    added = (
        len(spec.cases) - len(catalogued(spec.cases)) + len(spec.requirements) - len(REQUIREMENTS)
    )
    assert (site.parent / "reports/index.html").stat().st_size < 350_000 + 3_000 * added
    assert 'filename="env/roulette/bet.py"' in (site.parent / "reports/coverage.xml").read_text()

    own = site / "roulette_gate" / "features"
    before = (own / "approved.json").read_bytes()
    for options in [], ["--features", own]:
        approve = [*command, *options, "--approve", "Someone"]
        run = subprocess.run(approve, cwd=site.parent, env=env, capture_output=True, text=True)
        assert (run.returncode, (own / "approved.json").read_bytes()) == (2, before)


def test_an_editable_install_exposes_only_what_a_wheel_does(tmp_path, untraced):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["editable"])
    site = write(tmp_path / "site", {"roulette_gate/left-by-pip/x": ""})
    with ZipFile(wheel) as archive:
        archive.extractall(site)
    code = f"""if True:
        import site, sys, importlib.util
        sys.path += [{str(site)!r}, {sysconfig.get_path("purelib")!r}]
        site.addsitedir({str(site)!r})
        import roulette_gate.steps.plugin as plugin
        print(plugin.__file__, *map(importlib.util.find_spec, ["steps", "tests", "features"]))"""
    command = [sys.executable, "-I", "-S", "-c", code]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.stdout == f"{ROOT / 'steps/plugin.py'} None None None\n", run.stderr
