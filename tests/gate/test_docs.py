"""The examples and tables in the README and the manual are true."""

import re
from textwrap import indent

import pytest

from roulette_gate import options
from roulette_gate.against.spellings import SPELLINGS

from .support import DOZENS, HEAD, LOW, ROOT, accepted_with, edited, features, write

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(page):
    return (ROOT / page).read_text("utf-8")


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", read(page))


@pytest.mark.parametrize("page", ["README.md", "docs/library.md"])
def test_a_python_example_prints_what_its_comments_say(page, capsys):
    [code] = blocks(page, "python")
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"  # (.*)", code) != []


def test_quoted_source_is_the_real_thing():
    [scenario] = blocks("README.md", "gherkin")
    assert indent(scenario, "    ") in read("features/10-settling-a-spin.feature")
    [step] = blocks("docs/development.md", "python")
    assert step in read("steps/bet_steps.py")


def test_the_stakeholders_examples_are_accepted(gate, tmp_path):
    [register] = blocks("docs/writing-a-feature.md", "toml")
    feature, sentences = blocks("docs/writing-a-feature.md", "gherkin")
    listed = f"{HEAD.replace('pay', 'dozen-edges')}Scenario: All\n{sentences}"
    others = {"requirements.toml": register, "b.feature": listed}
    ran = gate("--features", features(tmp_path / "f", feature, **others))
    assert ran.code == 0
    assert "4 of 4 passed" in ran.said


def test_the_adapter_lets_a_bet_with_a_player_be_judged(gate, untraced, tmp_path):
    [adapter] = blocks("docs/your-solution.md", "python")
    player = "@dataclass\nclass Bet:\n", "class Player: 0\n@dataclass\nclass Bet:\n    by: Player\n"
    mine = tmp_path / "mine"
    edited(mine, player).rename(mine / "my_roulette.py")
    ran = gate("--against", write(mine, {"adapter.py": adapter}) / "adapter.py")
    assert ran.code == 0
    assert accepted_with(noted=1) in ran.said
    assert "mine/my_roulette.py" in ran.page

    edited(mine, player, LOW, DOZENS).replace(mine / "my_roulette.py")
    [shown] = blocks("docs/your-solution.md", "text")
    assert set(shown.splitlines()) < set(gate("--against", mine / "adapter.py").problems)


def test_the_tables_match_the_code(capsys):
    rows = re.findall(r"(?m)^\| `(\w+)` \| (.*) \|", read("docs/your-solution.md"))
    assert {name: re.findall(r"\w+", others) for name, others in rows} == SPELLINGS
    with pytest.raises(SystemExit):
        options.parse(["--help"])
    flags = re.findall(r"(?m)^  (--[\w-]+)", capsys.readouterr().out)
    assert sorted(re.findall(r"(?m)^\| `(--[\w-]+)", read("docs/gate.md"))) == sorted(flags)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, heading in re.findall(r"\]\(([^)#]+)#?(.*?)\)", read(page)):
        assert (page.parent / file).exists()
        if heading:
            assert f"# {heading.replace('-', ' ')}\n" in read(page.parent / file).lower()
