"""The whole specification on right solutions, and on those that stop at an earlier chapter."""

import re
import tomllib

import pytest

from tests.gate.direct import REQUIREMENTS, own_specification, room_for_additions
from tests.gate.support import NO_BET, NO_BUILDER, RELEASED, ROOT, SOLUTIONS, STAKE_KEPT, edited

RELEASED_REGISTER = tomllib.loads((RELEASED / "requirements.toml").read_text("utf-8"))
GUARDS = {id for id, entry in RELEASED_REGISTER.items() if entry["kind"] == "decision"}
NO_LOOK_UP = "def getOutcome(", "def later("


def guards_now():
    requirements = own_specification().requirements
    return {name for name in REQUIREMENTS if requirements[name].kind == "decision"}


def chapter(name):
    requirements = own_specification().requirements
    return {id for id in REQUIREMENTS if requirements[id].chapter == name}


def test_the_books_own_shape_is_accepted_briefly_and_measured_but_untouched(
    real_gate, untraced, tmp_path
):
    ran = real_gate("--features", RELEASED, "--against", edited(tmp_path / "mine"))
    assert (ran.code, ran.having("noted"), ran.having("not applicable")) == (
        0,
        {"bet-repr"},
        GUARDS,
    )
    assert len(ran.output.splitlines()) < 20
    covered = re.findall('filename="(.*?)"', (ran.out / "coverage.xml").read_text())
    assert covered == ["mine/roulette.py"]
    assert [path.name for path in (tmp_path / "mine").iterdir()] == ["roulette.py"]


def test_other_spellings_are_only_noted(gate, untraced):
    ran = gate("--against", SOLUTIONS / "snake_case")
    assert (ran.code, ran.having("noted")) == (0, {"outcome-text", "bet-text", "bet-repr"})
    assert "Wheel.choose is spelt next" in ran.output


def test_numbers_in_a_name_need_not_be_those_covered(gate, untraced, tmp_path):
    edits = [
        (
            f'"Split {{}}", 17, [n, n + {k}]',
            f'f"{{n}} by {k}".replace("by ", "+"), 17, [n, n + {k}]',
        )
        for k in (1, 3)
    ]
    assert gate("--against", edited(tmp_path / "mine", *edits)).code == 0


def test_names_that_only_count_and_a_copy_from_a_lookup_are_no_faults(gate, untraced, tmp_path):
    edits = [
        ('"Street {}"', 'f"Street {row + 1}"'),
        ('"Line {}"', 'f"Line {row + 1}-{row + 2}"'),
        ('"Split {}", 17, [n, n + 3]', 'f"Split {n:02}/{n + 3:02}", 17, [n, n + 3]'),
        ("return self.all_outcomes[name]", "return Outcome(name, self.all_outcomes[name].odds)"),
    ]
    ran = gate("--against", edited(tmp_path / "mine", *edits))
    assert (ran.code, ran.having("noted")) == (0, {"bet-repr", "lookup-locates"})


BY_HAND = "@dataclass\nclass Bet:\n", "class Bet:\n    def {}:\n        self.amountBet = amount\n"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (BY_HAND[0], BY_HAND[1].format("_init_(self, amount, outcome)"), "never calls Bet._init_"),
        (BY_HAND[0], BY_HAND[1].format("__init(self, amount, outcome)"), "never calls Bet.__init;"),
        (BY_HAND[0], BY_HAND[1].format("__init__(amount, outcome)"), "Bet.__init__ lacks self"),
        ("def __init__(self)", "def _init_(self)", "roulette.py:26: Python never calls Wheel"),
        ("def __init__(self)", "def __init__()", "roulette.py:26: Wheel.__init__ lacks self"),
    ],
)
def test_a_typo_in_a_constructor_is_named(gate, tmp_path, old, new, cause):
    [problem] = gate("--against", edited(tmp_path / "mine", (old, new))).problems
    assert cause in problem


def test_a_forgotten_import_of_reduce_is_a_name_error(gate, untraced, tmp_path):
    mine = edited(tmp_path / "mine", ("amount * self.odds", "reduce(max, [amount * self.odds])"))
    ran = gate("--against", mine, about={"outcome-win-amount"})
    assert (ran.code, ran.unmet) == (1, {"outcome-win-amount"})
    assert "NameError: name 'reduce' is not defined" in ran.problems[0]


def test_what_cannot_apply_is_never_passed(gate, untraced):
    ran = gate("--against", SOLUTIONS / "casino")
    assert (ran.code, ran.result["through_chapter"]) == (0, "builder")
    others = {"wheel-starts-empty", "lookup-locates", "bet-by-name"}
    assert ran.having("not applicable") == guards_now() | chapter("bet") | others
    assert "Accepted through the Bin Builder chapter" in ran.output


def test_the_wheel_chapter_is_judged_on_its_own_deliverable(gate, untraced, tmp_path):
    mine = edited(tmp_path / "mine", NO_BUILDER, NO_BET, NO_LOOK_UP)
    ran = gate("--against", mine, "--chapter", "wheel")
    assert (ran.code, ran.having("met")) == (0, chapter("wheel"))
    assert "Accepted through the Wheel chapter" in ran.output

    ran = gate("--against", mine)
    [problem] = ran.problems
    assert (ran.code, ran.unmet, ran.having("met")) == (1, set(), chapter("wheel"))
    assert "no BinBuilder was found" in problem
    assert "--chapter wheel" in problem
    assert "It passes through the Wheel chapter" in ran.output


def test_the_wheel_and_bet_chapters_are_judged_without_the_table(gate, untraced, tmp_path):
    mine = edited(tmp_path / "mine", NO_BUILDER)
    [problem] = gate("--against", mine).problems
    assert "add --chapter wheel,bet" in problem

    ran = gate("--against", mine, "--chapter", "Bet, wheel")
    assert ran.having("met") | ran.having("noted") == chapter("wheel") | chapter("bet")
    assert (ran.code, ran.result["through_chapter"]) == (0, "wheel")
    assert "Accepted for the Wheel and Bet chapters" in ran.output


@pytest.mark.parametrize(
    ("edit", "unmet"),
    [(STAKE_KEPT, {"bet-win-amount"}), (NO_LOOK_UP, {"lookup-by-name"}), (NO_BET, set())],
)
def test_without_the_table_a_fault_in_the_bet_chapter_counts(gate, untraced, tmp_path, edit, unmet):
    mine = edited(tmp_path / "mine", NO_BUILDER, edit)
    ran = gate("--against", mine, "--chapter", "wheel,bet")
    assert (ran.code, ran.unmet) == (1, unmet)


@pytest.mark.parametrize(("due", "code"), [("builder", 0), ("bet", 1)])
def test_a_bet_is_needed_only_when_it_is_due(gate, untraced, tmp_path, due, code):
    ran = gate("--against", edited(tmp_path / "mine", NO_BET), "--chapter", due)
    assert ran.code == code
    assert ["there is no class Bet yet" in problem for problem in ran.problems] == [True] * code


def test_a_later_chapters_faults_do_not_count(gate, untraced, tmp_path):
    mine = edited(tmp_path / "mine", ('place("00"', '1 / 0; place("00"'))
    assert gate("--against", mine, "--chapter", "wheel").code == 0


def test_the_same_solution_gives_the_same_text(gate, untraced, tmp_path):
    reseeds = "return self.rng.choice", "self.rng.seed(); return self.rng.choice"
    gives_an_object = "return self.all_outcomes[name]", "return {object(), name, 'x'} and object()"
    mine = edited(
        tmp_path / "mine", reseeds, gives_an_object, ('odds}:1)"', 'odds}:1) {object()}"')
    )
    # Of these, a wheel that reseeds itself passes some by luck.
    options = "--against", mine, "--tags", "not (@req:wheel-spin or @req:wheel-seeded-outcome)"
    about = {"wheel-seed-1", "wheel-independent"}
    first, second = (gate(*options, about=about).output for _ in "12")
    assert first == second
    assert first.count("<object object>") > 2


def test_the_page_stays_usable_when_every_bet_is_wrong(gate, untraced, tmp_path):
    shifted = "wheel.addOutcome(number, outcome)", "wheel.addOutcome((number + 1) % 38, outcome)"
    mine = edited(tmp_path / "mine", shifted, ("))), odds)", "))), odds + 1)"))
    ran = gate("--against", mine)
    assert sum(", but pays " in problem for problem in ran.problems) == 153
    assert ran.page.count(">Show it</button>") == 153
    assert len(ran.page.encode()) < 500_000 + room_for_additions()


def test_the_gates_markers_never_show(gate, untraced, tmp_path):
    one_set = (
        "class Bin(set):\n    pass",
        "class Bin:\n    outcomes = set()\n    add = outcomes.add",
    )
    copies = "return self.bins[number]", "return list(self.bins[number].outcomes)"
    ran = gate("--against", edited(tmp_path / "mine", one_set, copies), about=set())
    assert "wheel-add-outcome" in ran.unmet
    assert "s marker" not in ran.output + ran.page
    assert "Lucky" not in " ".join(ran.result["notes"])


def test_bins_that_are_alike_cannot_be_spun_without_add_outcome(gate, tmp_path):
    edits = ("tuple(Bin() for _ in range(38))", "(frozenset(),) * 38"), ("def addOutcome", "def f")
    ran = gate("--against", edited(tmp_path / "mine", *edits), "--chapter", "wheel")
    assert (ran.unmet, len(ran.problems)) == ({"wheel-add-outcome"}, 1)


def test_a_wheel_of_39_bins_gets_its_page(gate, tmp_path):
    edits = ("in range(38))", "in range(39))"), ("35, [37]", "35, [38]"), ("0, 37, 1", "0, 38, 1")
    ran = gate("--against", edited(tmp_path / "mine", *edits), "features/03-single-numbers.feature")
    assert ran.code == 1
    assert 'data-bet="Five Bet"' in ran.page


def test_strict_excuses_nothing(gate, untraced, tmp_path):
    options = "--strict", "--features", RELEASED, "--against"
    assert set(gate(*options, ROOT / "roulette").statuses) == {"passed"}
    ran = gate(*options, edited(tmp_path / "mine", ("frozen=True", "unsafe_hash=True")))
    assert {"guard-stake", "guard-read-only"} <= ran.unmet
    assert "every scenario must pass, and 1 did not: The bet's repr" in ran.output
