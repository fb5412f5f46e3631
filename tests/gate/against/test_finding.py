"""Finding, loading and containing a solution."""

import sys

import pytest

from roulette import american_wheel
from roulette_gate.against.calling import Call
from roulette_gate.against.names import match_names
from roulette_gate.model.table import TableBet, table_of
from tests.gate.support import (
    BOOK,
    GOOD,
    NO_BET,
    NO_BUILDER,
    ROOT,
    STAKE_KEPT,
    edited,
    features,
    replaced,
    scenarios,
    write,
)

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
HALF_BACK = "class HalfBack(Outcome):\n    def loseAmount(self, amount): return amount // 2\n"
OUTCOME = BOOK[BOOK.index("@dataclass(frozen") : BOOK.index("class Bin(")]
REDS = BOOK[BOOK.index("REDS =") : BOOK.index(OUTCOME)]
SUBPACKAGES = {
    "casino/__init__.py": "",
    "casino/core/__init__.py": "from .outcome import Outcome",
    "casino/core/outcome.py": f"from dataclasses import dataclass\n{OUTCOME}",
    "casino/game/wheel.py": replaced(BOOK, (OUTCOME, "Outcome = None\n"), NO_BUILDER),
    "casino/game/layout.py": f"from casino.core import Outcome\n{REDS}{NO_BUILDER[0]}",
}


@pytest.fixture
def judge(gate, real_gate, tmp_path):
    folder = features(tmp_path / "f", MORE)

    def judge(path, *more, hangs=False):
        run, more = (real_gate, ["--timeout=5", *more]) if hangs else (gate, more)
        return run("--features", folder, "--against", path, *more)

    return judge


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
        ({"a.py": f"{WITHOUT_BET}{HALF_BACK}", "bet.py": BET}, ""),
        (SUBPACKAGES, "casino"),
        ({"a.py": BOOK, "b.py": "import roulette_bdd", "roulette_bdd/__init__.py": BOOK}, ""),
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
            [("self.rng = ", "self.dice = "), ("self.rng.choice", "self.dice.choice")],
            "Wheel.rng is spelt dice",
        ),
        (
            [("    def get(self, number):", "    def get(self): 0\n    def getBin(self, number):")],
            "Wheel.get is spelt getBin",
        ),
        (
            [("    def winAmount(self):", "    @property\n    def winAmount(self):")],
            "is a property",
        ),
    ],
)
def test_other_shapes_need_no_set_up_and_are_told(judge, tmp_path, edits, said):
    ran = judge(edited(tmp_path / "mine", *edits))
    assert ran.statuses == ["passed"]
    assert said in ran.output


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
        (
            {"a.py": "class Wheel:\n  import time; time.sleep(600)"},
            "",
            "a.py:2: the code was stopped after 5 s",
        ),
        (
            {"__init__.py": "from roulette import *"},
            "",
            "the built-in library may not take its place",
        ),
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
        ({"a.py": "import absent_one"}, "a.py", "PYTHONPATH, or, if only this file needs"),
        (
            {"a.py": BOOK.replace("in range(38", "in xrange(38")},
            "",
            "a.py:27: this looks like Pyth",
        ),
        *[
            ({"a.py": f"class Wheel:\n  {code}"}, "", "a.py:2: this looks like Python 2")
            for code in ["print 'hi'", "{}.has_key(1)", "import cPickle"]
        ],
        *[
            ({"a.py": f"class Wheel:\n  {code}"}, "", "a.py:2: on import, the code raises")
            for code in ["reduce", "[].has_key(1)", "raise OSError(\"name 'cmp' is not defined\")"]
        ],
    ],
)
def test_an_unusable_solution_is_refused(judge, tmp_path, files, target, problem):
    mine = write(tmp_path / "mine", files) / target
    ran = judge(mine, hangs="stopped" in problem)
    [found] = ran.problems
    assert ran.code == 2
    assert problem in found


@pytest.mark.parametrize(
    ("spin", "cause"),
    [
        (
            "while 1: print(1); __import__('time').sleep(0.1)",
            "was stopped after 5 s; look for an endless loop or wait",
        ),
        ("input()", 'waits for input; keep that under if __name__ == "__main__":'),
        ("1 / 0", "raises ZeroDivisionError: division by zero"),
    ],
)
def test_trouble_in_a_scenario_fails_it_and_names_the_line(judge, tmp_path, spin, cause):
    folder = "caf\u00e9\\x64"
    edited(tmp_path / folder, ("return self.rng.choice(self.bins)", spin))
    ran = judge(folder, hangs="stopped" in cause)
    assert ran.code == 1
    assert f"a.feature:7: the code {cause} (at {folder}/roulette.py:39)" in ran.problems[0]


def test_a_file_is_one_module_under_any_name(gate, tmp_path):
    text = scenarios("Then every outcome on the table equals its namesake and no other")
    mine = write(tmp_path / "mine", SUBPACKAGES) / "casino"
    assert gate("--features", features(tmp_path / "f", text), "--against", mine).code == 0


@pytest.mark.parametrize(
    ("edit", "told"),
    [
        (("def choose(self)", "def choose(self, n)"), "its choose cannot be called as choose()"),
        (("def winAmount(self):", "def win_ammount(self):"), "but it has win_ammount"),
        (("def choose(", "def next_roll("), "does not know its next_roll; if one does that work"),
        (("def buildBins(", "def populate("), "does not know its populate; if one does that work"),
        (("def choose(self)", "def choose()"), "takes 0 positional arguments but 1 was given"),
        (("return self.bins[number]", "return NotImplemented"), "it gives NotImplemented"),
        (
            ("class Bin(set):\n    pass", "class Bin(set):\n    __iter__ = 7"),
            "the gate's call to it",
        ),
    ],
)
def test_a_near_miss_is_named(judge, tmp_path, edit, told):
    [problem] = judge(edited(tmp_path / "mine", edit)).problems
    assert told in problem


def test_a_class_that_is_nearly_a_wheel_is_named(judge, tmp_path):
    ran = judge(edited(tmp_path / "mine", ("class Wheel", "class Rotor"), ("def get(", "def at(")))
    assert ran.code == 2
    assert (
        "or one with choose, addOutcome, get. The nearest is Rotor (roulette.py:25), " in ran.output
    )
    assert 'which lacks get. See the manual\'s page "Checking your own solution"' in ran.output


@pytest.mark.parametrize(
    ("parameters", "given", "passed"),
    [
        ("outcome_index, outcome", "number outcome", "number, outcome"),
        ("outcome_slot, outcome", "number outcome", "number, outcome"),
        ("outcome_spot, item", "number outcome", "number, outcome"),
        ("new_outcome, binNumber", "number outcome", "outcome, number"),
        ("outcome_choice, amount_bet", "amount outcome", "outcome, amount"),
        ("player_bet, outcome", "amount outcome", "amount, outcome"),
        ("outcome_odds, outcome_name", "name odds", "odds, name"),
        ("*args", "name odds", "name, odds"),
    ],
)
def test_arguments_go_in_the_books_order_unless_names_plainly_differ(parameters, given, passed):
    assert str(Call(eval(f"lambda {parameters}: 0"), tuple(given.split()))) == passed


@pytest.mark.parametrize(("parameter", "code"), [("rng=None", 0), ("", 1)])
def test_a_read_only_generator_goes_in_through_the_constructor(gate, tmp_path, parameter, code):
    mine = edited(
        tmp_path / "mine",
        (
            "    def __init__(self):",
            f"    rng = property(lambda s: s._r)\n    def __init__(self, {parameter}):",
        ),
        ("self.rng = ", "self._r = locals().get('rng') or "),
    )
    rig = (
        "When the wheel's generator is swapped for one that always picks 17\nAnd the wheel is spun"
    )
    text = scenarios(f"{rig}\nThen the winning number is 17\nAnd the winning bin holds Black")
    ran = gate("--features", features(tmp_path / "f", text), "--against", mine)
    assert (ran.code, "it can do neither" in ran.output) == (code, bool(code))


@pytest.mark.parametrize(("chapter", "code"), [("wheel", 0), ("builder", 2)])
def test_a_file_that_is_not_due_is_not_loaded(gate, tmp_path, chapter, code):
    mine = write(
        tmp_path / "mine",
        {"a.py": replaced(WITHOUT_BET, (NO_BUILDER[0].rstrip(), "")), "b.py": "class BinBuilder:"},
    )
    text = scenarios("Then every bin is empty", start="Given an empty wheel\n")
    ran = gate(
        "--features", features(tmp_path / "f", text), "--against", mine, "--chapter", chapter
    )
    assert ran.code == code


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
