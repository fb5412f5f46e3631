"""What CI services read: JUnit XML, annotations, the job summary and the shipped set-ups."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from roulette_gate.reports.github import SUMMARY_BYTES
from tests.dev_extra import needs
from tests.gate.support import (
    GOOD,
    HEAD,
    LOW,
    ROOT,
    ROWS,
    edited,
    features,
    scenarios,
    team_files,
    write,
)

# What Jenkins's xUnit schema allows, of what a report like this could hold.
ALLOWED = {
    "testsuites": {"name", "time", "tests", "failures", "errors"},
    "testsuite": {"name", "time", "tests", "failures", "errors", "skipped", "timestamp", "file"},
    "testcase": {"name", "time", "classname"},
    **{tag: {"message"} for tag in ("failure", "error", "skipped")},
    "system-out": set(),
}


def test_junit_suits_jenkins_and_gitlab(real_gate, tmp_path):
    same = {"v1.2.feature": GOOD, "v1_2.feature": GOOD}
    features(tmp_path / "f", f"@smoke {ROWS}| 2 | 4 |\n| 2 | 5 |\n| 2 | 5 |", **same)
    junit = real_gate("--features", "f").junit
    assert [e for e in junit.iter() if not set(e.attrib) <= ALLOWED[e.tag]] == []
    cases = [(case.get("classname"), case.get("name")) for case in junit.iter("testcase")]
    assert len(set(cases)) == len(cases) == 8
    assert cases[1:3] == [("f.a", "Stakes [2 | 4]"), ("f.a", "Stakes [2 | 4] (2)")]
    assert junit[0].get("file") == "f/a.feature"
    assert junit.findtext(".//system-out") == "f/a.feature:8 @smoke @req:pay"
    assert re.fullmatch(r"\d+\.\d{3}", junit.get("time"))
    assert float(junit[0][0].get("time")) > 0


def test_users_text_stays_text_in_junit_and_on_the_terminal(gate, tmp_path):
    name = "<b a='1'>&amp;]]>\"\x1b[2J\x00\uffff"
    ran = gate("--features", features(tmp_path / "f", HEAD + f"Scenario: {name}\n" * 2))
    escaped = "<b a='1'>&amp;]]>\"\\x1b[2J\\x00\\uffff"
    assert ran.junit.find(".//testcase").get("name") == escaped
    assert escaped in ran.output


@pytest.fixture
def summary(tmp_path, monkeypatch):
    file = write(tmp_path, {"summary.md": "Earlier\n"}) / "summary.md"
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path))
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(file))
    return file


def commands(ran):
    return re.findall(r"(?m)^\s*::.*|##\[.*", ran.output)


def test_problems_are_annotated_from_the_root_causes_first(gate, summary, tmp_path, monkeypatch):
    folder = features(tmp_path / "a,b/f", GOOD.replace("10", "11"), **{"z.feature": "100%"})
    monkeypatch.chdir(folder.parent)
    first, second = commands(gate("--features", "f"))
    assert first.startswith("::error file=a%2Cb/f/z.feature,line=1,title=roulette-gate")
    assert second.startswith("::error file=a%2Cb/f/a.feature,line=5,title=")
    assert summary.read_text().startswith("Earlier\n\n### ❌ Not accepted\n")


def test_a_reader_without_the_features_gets_the_annotation_on_the_code(
    gate, untraced, summary, tmp_path
):
    ran = gate("--against", edited(tmp_path / "mine", LOW), "--tags", "@req:layout-outside")
    [command] = commands(ran)
    assert command.startswith("::error file=mine/roulette.py,line=75,")


def test_users_text_starts_no_command_and_adds_no_markup(gate, summary, tmp_path):
    text = scenarios("Then ##[warning]x%0A::y `` <img> [a](b) @you")
    features(tmp_path / "::stop-commands::x", text, **{"b\n::warning::.feature": "?"})
    ran = gate("--features", "::stop-commands::x")
    assert [command[:13] for command in commands(ran)] == ["::error file="] * 2
    assert "x%250A" in ran.output
    [line] = [line for line in summary.read_text().splitlines() if "<img>" in line]
    assert re.fullmatch("- ``` [^\n]* ```", line)


def test_the_summary_is_short_and_never_passes_the_limit(gate, untraced, summary, tmp_path):
    features(tmp_path / "f", scenarios(*(f"Then {'x' * 900} {n}" for n in range(40))))
    gate("--features", "f")
    assert "and 10 more" in summary.read_text()
    assert summary.stat().st_size < 20_000
    summary.write_text("x" * (SUMMARY_BYTES - 10))
    gate("--features", "f")
    assert summary.stat().st_size == SUMMARY_BYTES - 10


def test_elsewhere_nothing_is_annotated(gate, summary, tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_ACTIONS", "false")
    assert commands(gate("--features", features(tmp_path / "f", "?"))) == []
    assert summary.read_text() == "Earlier\n"


GITHUB, GITLAB = re.findall(r"(?s)```yaml\n(.*?)```", (ROOT / "docs/ci.md").read_text())


def test_the_workflows_and_the_gitlab_jobs_fit_their_schemas(untraced, tmp_path):
    needs("check_jsonschema")
    write(tmp_path, {"github.yml": GITHUB, "gitlab.yml": GITLAB})
    files = {
        "github-workflows": [ROOT / ".github/workflows/gate.yml", tmp_path / "github.yml"],
        "gitlab-ci": [tmp_path / "gitlab.yml"],
    }
    for schema, own in files.items():
        command = [sys.executable, "-m", "check_jsonschema", "--builtin-schema", f"vendor.{schema}"]
        run = subprocess.run([*command, *own], capture_output=True, text=True)
        assert run.returncode == 0, run.stdout + run.stderr


def test_each_services_jobs_install_and_judge_a_teams_repository(untraced, tmp_path):
    """pip installs a commit of this checkout, with the dependencies that are here already."""
    needs("hatchling")
    commands = re.findall("run: (.*)", GITHUB)
    assert re.findall("- ((?:pip|roulette-gate) .*)", GITLAB) == commands
    install, everyday, release = commands
    team = write(tmp_path / "team", team_files())
    for part in "roulette", "roulette_bdd", "roulette_gate", "steps", "features":
        shutil.copytree(ROOT / part, tmp_path / "origin" / part)
    for file in "pyproject.toml", "README.md":
        shutil.copy(ROOT / file, tmp_path / "origin")
    site, tools = tmp_path / "site", Path(sys.executable).parent
    env = os.environ | {
        "GATE_URL": (tmp_path / "origin").as_uri(),
        "PATH": f"{site}/bin:{tools}:{os.environ['PATH']}",
        **{"PYTHONPATH": str(site), "PIP_TARGET": str(site), "PIP_NO_INDEX": "1"},
        **{"PIP_NO_DEPS": "1", "PIP_NO_COMPILE": "0", "PIP_NO_BUILD_ISOLATION": "0"},
    }

    def run(command, folder=team, code=0):
        ran = subprocess.run(
            command, shell=True, cwd=folder, env=env, capture_output=True, text=True
        )
        assert ran.returncode == code, ran.stdout + ran.stderr
        return ran.stdout

    git = "git -c user.name=Test -c user.email=test@example.invalid -c commit.gpgsign=false"
    run(f"git init && git add . && {git} commit -m All", tmp_path / "origin")
    edited(team / "src", ("range(1, 19)", "range(1, 17)"))
    run(f"{install} && {site}/bin/{everyday} --approve --pending cover-the-dozens")
    assert "assert 16 == 17 (at our_steps.py:" in (team / "reports/junit.xml").read_text()
    assert re.search(re.search("coverage: '/(.*)/'", GITLAB)[1], run(everyday))
    assert "is pending, and --strict needs it met" in run(release, code=1)


def test_an_annotation_leaves_out_the_folder_of_the_checkout(gate, summary, tmp_path, monkeypatch):
    write(tmp_path, {"game/.git/HEAD": "", "game/features/.git": ""})
    monkeypatch.chdir(features(tmp_path / "game/features", GOOD.replace("10", "11")).parent)
    assert commands(gate())[0].startswith("::error file=features/a.feature,line=5,")
