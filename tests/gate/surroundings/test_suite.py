"""Which files of a project may bind its features."""

import pytest

from roulette_gate.surroundings.suite import find_suite
from tests.gate.support import GOOD, features, write

BINDS = "from pytest_bdd import scenarios\nscenarios('../features')"


def modules(project, files):
    features(project / "features")
    write(project, {"pytest.ini": "", "shop/a.feature": GOOD, **files})
    suite = find_suite(project / "features", None, has_solution=False)
    return [str(module.relative_to(project)) for module in suite.modules] if suite else []


@pytest.mark.parametrize(
    ("source", "may_bind"),
    [
        (BINDS, True),
        ("import pytest_bdd as bdd\nbdd.scenarios(HERE)", True),
        ("from pytest_bdd import *\n@scenario('a.feature', 'Black pays')\ndef test(): 0", True),
        ("from pytest_bdd import scenario as case\nours = partial(case, 'a.feature')", True),
        ("from pytest_bdd import scenarios\nscenarios('../features'", True),
        ("from pytest_bdd import scenarios\nscenarios('../shop', '..')", True),
        ("from pytest_bdd import scenarios\nscenarios('../shop')", False),
        ("from pytest_bdd import scenario\n@scenario('../shop/a.feature', 'S')\ndef t(): 0", False),
        ("from pytest_bdd import scenarios, then\n# scenarios('../features')", False),
        ("from pytest_bdd import then\ndef scenarios(): 0\nscenarios()", False),
    ],
)
def test_a_file_may_bind_them_unless_it_plainly_does_not(tmp_path, source, may_bind):
    assert modules(tmp_path, {"tests/test_a.py": source}) == ["tests/test_a.py"] * may_bind


def test_a_file_may_bind_them_through_a_helper(tmp_path):
    files = {
        "tests/bdd.py": "from pytest_bdd import scenarios",
        "tests/test_a.py": "from bdd import scenarios\nscenarios('../features')",
        "tests/test_unit.py": "import bdd",
    }
    assert modules(tmp_path, files) == ["tests/test_a.py"]


def test_a_build_and_a_project_with_its_own_settings_are_not_searched(tmp_path):
    files = {"build/test_a.py": BINDS, "other/test_a.py": BINDS}
    assert modules(tmp_path, files | {"other/pyproject.toml": "[tool.roulette-gate]"}) == []


@pytest.mark.parametrize("name", ["features", "docs/rules"])
def test_a_project_needs_no_repository_and_no_settings(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    features(tmp_path / name)
    write(tmp_path, {"tests/test_a.py": BINDS.replace("features", name)})
    suite = find_suite(tmp_path / name, None, has_solution=False)
    assert suite.modules == [tmp_path / "tests/test_a.py"]
