"""Every requirement's check can fail, one fault is told as one fault, and two as two."""

from random import Random

import pytest

from tests.gate.direct import REQUIREMENTS
from tests.gate.faults import ADD, CHOOSE, FAULTS, NO_LOSE, REGISTER_NAME
from tests.gate.support import BOOK, DOZENS, NO_BET, NO_BUILDER, RELEASED, STAKE_KEPT, edited

TRACED = {"no Five Bet", "no loseAmount", "23 is black", "splits share a name"}
"""A few count towards the gate's own coverage. To trace them all would double their time."""


def assert_told(ran, unmet, phrases):
    assert (ran.code, ran.unmet) == (1, set(unmet.split())), ran.output
    assert len(ran.problems) == len(phrases), ran.output
    assert [phrase for phrase in phrases if phrase not in "\n".join(ran.problems)] == []


def test_every_known_requirement_has_a_fault_that_makes_it_unmet():
    assert {id for fault in FAULTS.values() for id in fault.unmet.split()} == REQUIREMENTS


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_makes_exactly_its_own_requirements_unmet(gate, planted, name, request):
    if name not in TRACED:
        request.getfixturevalue("untraced")
    fault = FAULTS[name]
    ran = gate(*planted(fault), about=set(fault.unmet.split()))
    assert_told(ran, fault.unmet, fault.messages)
    for problem, phrase in zip(ran.problems, fault.messages, strict=True):
        assert phrase in problem


@pytest.mark.parametrize("name", ["23 is black", "no loseAmount", "-1 is 00"])
def test_the_real_worker_and_its_stand_in_agree(gate, real_gate, untraced, planted, name):
    options = "--features", RELEASED, *(planted(FAULTS[name]) or ["--against", "built-in"])
    real, quick = real_gate(*options).result, gate(*options).result
    assert real["exit_code"] == 1
    for result in real, quick:
        for requirement in result["requirements"]:
            del requirement["functions"]
    for key in "verdict", "requirements", "scenarios", "problems", "notes":
        assert real[key] == quick[key]


PARTS = [
    ["00 never spun", "a spin gives a number", "reseeding", "no generator", "a fixed seed"],
    ["get wraps at 37"],
    ["low", "dozens", "last line", "no Five Bet", "36 left out", "streets overpaid"],
    ["None for unknown", "a crash for unknown", "names shared between wheels"],
    ["stake kept", "a loss is negative", "no loseAmount", "the stake is doubled"],
]


@pytest.mark.parametrize("seed", range(8))
def test_two_faults_in_unrelated_parts_are_both_told(gate, untraced, tmp_path, seed):
    draw = Random(seed)
    a, b = (FAULTS[draw.choice(part)] for part in draw.sample(PARTS, 2))
    unmet = f"{a.unmet} {b.unmet}"
    ran = gate("--against", edited(tmp_path / "mine", *a.edits, *b.edits), about=set(unmet.split()))
    told = [phrase.partition(" (at ")[0] for phrase in a.messages + b.messages]
    assert_told(ran, unmet, told)


NO_ADD = [
    (BOOK[BOOK.index("    def addOutcome") : BOOK.index("    def get(")], ""),
    (
        "wheel.addOutcome(number, outcome)",
        f"{ADD}; {REGISTER_NAME.strip()}".replace("self", "wheel"),
    ),
]
NO_RNG = ("self.rng = random.Random()", "pass")
TWO_FAULTS = {
    "no addOutcome, and a wrong bet": (
        [*NO_ADD, ("range(19, 37)", "range(20, 37)")],
        "wheel-add-outcome layout-outside",
        ["should have addOutcome", "High lacks 19"],
    ),
    "no rng, and no builder": (
        [NO_RNG, ("self.rng.choice", "random.choice"), NO_BUILDER, NO_BET],
        "wheel-own-generator",
        ["should have rng", "no BinBuilder was found. If you have got as far as the Wheel chapter"],
    ),
    "no addOutcome, and an idle builder": (
        [NO_ADD[0], ("wheel.addOutcome(number, outcome)", "pass")],
        "wheel-add-outcome",
        ["should have addOutcome", "the builder leaves them so"],
    ),
    "no rng, and a spin that gives a tuple": (
        [NO_RNG, (CHOOSE, "return 7, random.choice(self.bins)")],
        "wheel-own-generator wheel-spin",
        ["should have rng", "of the type tuple"],
    ),
    "a wrong Red, a missing split, and a wrong loss": (
        [
            ("21, 23,", "21,"),
            ("if n % 3:", "if n % 3 and n > 1:"),
            *FAULTS["a loss is negative"].edits,
        ],
        "layout-outside layout-inside layout-splits bet-lose-amount",
        ["Split 1-2 is missing", "Red lacks 23", "Black should not cover 23", "it loses -25"],
    ),
    "underpaid splits, and a stake that is kept": (
        [("17, [n, n + 1]", "11, [n, n + 1]"), ("17, [n, n + 3]", "11, [n, n + 3]"), STAKE_KEPT],
        "layout-inside layout-splits bet-win-amount",
        ["but pays 11:1", "should win 50, stake included"],
    ),
    "no Red, no splits, and a wrong loss": (
        [
            ('place("Red", 1, REDS)', "pass"),
            ("if n % 3:", "if False:"),
            ("if n < 34:", "if False:"),
            *FAULTS["a loss is negative"].edits,
        ],
        "layout-inside layout-splits layout-outside bet-lose-amount",
        ["Split 1-2 is missing", "it loses -10"],
    ),
    "a broken builder, and three faults in Bet": (
        [
            *FAULTS["the builder crashes"].edits,
            *FAULTS["a loss is negative"].edits,
            *FAULTS["like bets are one object"].edits,
            STAKE_KEPT,
        ],
        "layout-complete bet-lose-amount bet-identity bet-win-amount",
        ["ZeroDivisionError", "it loses -10", "2 separate bets", "should win 360"],
    ),
    "dozens at a street's odds, and no streets": (
        [DOZENS, ("range(12):", "range(0):")],
        "layout-outside layout-inside layout-streets",
        ["Street 1-2-3 is missing", *(f"Dozen {n} should pay 2:1, but pays 11:1" for n in "123")],
    ),
    "streets at a dozen's odds, and no dozens": (
        [('"Street {}", 11', '"Street {}", 2'), ('place(f"Dozen', 'False and place(f"Dozen')],
        "layout-outside layout-inside layout-streets",
        ["Street 1-2-3 should pay 11:1, but pays 2:1", *(f"Dozen {n} is missing" for n in "123")],
    ),
    "three methods missing": (
        [*NO_ADD, NO_LOSE, ("def get(", "def other(")],
        "wheel-add-outcome wheel-get-bin bet-lose-amount",
        ["should have addOutcome", "should have get;", "should have loseAmount"],
    ),
}


@pytest.mark.parametrize("name", TWO_FAULTS)
def test_a_fault_hides_only_what_it_could_have_caused(gate, untraced, tmp_path, name):
    edits, unmet, told = TWO_FAULTS[name]
    ran = gate("--against", edited(tmp_path / "mine", *edits), about=set(unmet.split()))
    assert_told(ran, unmet, told)


def test_a_bet_is_judged_on_the_tables_outcome_if_no_other_can_be_made(gate, untraced, planted):
    ran = gate(*planted(FAULTS["odds must be a Fraction"]))
    about_a_bet = {name for name in REQUIREMENTS if name.startswith("bet-")}
    assert about_a_bet - ran.having("met") == {"bet-repr"} < ran.having("noted") | {"outcome-text"}


def test_a_wrong_count_follows_a_fault_that_touches_its_numbers(gate, untraced, tmp_path):
    no_lines = edited(tmp_path / "mine", ("range(11)", "range(1, 10)"))
    ran = gate("--against", no_lines, "--tags", "@req:layout-lines or @req:layout-outcome-count")
    reasons = {each["name"]: each["reason"] for each in ran.result["scenarios"]}
    assert "Line 1-2-3-4-5-6 is missing" in reasons["Bets that each number pays [2 | 14]"]
    assert "Line 31-32-33-34-35-36 is missing" in reasons["Bets that each number pays [35 | 13]"]


def test_a_wrong_bet_on_a_wheel_that_builds_itself_is_not_the_bets_fault(gate, untraced, tmp_path):
    builds = "self.all_outcomes = {}", "self.all_outcomes = {}; BinBuilder().buildBins(self)"
    mine = edited(tmp_path / "mine", builds, ('place("{}", 35,', 'place("{}", 35 - (n == 7),'))
    by_name = "odds: int\n", "odds: int = __import__('dataclasses').field(compare=False)\n"
    mine.write_text(mine.read_text().replace(*by_name, 1))
    assert gate("--against", mine).unmet == {"layout-straight"}
