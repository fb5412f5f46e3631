"""Drawn scenarios get the verdict that a separate model of the game gives them.

The model imports nothing from the library or the steps.
"""

import re
from random import Random

import pytest

from .faults import FAULTS
from .support import edited, features, read, scenarios, vocabulary

pytestmark = pytest.mark.usefixtures("untraced")

POCKETS = [*map(str, range(37)), "00"]
REDS = {n for n in range(1, 37) if n % 2 == (n <= 10 or 19 <= n <= 28)}
HALVES = {
    "red": REDS,
    "black": set(range(1, 37)) - REDS,
    "odd": set(range(1, 37, 2)),
    "even": set(range(2, 37, 2)),
    "low": set(range(1, 19)),
    "high": set(range(19, 37)),
}


def layout():
    """Yield the kind, the spoken name and the numbers of each bet."""
    yield from (("straight", pocket, [pocket]) for pocket in POCKETS)
    for kind, wide, deep in [
        ("split", 2, 1),
        ("split", 1, 2),
        ("street", 3, 1),
        ("corner", 2, 2),
        ("line", 3, 2),
    ]:
        for first in (3 * y + x + 1 for y in range(13 - deep) for x in range(4 - wide)):
            block = [first + 3 * y + x for y in range(deep) for x in range(wide)]
            yield kind, f"the {'/'.join(map(str, block))} {kind}", block
    for n, which in enumerate(["first", "second", "third"]):
        yield "dozen", f"the {which} dozen", range(12 * n + 1, 12 * n + 13)
        yield "column", f"the {which} column", range(n + 1, 37, 3)
    yield from (("even-money", name.title(), numbers) for name, numbers in HALVES.items())
    yield "five", "the top line", ["0", "00", 1, 2, 3]


COVERS = {name: set(map(str, numbers)) for _, name, numbers in layout()}
KINDS = {name: kind for kind, name, _ in layout()}
ODDS = {name: 36 // len(cover) - 1 for name, cover in COVERS.items()}
SPOKEN = {
    word for name in [*COVERS, *KINDS.values()] for word in re.findall("[a-z]+", name.lower())
}


class Model:
    """Plays one scenario. Each action and check returns its sentence; a check, its truth too."""

    def __init__(self, draw):
        self.draw, self.seed = draw, draw.randrange(99)
        self.spins = Random(self.seed)
        self.placed, self.waiting, self.rounds, self.ball = [], [], [], None

    def near(self, value):
        return self.draw.choice([value, value, value + 1, abs(value - 10)])

    def some_bet(self):
        kind = self.draw.choice(sorted({*KINDS.values()}))
        return self.draw.choice([name for name in COVERS if KINDS[name] == kind])

    def place(self):
        stake, bet = self.draw.choice([1, 5, 10]), self.some_bet()
        self.placed.append((stake, bet))
        self.waiting.append((stake, bet))
        forms = [
            "a bet of {} on {}",
            "I bet ${} on {}",
            "the following bets:\n|stake|bet|\n|{}|{}|",
        ]
        return "Given " + self.draw.choice(forms).format(stake, bet)

    def land(self):
        likely = sorted(COVERS[self.waiting[0][1]]) if self.waiting else POCKETS
        is_spun = self.draw.random() < 0.3
        self.ball = (
            self.spins.choice(POCKETS)
            if is_spun
            else self.draw.choice(self.draw.choice([likely, POCKETS]))
        )
        self.rounds.append([(stake, bet, self.back(stake, bet)) for stake, bet in self.waiting])
        self.waiting = []
        forms = ["the ball lands on {}", "{} comes up", "the ball lands in pocket {}"]
        return "When " + (
            "the wheel is spun" if is_spun else self.draw.choice(forms).format(self.ball)
        )

    def back(self, stake, bet):
        return stake * (ODDS[bet] + 1) * (self.ball in COVERS[bet])

    def amount(self, form, value):
        said = self.near(value)
        return form.format(said), said == value

    def checks(self):
        """Return every check that makes sense now. Those that spin come last in a scenario."""
        draw, bet, pocket = self.draw, self.some_bet(), self.draw.choice(POCKETS)
        half, kind = (
            draw.choice(sorted(HALVES)),
            draw.choice(["straight", "split", "street", "dozen"]),
        )
        held = [name for name in COVERS if pocket in COVERS[name]]
        of_kind = [name for name in COVERS if KINDS[name] == kind]
        is_in, odds, other = (
            pocket in COVERS[half.title()],
            self.near(1) or 2,
            draw.choice(["Red", "Odd"]),
        )
        n, listed = draw.randrange(1, 34), self.draw.choice([sorted(COVERS[bet]), [pocket]])
        wins, loses = (
            self.amount(f"a bet of 5 on {bet} {verb} {{}}", value)
            for verb, value in [("wins", 5 * ODDS[bet] + 5), ("should lose", 5)]
        )
        is_winner = self.ball and self.ball in COVERS[bet]
        found = [
            (wins[0], wins[1] and (not self.ball or is_winner)),
            (loses[0], loses[1] and not is_winner),
            self.amount(f"the profit from 3 on {bet} is {{}}", 3 * ODDS[bet]),
            self.amount(f"{bet} pays {{}} to 1", ODDS[bet]),
            (f"{bet} covers {', '.join(listed)}", set(listed) == COVERS[bet]),
            self.amount(f"every {kind} pays {{}}:1", ODDS[of_kind[0]]),
            self.amount(f"there are {{}} {kind} bets", len(of_kind)),
            self.amount(f"{{}} numbers are {half}", 18),
            self.amount("there are {} green pockets", 2),
            self.amount("the table has {} bets", len(COVERS)),
            self.amount("the wheel has {} pockets", 38),
            self.amount(f"bin {pocket} holds {{}} outcomes", len(held)),
            self.amount(
                f"staking 1 on {bet} once for each bin gets back {{}}",
                len(COVERS[bet]) * (ODDS[bet] + 1),
            ),
            (f"{pocket} is {half}", is_in),
            (f"{pocket} is not {half}", not is_in),
            (f"there is no bet on the split between {n} and {n + 1}", n % 3 == 0),
            (
                f"bin 0 holds only 0 and {(five := draw.choice(['the top line', 'Red']))}",
                five != "Red",
            ),
            (f"bin {pocket} lists {half} once", is_in),
            (f"a stake of {(stake := draw.choice([0, 1, 2.5]))} is refused", stake != 1),
            (f"position {(position := draw.choice([-1, 37, 38]))} is refused", position != 37),
            (f"fetching position {n} gives bin {(got := self.near(n))}", got == n),
            (f'looking up "Red" gives its outcome at {odds}:1', odds == 1),
            (f'looking up "{(name := draw.choice(["Red", "Mauve"]))}" is refused', name != "Red"),
            (
                f'a stake of 0 is refused\nAnd the refusal says "{(said := draw.choice("0?"))}"',
                said != "?",
            ),
            (f"adding Red at {odds}:1 to bin 1 is refused", odds != 1),
            (f"outcomes Red at 1:1 and {other} at 1:1 are equal", other == "Red"),
            (f"outcomes Red at 1:1 and {other} at 1:1 differ", other != "Red"),
            (f'the outcome Red reads "{other} (1:1)"', other == "Red"),
            ("every bin is empty", False),
            *[
                (text, True)
                for text in ALWAYS_TRUE
                if "spins" not in text and text not in NEEDS_A_BET
            ],
        ]
        if self.placed:
            stake, last = self.placed[-1]
            found += [
                self.amount(f"I have {{}} on {last}", sum(s for s, b in self.waiting if b == last)),
                self.amount("the player has {} separate bets", len(self.waiting)),
                (f"the bet shares its outcome with bin {pocket}", pocket in COVERS[last]),
                ("the bet differs from the one before it", len(self.placed) > 1),
                ("the bet has left its outcome as it was", True),
                ("asking what the bet wins or loses does not change it", True),
                (f'the bet reads "{stake} on Red (1:1)"', last == "Red"),
                (
                    f"the bet's repr reads \"Bet(amount={stake}, outcome=Outcome('Red', 1))\"",
                    last == "Red",
                ),
            ]
            found += [self.amount("the bet pays {} to 1", ODDS[last])] * (len(self.placed) == 1)
        if self.ball:
            found += [
                (
                    f"the winning number is {(said := draw.choice([pocket, self.ball]))}",
                    said == self.ball,
                ),
                (f"the winning bin holds {bet}", is_winner),
                ("paying Red at 2:1 is refused", self.ball in COVERS["Red"]),
            ]
        return found + (self.money_checks() if any(self.rounds) else [])

    def money_checks(self):
        last, wins = self.rounds[-1], self.draw.random() < 0.5
        verb, gain = (
            "win" if wins else "lose",
            sum(b - s for each in self.rounds for s, _, b in each),
        )
        all_end = all(bool(back) == wins for _, _, back in last)
        found = [
            self.amount("the player should get back {}", sum(back for _, _, back in last)),
            self.amount(
                "the payout is {} excluding the stake", sum(b - s for s, _, b in last if b)
            ),
            self.amount("the house keeps {}", sum(stake for stake, _, back in last if not back)),
            self.amount(f"I am {{}} {'ahead' if gain > 0 else 'behind'}", abs(gain)),
            ("the player breaks even", gain == 0),
        ]
        for _, bet, back in last[:1]:
            found += [
                (f"the bet on {bet} {verb}s", bool(back) == wins),
                self.amount(
                    f"the money on {bet} brings back {{}}", sum(b for _, n, b in last if n == bet)
                ),
                (f"all bets {verb}", all_end),
            ]
        return found + {
            1: [(f"the bet {verb}s", all_end)],
            2: [(f"both bets {verb}", all_end)],
        }.get(len(last), [])

    def spinning_checks(self):
        draw, fresh = self.draw, Random(7).choice(POCKETS)
        spin, least = self.spins.choice(POCKETS), draw.choice([0, 9])
        return [
            (f"the next spin selects bin {(said := draw.choice([spin, '0']))}", said == spin),
            (f"seed 7 selects bin {(said := draw.choice([fresh, '0']))}", said == fresh),
            (f"in 38 spins, every bin comes up {least} to 38 times", least == 0),
            *[(text, True) for text in ALWAYS_TRUE if "spins" in text],
        ]


ALWAYS_TRUE = {
    # Of a right library, so each has the fault that shows it can fail.
    "seed 7 gives the same spins twice": "reseeding",
    "two new wheels give different spins": "a fixed seed",
    "the wheel spins with a generator of its own": "the shared generator",
    "in 9 spins, the ball always lands in a bin": "a spin gives a number",
    "another wheel has no bet on Red": "bins shared between wheels",
    'looking up "Red" on another wheel is refused': "names shared between wheels",
    "every bet on the table can be looked up by its name": "Odd cannot be looked up",
    "every outcome on the table equals its namesake and no other": "no equality",
    "every bin says truly which outcomes are in it": "in is wrong for some",
    "changing the name or the odds of Red is refused": "__eq__ without __hash__",
    "the bet has left its outcome as it was": "a win changes the outcome",
    "asking what the bet wins or loses does not change it": "losing empties the bet",
}
NEEDS_A_BET = [text for text in ALWAYS_TRUE if text.startswith(("the bet", "asking"))]


def draw_scenario(draw, turn):
    """Return steps of which only the last may be false, and whether it is true."""
    model = Model(draw)
    steps = [f"Given an American wheel\nAnd the wheel is seeded with {model.seed}"]
    for _ in range(draw.randrange(7)):
        if draw.random() < 0.2:
            steps.append(
                "Then "
                + draw.choice([t for t, holds in model.checks() if holds and "every" not in t])
            )
        else:
            steps.append(model.place() if draw.random() < 0.6 else model.land())
    if model.waiting and draw.random() < 0.7:
        steps.append(model.land())
    checks = model.checks() + model.spinning_checks()
    text, holds = min(checks, key=lambda check: turn(*check))
    turn(text, holds, is_taken=True)
    return "\n".join([*steps, f"Then {text}"]), bool(holds)


def function_of(text):
    return vocabulary().for_step(text.rpartition("And ")[2], "then")[0].step_func


def test_a_true_scenario_passes_and_a_false_one_fails_at_its_last_step(gate, tmp_path):
    draw, seen = Random(1), {}

    def turn(text, holds, is_taken=False):
        """The check that has been drawn least often, with this truth, comes next."""
        key = re.sub(r"[\d/]+|\b(" + "|".join(SPOKEN) + r")\b", "", text.lower()), bool(holds)
        seen[key] = seen.get(key, 0) + is_taken
        return seen[key] + draw.random()

    drawn = [draw_scenario(draw, turn) for _ in range(300)]
    drawn.append(("Given an empty wheel\nThen every bin is empty", True))
    text = scenarios(*(body for body, _ in drawn), start="")
    folder = features(tmp_path / "f", text)
    ran, cases = gate("--features", folder), read(folder).cases
    lines = {problem["line"] for problem in ran.result["problems"]}
    for (body, holds), status, case in zip(drawn, ran.statuses, cases, strict=True):
        assert (status, case.steps[-1].line in lines) == (
            ("passed", False) if holds else ("failed", True)
        ), body
    thens = {d.step_func for d in vocabulary().definitions if d.type == "then"}
    ends = {
        (function_of(case.steps[-1].text), holds)
        for case, (_, holds) in zip(cases, drawn, strict=True)
    }
    assert {function for function, holds in ends if holds} == thens
    assert {f for f, holds in ends if not holds} == thens - set(map(function_of, ALWAYS_TRUE))


@pytest.mark.parametrize(("check", "fault"), ALWAYS_TRUE.items())
def test_a_check_that_a_right_library_always_passes_can_fail(
    gate, untraced, tmp_path, check, fault
):
    edits = FAULTS[fault].edits + [("odds: int\n", "odds: int\n    __hash__ = lambda s: 0\n")] * (
        "hash" in fault
    )
    text = scenarios(f"Given a bet of 5 on Red\nWhen 1 comes up\nThen {check}")
    ran = gate(
        "--features", features(tmp_path / "f", text), "--against", edited(tmp_path / "mine", *edits)
    )
    assert [problem["line"] for problem in ran.result["problems"]] == [7]
