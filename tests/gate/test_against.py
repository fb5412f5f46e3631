"""Finding, loading and containing a solution."""

import sys

import pytest

from roulette import american_wheel
from roulette_gate.against.causes import is_refusal
from roulette_gate.against.names import match_names
from roulette_gate.results import TableBet, table_of

from .support import BOOK, GOOD, NO_BET, ROOT, STAKE_KEPT, edited, features, replaced, write

MORE = f"""{GOOD}
And seed 1 selects bin 8
And fetching position 37 gives bin 00
When a bet of 1 on 8
And the ball lands on 8
Then the player gets back 36
"""
WITHOUT_BET = replaced(BOOK, NO_BET)
BET = "from dataclasses import dataclass\nOutcome = 0\n" + NO_BET[0]
PACKAGE = {
    "roulette/__init__.py": "",
    "roulette/core.py": WITHOUT_BET,
    "roulette/bet.py": BET.replace("Outcome = 0", "from roulette.core import Outcome"),
}


@pytest.fixture
def judge(gate, unmetered, tmp_path):
    folder = features(tmp_path / "f", MORE)
    return lambda path, *more: gate("--features", folder, "--against", path, *unmetered, *more)


@pytest.mark.parametrize(
    ("files", "target"),
    [
        ({"my-try.v2.py": BOOK, "main.py": "input()"}, "my-try.v2.py"),
        ({"roulette.py": BOOK, "mine.py": "import roulette"}, "mine.py"),
        ({"roulette/__init__.py": "from .a import *", "roulette/a.py": BOOK}, "roulette"),
        ({"__init__.py": "", **PACKAGE}, "roulette"),
        ({"__init__.py": "", **PACKAGE}, "roulette/bet.py"),
        ({**{f"src/{name}": text for name, text in PACKAGE.items()}, "tests/t.py": BOOK}, ""),
        ({"wheel.py": WITHOUT_BET, "bet.py": BET, "lesson.py": replaced(BOOK, STAKE_KEPT)}, ""),
        ({"a.py": WITHOUT_BET, "b.py": BET, "c.py": f"input()\n{BOOK}", "d.py": "exit()"}, "a.py"),
        ({"a.py": WITHOUT_BET, "b.py": BET.replace("class Bet", "class Wager")}, "a.py"),
        ({"a.py": f"from numbers import MINE\n{BOOK}", "numbers.py": "MINE = 1"}, "a.py"),
        ({"a.py": f"open('reds.txt').close()\n{BOOK}", "reds.txt": ""}, "a.py"),
    ],
)
def test_a_solution_is_found_in_any_usual_layout(judge, tmp_path, files, target):
    assert judge(write(tmp_path / "mine", files) / target).statuses == ["passed"]


@pytest.mark.parametrize(
    ("edits", "said"),
    [
        (
            [
                (
                    "def buildBins(self, wheel):",
                    "def build_bins(self):\n        wheel = self.wheel",
                ),
                ("class BinBuilder:", "@dataclass\nclass BinBuilder:\n    wheel: Wheel"),
                (
                    "class Bin(set):\n    pass",
                    "class Bin:\n    __slots__ = ['_h']\n    def __init__(s): s._h = set()",
                ),
                (".add(outcome)", "._h.add(outcome)"),
            ],
            "BinBuilder(wheel) in mine/roulette.py:",
        ),
        (
            [
                (
                    "class BinBuilder:\n    def buildBins(self, ",
                    "def build_bins(w): fill(w)\nif 1:\n    def fill(",
                ),
                ("return self.rng.choice(self.bins)", "return set(self.rng.choice(self.bins))"),
            ],
            "build_bins(wheel) in",
        ),
        (
            [
                (
                    "amountBet: int\n    outcome: Outcome",
                    "player: int\n    outcome: Outcome\n    amountBet: int",
                )
            ],
            "Bet(player=a stand-in, outcome, amount) in mine/roulette.py:79",
        ),
        (
            [
                ("def __init__(self):", "def __init__(self, *, gen_rng):"),
                ("random.Random()", "gen_rng"),
            ],
            "Wheel(gen_rng=random.Random()) in",
        ),
        (
            [
                ("name: str\n    odds: int", "odds: int\n    name: str"),
                (
                    'Outcome(name.format("-".join(map(str, numbers))), odds)',
                    'Outcome(odds, name.format("-".join(map(str, numbers))))',
                ),
            ],
            "Outcome(odds, name)",
        ),
        ([("amount * self.odds", "amount * self.odds / 1")], "Bet.winAmount gives a float"),
        (
            [("    def winAmount(self):", "    @property\n    def winAmount(self):")],
            "is a property",
        ),
    ],
)
def test_other_shapes_need_no_set_up_and_are_told(judge, tmp_path, edits, said):
    ran = judge(edited(tmp_path / "mine", *edits))
    assert ran.statuses == ["passed"]
    assert said in ran.said


@pytest.mark.skipif(sys.version_info < (3, 14), reason="earlier annotations are not deferred")
def test_an_annotation_may_name_what_is_not_imported(judge, tmp_path):
    edit = "def __init__(self):", "def __init__(self, rng: Absent = None):"
    assert judge(edited(tmp_path / "mine", edit)).statuses == ["passed"]


def test_the_projects_own_library_can_be_named(judge):
    assert judge(ROOT / "roulette").statuses == ["passed"]


@pytest.mark.parametrize(
    ("files", "target", "problem"),
    [
        ({}, "", "mine: nothing is there"),
        (
            {"a.py": "class Outcome: pass"},
            "",
            "mine: no class Wheel was found; it was sought in 1 P",
        ),
        ({"a.py": BOOK, "b.py": BOOK}, "", "mine: a.py and b.py each define Wheel"),
        ({"a.py": "class Wheel:\n  def ("}, "", "a.py:2: on import, the code raises SyntaxError"),
        (
            {"a.py": "class Wheel: import b", "b.py": "\nexit()"},
            "",
            "b.py:2: on import, the code ex",
        ),
        ({"a.py": "class Wheel: input()"}, "", "mine/a.py:1: on import, the code waits for input"),
        ({"a.py": "class Wheel:\n  while 1: pass"}, "", "a.py:2: the code was stopped after 2 s"),
        ({"__init__.py": "from roulette import *"}, "", "the gate's library may not stand in"),
        ({"a.py": BOOK.replace("amountBet: int", "t: str\n    amountBet: int")}, "", "an adapter"),
        (
            {"a.py": WITHOUT_BET, "bet.py": "\nclas Bet:"},
            "a.py",
            "bet.py:2: on import, the code ra",
        ),
        (
            {"a.py": f"def f():\n  class Bet: 0\n{WITHOUT_BET}"},
            "",
            "a.py:2: Bet is here, but cannot",
        ),
        ({"a.py": "import absent_one"}, "a.py", "where the gate runs, or, if only this file needs"),
        (
            {"a.py": BOOK.replace("in range(38", "in xrange(38")},
            "",
            "a.py:27: this looks like Pyth",
        ),
        ({"a.py": "class Wheel:\n  print 'hi'"}, "", "a.py:2: this looks like Python 2"),
    ],
)
def test_an_unusable_solution_is_refused(judge, tmp_path, files, target, problem):
    mine = write(tmp_path / "mine", files) / target
    ran = judge(mine, "--timeout", "2" if "stopped" in problem else "10")
    [found] = ran.problems
    assert ran.code == 2
    assert problem in found


@pytest.mark.parametrize(
    ("spin", "cause"),
    [
        ("while 1: print(1)", "was stopped after 2 s; look for an endless loop or wait"),
        ("input()", 'waits for input; keep that under if __name__ == "__main__":'),
        ("open('log', 'w').close(); 1 / 0", "raises ZeroDivisionError: division by zero"),
    ],
)
def test_trouble_in_a_scenario_fails_it_and_names_the_line(judge, tmp_path, spin, cause):
    folder = "caf\u00e9\\x64"
    edited(tmp_path / folder, ("return self.rng.choice(self.bins)", spin))
    ran = judge(folder, "--timeout", "2" if "stopped" in cause else "10")
    assert ran.code == 1
    assert f"a.feature:7: the code {cause} (at {folder}/roulette.py:39)" in ran.problems[0]
    assert list(tmp_path.rglob("log")) == []


def test_the_gates_own_call_is_not_put_down_to_the_code(judge, tmp_path):
    [problem] = judge(
        edited(tmp_path / "mine", ("def choose(self)", "def choose(self, n)"))
    ).problems
    assert "the gate's call to it raises TypeError" in problem
    assert "(at mine/roulette.py:38)" in problem


@pytest.mark.parametrize(
    ("name", "numbers", "odds", "meant"),
    [
        *[(name, "2 4", "1", "Red") for name in ["RED", "red_bet", "AllReds", "Red even money"]],
        ("Low (1-18)", "20 21", "1", "Low"),
        ("1 to 18", "20 21", "1", "Low"),
        ("Second dozen", "1 2", "2", "Dozen 2"),
        ("Straight up 7", "8", "35", "7"),
        ("2,1", "1 3", "17", "Split 1-2"),
        ("1-4", "1 2 3 4 5 6", "5", "Line 1-2-3-4-5-6"),
        ("Basket", "0 00", "6", "Five Bet"),
        ("Trio", "1 2 3", "12", "Street 1-2-3"),
        ("Lucky", "7 20 33", "3", "Lucky"),
    ],
)
def test_a_bet_is_known_by_a_plain_name_and_else_by_its_numbers(name, numbers, odds, meant):
    own = {name: TableBet(name, numbers.split(), odds)}
    assert match_names(own, table_of(american_wheel())).book_name_of == {name: meant}


@pytest.mark.parametrize(
    ("code", "is_meant"),
    [
        *[(code, True) for code in ["{}[1]", "next(iter([]))", "raise TypeError", "assert False"]],
        *[(code, False) for code in ["nmae", "None.name", "'a' + 1"]],
    ],
)
def test_a_refusal_is_told_from_a_crash(code, is_meant):
    with pytest.raises(Exception) as caught:  # noqa: PT011
        exec(code)
    assert is_refusal(caught.value) == is_meant
