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
    command += ["--min-coverage", "90"]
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
