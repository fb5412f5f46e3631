"""Finding, loading and containing a solution."""

import pytest

from roulette import american_wheel
from roulette_gate.against.names import book_names
from roulette_gate.table import TableBet, table_of

from .support import GOOD, REGISTER, ROOT, SOLUTIONS, edited, features, write

BOOK = (SOLUTIONS / "book" / "roulette.py").read_text()
MORE = f"""{GOOD}
And seed 1 selects bin 8
And fetching position 37 gives bin 00
When a bet of 1 on 8
And the ball lands on 8
Then the player gets back 36
"""


@pytest.fixture
def judge(gate, unmetered, tmp_path):
    folder = features(tmp_path / "f", MORE)
    return lambda path, *more: gate("--features", folder, "--against", path, *more)


@pytest.mark.parametrize(
    ("files", "target"),
    [
        ({"my-try.v2.py": BOOK, "main.py": "input()"}, "my-try.v2.py"),
        ({"roulette.py": BOOK, "mine.py": "import roulette"}, "mine.py"),
        ({"roulette/__init__.py": "from .a import *", "roulette/a.py": BOOK}, "roulette"),
        (
            {
                "src/roulette/core.py": BOOK.replace("class Bet", "class Stake"),
                "src/roulette/bet.py": "from roulette.core import Stake\nclass Bet(Stake): pass",
                "tests/fakes.py": "class Wheel: pass",
                "play.py": "input()",
            },
            "",
        ),
    ],
)
def test_a_solution_is_found_in_any_usual_layout(judge, tmp_path, files, target):
    ran = judge(write(tmp_path / "mine", files) / target)
    assert "1 of 1 passed" in ran.said


@pytest.mark.parametrize(
    "edits",
    [
        [
            ("def buildBins(self, wheel):", "def build_bins(self):\n        wheel = self.wheel"),
            ("class BinBuilder:", "@dataclass\nclass BinBuilder:\n    wheel: Wheel"),
            ("class Bin(set):\n    pass", "class Bin:\n    def __init__(s): s.held = set()"),
            (".add(outcome)", ".held.add(outcome)"),
        ],
        [
            (
                "class BinBuilder:\n    def buildBins(self, ",
                "def build_bins(wheel): fill(wheel)\nif 1:\n    def fill(",
            ),
            ("return self.rng.choice(self.bins)", "return set(self.rng.choice(self.bins))"),
        ],
    ],
)
def test_other_builders_and_bins_need_no_set_up(judge, tmp_path, edits):
    assert "1 of 1 passed" in judge(edited(tmp_path / "mine", *edits)).said


def test_the_projects_own_library_can_be_named(judge):
    assert "1 of 1 passed" in judge(ROOT / "roulette").said


@pytest.mark.parametrize(
    ("files", "problem"),
    [
        ({}, "mine: nothing is there"),
        ({"a.py": "class Outcome: pass"}, "mine: no class Wheel was found; it was sought in 1 Py"),
        ({"a.py": BOOK, "b.py": BOOK}, "mine: a.py and b.py each define Wheel"),
        ({"a.py": "class Wheel:\n  def ("}, "mine/a.py:2: on import, the code raises SyntaxError"),
        (
            {"a.py": "class Wheel: import b", "b.py": "\nexit()"},
            "b.py:2: on import, the code exits",
        ),
        ({"a.py": "class Wheel: input()"}, "mine/a.py:1: on import, the code waits for input"),
        ({"a.py": "class Wheel:\n  while 1: pass"}, "mine/a.py:2: the code was stopped after 1 s"),
        ({"__init__.py": "from roulette import *"}, "the gate's library may not stand in for it"),
        ({"a.py": BOOK.replace("amountBet: int", "player: str\n    amountBet: int")}, "an adapter"),
    ],
)
def test_an_unusable_solution_is_refused(judge, tmp_path, files, problem):
    ran = judge(write(tmp_path / "mine", files), "--timeout", "1" if "stopped" in problem else "10")
    assert ran.code == 2
    [found] = ran.problems
    assert problem in found


@pytest.mark.parametrize(
    ("spin", "cause"),
    [
        ("while 1: print(1)", "was stopped after 1 s; look for an endless loop or wait"),
        ("input()", 'waits for input; keep that under if __name__ == "__main__":'),
        ("open('log', 'w').close(); 1 / 0", "raises ZeroDivisionError: division by zero"),
    ],
)
def test_trouble_in_a_scenario_fails_it_and_names_the_line(judge, tmp_path, spin, cause):
    edited(tmp_path / "caf\u00e9", ("return self.rng.choice(self.bins)", spin))
    ran = judge("caf\u00e9", "--timeout", "1" if "stopped" in cause else "10")
    assert ran.code == 1
    assert f"a.feature:7: the code {cause} (at caf\u00e9/roulette.py:39)" in ran.problems[0]
    assert list(tmp_path.rglob("log")) == []


def test_a_run_in_which_nothing_applies_is_not_accepted(gate, tmp_path):
    folder = features(tmp_path, **{"requirements.toml": REGISTER.replace("chapter", "decision")})
    ran = gate("--features", folder, "--against", SOLUTIONS / "book")
    assert (ran.code, ran.problems) == (
        1,
        ["roulette-gate: no scenario passed, so nothing has been shown"],
    )


@pytest.mark.parametrize(
    ("name", "numbers", "odds", "ours"),
    [
        *[(name, "2 4", "1", "Red") for name in ["RED", "red_bet", "AllReds", "Red even money"]],
        ("Low (1-18)", "20 21", "1", "Low"),
        ("1 to 18", "20 21", "1", "Low"),
        ("Second dozen", "1 2", "2", "Dozen 2"),
        ("Straight up 7", "8", "35", "7"),
        ("2,1", "1 3", "17", "Split 1-2"),
        ("Basket", "0 00", "6", "Five Bet"),
        ("Trio", "1 2 3", "12", "Street 1-2-3"),
        ("Lucky", "7 20", "3", "Lucky"),
    ],
)
def test_a_bet_is_known_by_a_plain_name_and_else_by_its_numbers(name, numbers, odds, ours):
    theirs = {name: TableBet(name, numbers.split(), odds)}
    assert book_names(theirs, table_of(american_wheel())) == {name: ours}
