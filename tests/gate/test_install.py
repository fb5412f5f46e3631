"""The gate as a wheel installs it."""

import os
import subprocess
import sys
import sysconfig
from zipfile import ZipFile

from hatchling.builders.wheel import WheelBuilder

from .support import KINDS, ROOT, write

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
    command = [sys.executable, "-P", "-m", "roulette_gate", "--min-coverage", "90"]
    run = subprocess.run(command, cwd=site.parent, env=env, capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, ""), run.stdout
    assert f"{len(KINDS)} of {len(KINDS)} met" in run.stdout
    assert str(site) in (site.parent / "reports" / "coverage.xml").read_text()
