"""The examples and tables in the README and the manual are true."""

import json
import re
import shlex
import shutil

import pytest

from roulette_bdd import bet_names
from roulette_gate import options, paths
from roulette_gate.against.book_api import SPELLINGS
from tests.gate import direct
from tests.gate.faults import FAULTS
from tests.gate.support import (
    DOZENS,
    GOOD,
    HEAD,
    LOW,
    ROOT,
    edited,
    features,
    plain_pytest,
    team_files,
    write,
)

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(page):
    return (ROOT / page).read_text("utf-8")


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", read(page))


def test_the_librarys_example_prints_what_its_comments_say(capsys):
    [code] = blocks("docs/library.md", "python")
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"  # (.*)", code) != []


def test_the_readmes_feature_runs_as_pasted(gate, tmp_path):
    [feature] = blocks("README.md", "gherkin")
    assert gate("--features", features(tmp_path / "f", feature)).statuses == ["passed"] * 2


def test_quoted_source_is_the_real_thing():
    [step] = blocks("docs/development.md", "python")
    assert step in read("steps/round_steps.py")


def test_the_stakeholders_examples_are_accepted(gate, tmp_path):
    page = "docs/writing-a-feature.md"
    [register] = blocks(page, "toml")
    feature, sentences, *_ = blocks(page, "gherkin")
    listed = f"{HEAD.replace('pay', 'dozen-edges')}Scenario: All\n{sentences}"
    names = ", ".join(re.findall(r"(?m)^\| \w+side bets \| (.*) \|", read(page))).split(", ")
    listed += "Scenario: Names\nGiven an American wheel\n"
    listed += "".join(f"Then a bet of 1 on {name} loses 1\n" for name in names)
    others = {"requirements.toml": register, "b.feature": listed}
    ran = gate("--features", features(tmp_path / "f", feature, **others))
    assert (ran.code, ran.statuses) == (0, ["passed"] * 5)
    assert len(set(map(bet_names.book_name, names))) == 10


def test_each_example_passes_or_fails_as_its_name_says(gate, tmp_path):
    examples = "".join(blocks("docs/writing-a-feature.md", "gherkin")[2:])
    features(tmp_path / "features", f"{HEAD}Background:\nGiven an American wheel\n{examples}")
    outcomes = {"Passes": "passed", "Fails": "failed"}
    expected = [outcomes[word] for word in re.findall(r"Scenario: (\w+),", examples)]
    assert gate().statuses == expected != []


def test_following_the_guide_leaves_the_gate_and_the_catalogue_green(
    gate, real_gate, untraced, tmp_path, monkeypatch
):
    page, folder = "docs/writing-a-feature.md", tmp_path / "features"
    [register], feature = blocks(page, "toml"), blocks(page, "gherkin")[0]
    shutil.copytree(ROOT / "features", folder)
    register = (folder / "requirements.toml").read_text("utf-8-sig") + register
    if register.count("[dozen-edges]") == 1:  # or someone has followed the guide already
        write(folder, {"requirements.toml": register, "14-dozens.feature": feature})
    pending = json.loads((folder / "approved.json").read_text("utf-8")).get("pending", [])
    signing = "--approve", "A Name", *(f"--pending={name}" for name in pending)
    ran = real_gate("--strict", "--allow-pending", *signing)
    assert (ran.code, "dozen-edges" in ran.having("met")) == (0, True)

    monkeypatch.setattr(paths, "OWN_FEATURES", folder)
    monkeypatch.setattr(direct, "own_specification", direct.own_specification.__wrapped__)
    monkeypatch.chdir(edited(tmp_path / "mine", DOZENS).parent)
    ran = gate("--against", "roulette.py")
    assert (ran.unmet, len(ran.problems)) == (
        {FAULTS["dozens"].unmet},
        len(FAULTS["dozens"].messages),
    )


def test_a_team_can_follow_its_page_from_an_empty_repository(real_gate, untraced, tmp_path):
    files = team_files()
    commands = [
        shlex.split(line) for line in "".join(blocks("docs/your-team.md", "sh")).splitlines()
    ]
    assert (len(files), len(commands)) == (8, 5)
    edited(tmp_path / "src")
    for count, code, outcome in ("17", 0, "passed"), ("16", 1, "failed"):
        write(tmp_path, {n: text.replace("17 bets", f"{count} bets") for n, text in files.items()})
        for program, *arguments in commands[1::3] if code == 0 else commands[::3]:
            if program == "pytest":
                assert f"\n1 {outcome} in" in plain_pytest(*arguments, cwd=tmp_path)
            else:
                ran = real_gate(*arguments)
                assert (ran.code, ran.statuses, ran.result["notes"]) == (code, [outcome], [])


def test_the_adapter_lets_a_bet_with_a_table_be_judged(gate, untraced, tmp_path):
    [adapter] = blocks("docs/your-solution.md", "python")
    table = "@dataclass\nclass Bet:\n", "class Table: 0\n@dataclass\nclass Bet:\n    at: Table\n"
    mine = tmp_path / "mine"
    edited(mine, table, LOW, DOZENS).rename(mine / "my_roulette.py")
    ran = gate("--against", write(mine, {"adapter.py": adapter}) / "adapter.py")
    [shown] = blocks("docs/your-solution.md", "text")
    unnumbered = [re.sub(r"feature:\d+", "", text) for text in [*shown.splitlines(), *ran.problems]]
    assert set(unnumbered[:2]) < set(unnumbered[2:])
    assert ran.unmet == {"layout-outside"}
    assert "bet-holds" in ran.having("met")


def test_the_tables_match_the_code(gate, tmp_path, capsys):
    spellings = read("docs/your-solution.md").partition("## Differences")[2]
    rows = re.findall(r"(?m)^\| `(\w+)` \| (.*) \|", spellings)
    assert {name: re.findall(r"\w+", others) for name, others in rows} == SPELLINGS
    with pytest.raises(SystemExit):
        options.parse(["--help"])
    flags = re.findall(r"(?m)^  (--[\w-]+)", capsys.readouterr().out)
    assert sorted(re.findall(r"(?m)^\| `(--[\w-]+)", read("docs/gate.md"))) == sorted(flags)
    keys = re.findall(r"(?m)^\| (`.*?) \|", read("docs/gate.md").partition("### result.json")[2])
    result = gate("--features", features(tmp_path / "f")).result
    assert set(result) == set(re.findall(r"`(\w+)`", " ".join(keys)))


def is_excerpt(part, whole):
    if isinstance(part, dict):
        return all(is_excerpt(value, whole[key]) for key, value in part.items())
    if isinstance(part, list):
        return all(is_excerpt(*pair) for pair in zip(part, whole, strict=True))
    return part == whole


def test_the_example_of_result_json_is_real(gate, tmp_path):
    features(tmp_path / "features", GOOD.replace("wins 10", "wins 11"))
    [example] = blocks("docs/gate.md", "json")
    assert is_excerpt(json.loads(example), gate().result)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, heading in re.findall(r"\]\(([^)#]*)#?(.*?)\)", read(page)):
        assert (page.parent / file).exists()
        if heading:
            target = read(page.parent / file if file else page).lower().replace(",", "")
            assert f"# {heading.replace('-', ' ')}\n" in target


def test_no_line_of_a_template_is_too_long_to_read():
    templates = (ROOT / "roulette_gate/reports/templates").iterdir()
    lines = [line for template in templates for line in read(template).splitlines()]
    assert [line for line in lines if len(line) > 120] == []
