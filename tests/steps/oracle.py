"""A model of one scenario, which knows whether each Then is true of it.

It imports nothing from the library or the steps. Each check comes as its text and its truth. Which
truths occur follows from the situation, and never from the draw.
"""

from random import Random
from typing import NamedTuple

from tests.bdd.layout import COVERS, HALVES, KINDS, ODDS, POCKETS

SPIN = "When the wheel is spun"
ALWAYS_TRUE = {
    # Of a right library, so each has the fault that shows it can fail.
    "seed 7 gives the same spins twice": "reseeding",
    "two new wheels give different spins": "a fixed seed",
    "the wheel spins with a generator of its own": "the shared generator",
    "in 9 spins, the ball always lands in a bin": "a spin gives a number",
    "in 9 spins, no bin changes its position": "a spin shuffles the bins",
    'looking up "Red" gives the very outcome that its bins hold': "a lookup makes a new outcome",
    "another wheel has no bet on Red": "bins shared between wheels",
    'looking up "Red" on another wheel is refused': "names shared between wheels",
    "every bet on the table can be looked up by its name": "Odd cannot be looked up",
    "every outcome on the table equals its namesake and no other": "no equality",
    "every bin says truly which outcomes are in it": "in is wrong for some",
    "changing the name or the odds of Red is refused": "outcomes can be changed",
    "the bet has left its outcome as it was": "a win changes the outcome",
    "asking what the bet wins or loses does not change it": "losing empties the bet",
}


class Staked(NamedTuple):
    stake: int
    bet: str
    back: int = 0


def figure(form, value, is_possible=True):
    """Return a sentence with the right figure, and with a wrong one."""
    return [(form.format(value), is_possible), (form.format(value + 1), False)]


def either(form, right, wrong):
    return [(form.format(right), True), (form.format(wrong), False)]


class Model:
    def __init__(self, draw):
        seed = draw.randrange(99)
        self.draw = draw
        self.steps = ["Given an American wheel", f"And the wheel is seeded with {seed}"]
        self.spins = Random(seed)
        self.placed = []
        self.waiting = []
        self.rounds = []
        self.ball = None

    def some_bet(self):
        kind = self.draw.choice(sorted({*KINDS.values()}))
        return self.draw.choice([name for name in COVERS if KINDS[name] == kind])

    def inside(self, bet):
        return self.draw.choice(sorted(COVERS[bet]))

    def outside(self, bet):
        return self.draw.choice([pocket for pocket in POCKETS if pocket not in COVERS[bet]])

    def place(self, bet=None):
        staked = Staked(5, bet) if bet else Staked(self.draw.choice([1, 5, 10]), self.some_bet())
        self.placed.append(staked)
        self.waiting.append(staked)
        forms = [
            "a bet of {} on {}",
            "I bet ${} on {}",
            "the following bets:\n|stake|bet|\n|{}|{}|",
        ]
        self.steps.append("Given " + self.draw.choice(forms).format(*staked))

    def land(self, pocket, is_spun=False):
        forms = ["the ball lands on {}", "{} comes up", "the ball lands in pocket {}"]
        if self.steps[-1] == SPIN:  # or the two would be one spin
            self.steps.append(f"Then the winning number is {self.ball}")
        if is_spun:
            self.steps.append(SPIN)
        self.steps.append("When " + self.draw.choice(forms).format(pocket))
        self._settle(pocket)

    def spin_to_a_named_pocket(self):
        self.land(self._next_pocket(), is_spun=True)
        self.spins.choice(POCKETS)

    def _next_pocket(self):
        ahead = Random()
        ahead.setstate(self.spins.getstate())
        return ahead.choice(POCKETS)

    def spin(self):
        self.steps.append(SPIN)
        self._settle(self.spins.choice(POCKETS))

    def _settle(self, pocket):
        self.ball = pocket
        self.rounds.append([each._replace(back=self._back(each)) for each in self.waiting])
        self.waiting = []

    def _back(self, staked):
        return staked.stake * (ODDS[staked.bet] + 1) if self.wins(staked.bet) else 0

    def wins(self, bet):
        return self.ball in COVERS[bet]

    def checks_of_play(self):
        """Return every check of the bets and the ball that makes sense now."""
        found = self._of_a_stake() + self._of_spins()
        if self.placed:
            found += self._of_the_bets()
        if self.ball:
            found += self._of_the_ball()
        if any(self.rounds):
            found += self._of_the_money() + self._of_the_winners()
        return found

    def checks_of_the_table(self):
        """Return those whose truth no play changes."""
        always = [(text, True) for text in ALWAYS_TRUE if "the bet " not in text]
        return self._of_the_layout() + self._of_the_code() + always

    def _of_a_stake(self):
        bet = self.some_bet()
        is_open = self.ball and bet in [each.bet for each in self.waiting]
        may_win = not is_open and (not self.ball or self.wins(bet))
        return [
            *figure(f"a bet of 5 on {bet} wins {{}}", 5 * ODDS[bet] + 5, may_win),
            *figure(f"a bet of 5 on {bet} should lose {{}}", 5, not (is_open or self.wins(bet))),
            *figure(f"the profit from 3 on {bet} is {{}}", 3 * ODDS[bet], may_win),
        ]

    def _of_spins(self):
        following = self._next_pocket()
        return either("the next spin selects bin {}", following, self.outside(following))

    def _of_the_bets(self):
        stake, last, _ = self.placed[-1]
        on_last = sum(each.stake for each in self.waiting if each.bet == last)
        shown = f"Bet(amount={stake}, outcome=Outcome('Red', 1))"
        found = [
            *figure(f"I have {{}} on {last}", on_last),
            *figure("the player has {} separate bets", len(self.waiting)),
            *either(
                "the bet shares its outcome with bin {}", self.inside(last), self.outside(last)
            ),
            ("the bet differs from the one before it", len(self.placed) > 1),
            (f'the bet reads "{stake} on Red (1:1)"', last == "Red"),
            (f'the bet\'s repr reads "{shown}"', last == "Red"),
            *[(text, True) for text in ALWAYS_TRUE if "the bet " in text],
        ]
        if len(self.placed) == 1:
            has_paid = bool(self.waiting) or any(each.back for each in self.rounds[-1])
            found += figure("the bet pays {} to 1", ODDS[last], has_paid)
            if last == "Red":
                found += figure("my Red bet pays {} to 1", 1, has_paid)
        return found

    def _of_the_ball(self):
        other = self.outside(self.ball)
        bet = self.some_bet()
        waiting = [each.bet for each in self.waiting]
        is_outside_waiting = any(len(COVERS[name]) >= 12 for name in waiting)
        return [
            *either("the winning number is {}", self.ball, other),
            *either("the winning bin holds {}", self.ball, other),
            ("paying Red at 2:1 is refused", self.wins("Red")),
            (f"{bet} wins", self.wins(bet) and bet not in waiting),
            (f"{bet} loses", not self.wins(bet) and bet not in waiting),
            ("all outside bets lose", self.ball in ("0", "00") and not is_outside_waiting),
        ]

    def _of_the_money(self):
        last = self.rounds[-1]
        gain = sum(each.back - each.stake for settled in self.rounds for each in settled)
        back = sum(each.back for each in last)
        profit = sum(each.back - each.stake for each in last if each.back)
        return [
            *figure("the player should get back {}", back),
            *figure("the payout is {} excluding the stake", profit),
            *figure("I win {} plus my stakes", profit, all(each.back for each in last)),
            *figure("I win {} with the stake", back, back > 0),
            *figure("the house keeps {}", sum(each.stake for each in last if not each.back)),
            *figure(f"I am {{}} {'ahead' if gain > 0 else 'behind'}", abs(gain)),
            ("the player breaks even", gain == 0),
        ]

    def _of_the_winners(self):
        last = self.rounds[-1]
        if not last:
            return []
        bet = last[0].bet
        on_it = sum(each.back for each in last if each.bet == bet)
        is_over = bet not in [each.bet for each in self.waiting]
        found = figure(f"the money on {bet} brings back {{}}", on_it, is_over)
        if is_over and bet != "the top line":
            found += figure(f"the bet on {bet} pays {{}}:1", ODDS[bet], self.wins(bet))
        found.append(("I lose my stake", not self.waiting and not any(each.back for each in last)))
        for verb, wins in ("win", True), ("lose", False):
            all_end = all(bool(each.back) == wins for each in last) and not self.waiting
            found += [
                (f"the bet on {bet} {verb}s", self.wins(bet) == wins and is_over),
                (f"my {bet} bet {verb}s", self.wins(bet) == wins and is_over),
                (f"all bets {verb}", all_end),
                (f"the bet {verb}s", all_end and len(last) == 1),
                (f"both bets {verb}", all_end and len(last) == 2),
            ]
        return found

    def _of_the_layout(self):
        bet = self.some_bet()
        pocket = self.draw.choice(POCKETS)
        half = self.draw.choice(sorted(HALVES)).title()
        kind = self.draw.choice(["straight", "split", "street", "dozen"])
        of_kind = [name for name in COVERS if KINDS[name] == kind]
        held = [name for name in COVERS if pocket in COVERS[name]]
        full_round = len(COVERS[bet]) * (ODDS[bet] + 1)
        return [
            *figure(f"{bet} pays {{}} to 1", ODDS[bet]),
            *either(f"{bet} covers {{}}", ", ".join(sorted(COVERS[bet])), self.outside(bet)),
            *either(f"{bet} includes {{}}", self.inside(bet), self.outside(bet)),
            *either("00 and {} are green", 0, 1),
            *either("{} is green", "00", self.draw.choice([1, 2])),
            *either("{} is neither odd nor red", 2, self.draw.choice([11, 12])),
            *either("Split 1-2 pays 17:1 on 1 and {}", 2, 3),
            *either(f"{self.inside(half)}, {{}} are {half}", self.inside(half), self.outside(half)),
            *figure(f"a {kind} bet pays {{}} to 1", ODDS[of_kind[0]]),
            *figure(f"every {kind} pays {{}}:1", ODDS[of_kind[0]]),
            *figure(f"there are {{}} {kind} bets", len(of_kind)),
            *figure(f"{{}} numbers are {half}", 18),
            *figure("there are {} green pockets", 2),
            *figure("the table has {} bets", len(COVERS)),
            *figure("the wheel has {} pockets", 38),
            *figure(f"bin {pocket} holds {{}} outcomes", len(held)),
            *figure(f"staking 1 on {bet} once for each bin gets back {{}}", full_round),
            *either(f"{{}} is {half}", self.inside(half), self.outside(half)),
            *either(f"{{}} is not {half}", self.outside(half), self.inside(half)),
            *either(f"bin {{}} lists {half} once", self.inside(half), self.outside(half)),
            *either("there is no bet on the split between {}", "6 and 7", "7 and 8"),
            *either("bin 0 holds only 0 and {}", "the top line", "Red"),
            ("every bin is empty", False),
        ]

    def _of_the_code(self):
        first = Random(7).choice(POCKETS)
        return [
            *either("a stake of {} is refused", self.draw.choice([0, 2.5]), 1),
            *either("a bet of {} on the top line is refused", self.draw.choice([0, 2.5]), 1),
            *either("a bet on {} is refused", "Mauve", self.some_bet()),
            *either("position {} is refused", self.draw.choice([-1, 38]), 37),
            *figure("fetching position 9 gives bin {}", 9),
            *figure('looking up "Red" gives its outcome at {}:1', 1),
            *either('looking up "{}" is refused', "Mauve", "Red"),
            *either('a stake of 0 is refused\nAnd the refusal says "{}"', "0", "?"),
            *either("adding Red at {}:1 to bin 1 is refused", 2, 1),
            *either("outcomes Red at 1:1 and {} at 1:1 are equal", "Red", "Odd"),
            *either("outcomes Red at 1:1 and {} at 1:1 differ", "Odd", "Red"),
            *either('the outcome Red reads "{} (1:1)"', "Red", "Odd"),
            *either("seed 7 selects bin {}", first, self.outside(first)),
            *either("in 38 spins, every bin comes up {} to 38 times", 0, 9),
        ]
