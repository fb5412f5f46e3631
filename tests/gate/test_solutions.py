"""The whole specification accepts right solutions, and finds the fault in each faulty one."""

import re

import pytest

from .support import DOZENS, LOW, SOLUTIONS, accepted_with, edited

SHARED = "tuple(Bin() for _ in range(38))", "(Bin(),) * 38"

# The edits to the book's solution, a requirement that must be unmet, and what the reader is told.
FAULTS = {
    "low": ([LOW], "layout-outside", ["Low should cover 1-18; yours covers 20-36"]),
    "dozens": (
        [DOZENS],
        "layout-outside",
        [f"Dozen {n} should pay 2:1; yours pays 11:1" for n in (1, 2, 3)],
    ),
    "five bet": ([("37, 1, 2, 3]", "37]")], "layout-five-bet", ["yours covers 0, 00"]),
    "last line": ([("range(11)", "range(10)")], "layout-inside", ["31-36; yours has no such bet"]),
    "splits underpaid": (
        [("17, [n, n + 3]", "16, [n, n + 3]")],
        "layout-inside",
        ["Split 1-4 should pay 17:1; yours pays 16:1. The same goes for Split 2-5, Split 3-6, "],
    ),
    "0 is even": ([("range(2, 37, 2)", "range(0, 37, 2)")], "layout-outside", ["covers 0, 2, 4"]),
    "colour by parity": (
        [("class Bin(set)", "REDS = set(range(1, 37, 2))\nclass Bin(set)")],
        "layout-outside",
        ["Red should cover", "Black should cover"],
    ),
    "colours swapped": (
        [('"Red", 1', '"Black Bet", 1'), ('"Black", 1', '"RED", 1')],
        "layout-outside",
        ["Red should cover", "Black should cover"],
    ),
    "stake kept": (
        [("self.amountBet + ", "")],
        "bet-win-amount",
        ["A bet of 25 on Red should win 50, stake included; yours wins 25"],
    ),
    "None for unknown": (
        [("return self.all_outcomes[name]", "return self.all_outcomes.get(name)")],
        "lookup-unknown",
        ['"Purple" should be refused; yours goes through and gives None'],
    ),
    "00 never spun": (
        [("choice(self.bins)", "choice(self.bins[:37])")],
        "wheel-spin",
        ["Seed 58 should select 00", "00 comes up 0 times"],
    ),
    "one bin": ([SHARED], "wheel-38-bins", ["yours has 1 in 38 positions", "Bin 0 should hold 0"]),
    "shared generator": (
        [("random.Random()", "random")],
        "wheel-own-generator",
        ["should select 8, 36, 4, 16, 7; yours selects 31"],
    ),
    "unbuilt": ([("class BinBuilder", "class Draft")], "layout-complete", ["no BinBuilder was"]),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_fails_its_requirement_and_is_told_once(gate, untraced, tmp_path, fault):
    edits, requirement, told = FAULTS[fault]
    ran = gate("--against", edited(tmp_path / "mine", *edits))
    assert ran.code == 1
    assert requirement in ran.unmet
    problems = [problem for problem in ran.problems if "the wrong bets above" not in problem]
    assert len(problems) == len(told), problems
    for phrase in told:
        assert any(phrase in problem for problem in problems), problems
    assert len(ran.page.encode()) < 300_000


def test_the_books_own_shape_is_accepted_and_measured_but_untouched(gate, untraced, tmp_path):
    ran = gate("--against", edited(tmp_path / "mine"))
    assert ran.code == 0
    assert accepted_with(noted=1) in ran.said
    assert re.findall('filename="(.*?)"', (ran.out / "coverage.xml").read_text()) == [
        "mine/roulette.py"
    ]
    assert [path.name for path in (tmp_path / "mine").iterdir()] == ["roulette.py"]


def test_other_spellings_are_only_noted(gate, unmetered):
    ran = gate("--against", SOLUTIONS / "snake_case")
    assert ran.code == 0
    assert accepted_with(noted=3) in ran.said
    assert "Wheel.choose is spelt next" in ran.said


def test_what_cannot_apply_is_never_passed(gate, unmetered):
    ran = gate("--against", SOLUTIONS / "casino")
    assert ran.code == 0
    skipped = {c.get("name"): c[0].get("message") for c in ran.junit.iterfind(".//skipped/..")}
    assert skipped["A Red bet of 25 wins 50"] == "there is no class Bet yet"
    assert "no empty wheel" in skipped["A new wheel has no outcomes"]
    assert "own guard" in skipped["A stake of -600 is refused"]


def test_the_page_stays_small_when_every_bet_is_wrong(gate, untraced, tmp_path):
    shifted = "wheel.addOutcome(number, outcome)", "wheel.addOutcome((number + 1) % 38, outcome)"
    ran = gate("--against", edited(tmp_path / "mine", shifted, ("))), odds)", "))), odds + 1)")))
    assert sum(" should cover " in problem for problem in ran.problems) == 153
    assert "141 more" in ran.page
    assert len(ran.page.encode()) < 300_000
