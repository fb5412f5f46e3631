"""The gate deletes and overwrites only what it wrote."""

import shutil
import subprocess

import pytest

from roulette_gate.cli import main
from roulette_gate.model.problems import Unusable
from roulette_gate.reports import output, picture
from tests.gate import support
from tests.gate.support import GOOD, contents, features, write

pytestmark = pytest.mark.xdist_group("output")


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    root = tmp_path_factory.mktemp("green")
    assert support.gate(root / "out", "--features", features(root / "f")).code == 0
    return root


@pytest.fixture
def green(first_run, untraced, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(first_run, tmp_path, dirs_exist_ok=True))
    return tmp_path / "out"


@pytest.mark.parametrize("option", ["--timeout=5", "--otu"])
@pytest.mark.parametrize(
    "name",
    [
        *["index.html", "junit.xml", "result.json", "coverage.xml", "coverage"],
        *["coverage/2024/policy.txt", "coverage/roulette.py", "coverage/index.html"],
        "index.html/file",
    ],
)
def test_a_name_that_is_taken_is_refused_and_nothing_changes(tmp_path, capsys, name, option):
    before = contents(write(tmp_path, {name: "<testsuites/>"}))
    assert main(["--out", str(tmp_path), option]) == 2
    assert contents(tmp_path) == before
    assert ("the gate did not write this" in capsys.readouterr().out) == (option != "--otu")


def test_a_failing_feature_in_the_way_is_not_deleted(tmp_path):
    features(tmp_path, **{"coverage/b.feature": GOOD.replace("10", "11")})
    assert main(["--features", str(tmp_path), "--out", str(tmp_path)]) == 2
    assert (tmp_path / "coverage/b.feature").exists()


@pytest.mark.parametrize("name", ["index.html", "coverage"])
def test_a_link_is_never_the_gates_own(green, tmp_path, name):
    before = contents(green)
    (tmp_path / "other").mkdir()
    (tmp_path / "other" / name).symlink_to(green / name)
    assert main(["--out", str(tmp_path / "other")]) == 2
    assert contents(green) == before
    assert (tmp_path / "other" / name).is_symlink()


def test_files_among_the_reports_survive_green_and_red_runs(gate, real_gate, green, tmp_path):
    page = (green / "coverage/index.html").read_text()
    mine = {"notes.txt": "1", "coverage/copy.html": page, "coverage/old/a.txt": "2"}
    mine |= dict.fromkeys(["coverage/app_py.html", "coverage/app_index.html"], "<h1>Mine</h1>")
    write(green, mine)
    assert gate("--features", features(tmp_path / "g", "")).code == 2
    assert set(contents(green)) == {"index.html", "junit.xml", "result.json", *mine}
    assert real_gate("--features", "f").code == 0
    assert {*mine, "coverage/index.html"} < set(contents(green))


@pytest.mark.parametrize("name", ["junit.xml", "coverage.xml"])
def test_a_replaced_report_stays_and_the_stale_green_goes(green, name):
    write(green, {name: '<coverage lines-valid="3" lines-covered="3"/>'})
    assert main(["--features", "f", "--out", str(green)]) == 2
    assert list(contents(green)) == [name]


def test_an_unwritable_folder_ends_cleanly(tmp_path, capsys):
    write(tmp_path, {"out": "mine"})
    assert main(["--out", str(tmp_path / "out")]) == 2
    assert "the reports cannot be written here" in capsys.readouterr().out


def test_a_file_that_appears_during_the_run_is_kept_and_no_half_set_is_left(tmp_path):
    write(tmp_path, {"junit.xml": "mine"})
    with pytest.raises(Unusable):
        output.write({"coverage/index.html": b"", "index.html": b"", "junit.xml": b""}, tmp_path)
    assert contents(tmp_path) == {"junit.xml": b"mine"}


@pytest.mark.parametrize("option", ["--extra-steps=typo.py", "--otu"])
def test_a_failed_listing_leaves_the_reports_alone(green, option):
    before = contents(green)
    assert main(["--steps", option, "--out", str(green)]) == 2
    assert contents(green) == before


@pytest.mark.parametrize(("amount", "code"), [("10", 0), ("11", 1)])
def test_a_fault_in_the_page_costs_no_verdict_or_report(gate, tmp_path, monkeypatch, amount, code):
    monkeypatch.setattr(picture, "draw", lambda verdict: {}["<38>"])
    features(tmp_path / "features", GOOD.replace("10", amount))
    for _ in "first", "and over its own reports":
        ran = gate(crashes=True)
        assert (ran.code, "&lt;38&gt;" in ran.page) == (code, True)


@pytest.mark.parametrize("option", ["--timeout=5", "--otu"])
def test_a_second_run_is_refused_and_touches_nothing(green, capsys, option):
    before = contents(green)
    with output.claimed(green):
        assert main(["--features", "f", "--out", str(green), option]) == 2
    assert contents(green) == before
    assert ("another run of the gate" in capsys.readouterr().out) == (option != "--otu")


@pytest.mark.parametrize("name", [".gitignore", ".DS_Store", "Thumbs.db"])
def test_the_gate_takes_its_folder_back_after_a_run_that_was_killed(real_gate, green, name):
    write(green, {f"coverage/{name}": "mine"})
    output.clear(green)
    assert real_gate("--features", "f").code == 0
    assert (green / "coverage" / name).read_text() == "mine"
    assert not list(green.rglob(".roulette-gate*"))


def test_the_gate_knows_its_pages_without_their_index(real_gate, green):
    (green / "coverage/index.html").unlink()
    assert real_gate("--features", "f").code == 0


def test_each_page_of_coverage_leads_back(green):
    pages = [page.read_text() for page in green.glob("coverage/*.html")]
    assert {'href="../index.html#coverage"' in page for page in pages} == {True}


@pytest.mark.parametrize("blocks", [1, 30, 60])
def test_a_temporary_file_that_cannot_be_written_is_told_as_that(untraced, tmp_path, blocks):
    features(tmp_path / "features")
    command = ["bash", "-c", f'ulimit -f {blocks}; exec "$@"', "-", *support.COMMAND]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (2, "")
    assert "cannot be written" in run.stdout
