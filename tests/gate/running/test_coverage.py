"""The gate's coverage is coverage.py's, and says which scenarios reach what."""

import json
import os
import re
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from roulette_gate.judging.coverage import coverage_problems
from roulette_gate.model.coverage import Coverage, Share
from roulette_gate.model.plan import make_plan
from roulette_gate.model.selection import Scope
from tests.gate.support import (
    GOOD,
    RELEASED,
    ROOT,
    ROWS,
    STEPS,
    TWO,
    edited,
    features,
    read,
    scenarios,
    write,
)

BARE = "-p no:cacheprovider --disable-plugin-autoload -p pytest_bdd.plugin"


def lines_of(xml):
    return {
        (file.get("filename").rpartition("/")[2], *sorted(line.attrib.items()))
        for file in ElementTree.parse(xml).iter("class")
        for line in file.iter("line")
    }


@pytest.mark.xdist_group("whole")
def test_tracing_a_first_step_once_changes_nothing(whole, untraced, tmp_path):
    env = os.environ | {"COVERAGE_FILE": str(tmp_path / "data"), "COVERAGE_RCFILE": os.devnull}
    run = f"run --branch --source roulette -m pytest {BARE}".split()
    for arguments in [*run, *RELEASED.glob("*.feature")], ["xml", "-o", tmp_path / "plain.xml"]:
        command = [sys.executable, "-m", "coverage", *arguments]
        subprocess.run(command, cwd=ROOT, env=env, check=True, capture_output=True)
    assert lines_of(whole.out / "coverage.xml") == lines_of(tmp_path / "plain.xml")


@pytest.mark.xdist_group("whole")
def test_there_is_one_figure_and_every_link_leads_to_its_line(whole):
    figure = f"{whole.result['coverage']['percent']}%"
    assert f"Coverage      {figure}" in whole.output
    assert (
        f'<span class="pc_cov">{figure}</span>' in (whole.out / "coverage/index.html").read_text()
    )
    links = re.findall(r'href="(coverage/[^"#]*)#?(\w*)">([^<:]*)', whole.page)
    assert len(links) > len(whole.result["coverage"]["unreached"]) > 0
    for file, anchor, name in links:
        page = (whole.out / file).read_text()
        assert name == "All modules" or f"<b>{name}</b>" in page.replace("&#8201;", "").replace(
            '<span class="sep">/</span>', "/"
        )
        assert not anchor or f'id="{anchor}"' in page


@pytest.mark.xdist_group("whole")
def test_lines_and_requirements_name_each_other(whole):
    reached = {entry["id"]: entry["functions"] for entry in whole.result["requirements"]}
    assert "Bet.loseAmount" in reached["bet-lose-amount"]
    assert "Bet.loseAmount" not in reached["bet-win-amount"]
    assert "BinBuilder.buildBins" in reached["layout-lines"]
    shown = re.search(r'(?s)id="req-layout-splits".*?<code>(.*?)</code>', whole.page)[1]
    assert "Bin.__iter__" in shown
    assert "_outside_bets" not in shown
    [builder] = whole.out.glob("coverage/*bin_builder_py.html")
    contexts = json.loads(re.search(r"(?s)contexts = (\{.*?\})", builder.read_text())[1]).values()
    assert "Set-up: an American wheel" in contexts
    assert len(contexts) < 10
    [bet] = whole.out.glob("coverage/*_bet_py.html")
    assert "09-paying-a-bet.feature: A Red bet of 25 loses 25" in bet.read_text()
    for line in whole.result["coverage"]["unreached"]:
        source = (ROOT / line["file"]).read_text().splitlines()
        assert source[line["line"] - 1].strip() == line["text"]


def test_a_solution_that_differs_the_second_time_is_measured_in_full(real_gate, untraced, tmp_path):
    second = "        Wheel.made += 1\n        if Wheel.made == 2:\n            self.again = 1\n"
    edits = (
        ("class Wheel:", "class Wheel:\n    made = 0"),
        ("        self.rng = ", f"{second}        self.rng = "),
    )
    edited(tmp_path, *edits)
    features(tmp_path / "f", f"{GOOD}Scenario: Again\n{STEPS}")
    ran = real_gate("--features", "f", "--against", "roulette.py")
    assert ran.code == 0
    assert "self.again = 1" not in [line["text"] for line in ran.result["coverage"]["unreached"]]
    assert re.findall('filename="(.*?)"', (ran.out / "coverage.xml").read_text()) == ["roulette.py"]


def test_a_scenarios_name_stays_text_in_the_coverage_pages(real_gate, untraced, tmp_path):
    text = scenarios("Then a Red bet of 1 wins 2").replace(
        "Scenario: 0", "Scenario: </script><img>"
    )
    ran = real_gate("--features", features(tmp_path / "f", text))
    pages = "".join(path.read_text() for path in ran.out.glob("coverage/*.html"))
    assert "a.feature: " in pages
    assert "<img>" not in pages


@pytest.mark.xdist_group("whole")
def test_what_release_1_1_stored_is_accepted_unchanged(whole):
    assert (whole.code, whole.statuses) == (0, ["passed"] * 283)
    assert "Approved on 2026-12-26, and unchanged since" in whole.output


@pytest.mark.parametrize(("least", "code"), [(92, 0), (92.1, 1)])
def test_the_floor_is_compared_with_the_figure_that_is_shown(least, code):
    measured = Coverage([], Share(229, 249, 92.0), {}, "", {})  # 91.97%
    assert len(coverage_problems(least, measured, [])) == code


def test_every_module_of_a_folder_counts_and_none_is_run(real_gate, tmp_path):
    unused = "".join(f"def f{n}():\n    return {n}\n" for n in range(60))
    unused += f"def big():\n    a = 1\n    return a\nopen({str(tmp_path / 'ran')!r}, 'w')"
    others = {
        "deep/unused.py": unused,
        "table.py": "def limit():\n    return 5",
        "steps.py": "import table\nfrom pytest_bdd import then",
        "more_steps.py": "from pytest_bdd import then",
        "tests/helper.py": unused,
        "test_it.py": unused,
    }
    write(edited(tmp_path / "src").parent, others)
    features(tmp_path / "features")
    options = "--against", "src", "--extra-steps", "src/steps.py", "--min-coverage"
    ran = real_gate(*options, "70")
    files = re.findall('filename="(.*?)"', (ran.out / "coverage.xml").read_text())
    assert sorted(files) == ["src/deep/unused.py", "src/roulette.py", "src/table.py"]
    assert "no scenario reaches unused.big (2 lines), unused.f0 (1 line), " in ran.problems[0]
    largest = {"name": "unused.big", "file": "src/deep/unused.py", "line": 121, "lines": 2}
    assert ran.result["coverage"]["unreached_functions"][0] == largest
    assert "<code>unused.f59</code>" in ran.page
    assert not (tmp_path / "ran").exists()
    write(tmp_path, {"src/old.py": "print 1", "src/latin.py": b"# caf\xe9\nx = '\xe9'"})
    [problem] = real_gate(*options, "1").problems
    assert "Python cannot read src/latin.py, src/old.py" in problem


def test_a_table_with_a_claim_of_its_own_gets_its_own_context(tmp_path):
    text = f"{ROWS}@req:tip\nExamples:\n| in | out |\n| 3 | 6 |"
    plan = make_plan(read(features(tmp_path, text, **{"requirements.toml": TWO})), Scope())
    contexts = [names[-1] for names in plan.contexts.values()]
    assert contexts == [*["a.feature: Stakes"] * 2, "a.feature: Stakes (the table on line 11)"]


def test_only_a_set_up_that_scenarios_share_is_a_context_of_its_own(tmp_path):
    text = scenarios("And I bet 1 on 7\nThen 7 is red", "Then 8 is black")
    plan = make_plan(read(features(tmp_path, text)), Scope())
    first, second = plan.to_run
    own = f"a.feature: {first.name}"
    assert plan.contexts[first] == ["Set-up: an American wheel", f"{own} (set-up)", own]
    assert plan.contexts[second][0] == "Set-up: an American wheel"


def test_only_a_pragma_takes_lines_out_of_the_figure_and_it_says_so(
    real_gate, untraced, tmp_path, monkeypatch
):
    write(tmp_path, {"forced.ini": "[report]\nexclude_also = def "})
    monkeypatch.setenv("COVERAGE_FORCE_CONFIG", str(tmp_path / "forced.ini"))
    edited(
        tmp_path / "mine", ("def get(self, number):", "def get(self, number):  # pragma: no cover")
    )
    features(tmp_path / "features")
    ran = real_gate("--against", "mine")
    assert ran.result["coverage"]["excluded"] == 2
    assert "; 2 lines were excluded by # pragma: no cover" in ran.output


def test_a_module_that_is_a_link_is_measured_where_it_lies(real_gate, untraced, tmp_path):
    features(tmp_path / "features")
    elsewhere = shutil.move(edited(tmp_path / "src"), tmp_path / "elsewhere.py")
    (tmp_path / "src/roulette.py").symlink_to(elsewhere)
    ran = real_gate("--against", "src", "--min-coverage", "80")
    assert (ran.code, ran.result["coverage"]["unreached"][0]["file"]) == (0, "elsewhere.py")
