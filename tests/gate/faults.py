"""The catalogue of faults: each is a small edit of right code, with exactly what it makes unmet."""

from typing import NamedTuple

from .support import BOOK, DOZENS, LOW, NO_BET, STAKE_KEPT


class Fault(NamedTuple):
    edits: list
    unmet: str
    messages: list
    """A phrase from each problem that the reader is told of."""
    file: str = ""
    """For a fault in the project's library, the file to edit. Otherwise it is in the book's."""


def method(after, code):
    """Return the edit that adds a method to the class that begins with the line ``after``."""
    return after, after + "".join(f"\n    {line}" for line in code.split("\n")) + "\n"


def outcome_method(code):
    return method("    odds: int\n", code)


def settle(code):
    return method("    outcome: Outcome\n", f"def settle(self, bin):\n{code}")


def mistaking(a, b):
    swapped = f"{{{a}: {b}, {b}: {a}}}"
    return CHOOSE, f"n = self.rng.randrange(38); return self.bins[{swapped}.get(n, n)]"


def extra(bet):
    return 'place("00"', f'place({bet}); place("00"'


BINS = "tuple(Bin() for _ in range(38))"
CHOOSE = "return self.rng.choice(self.bins)"
LOOK_UP = "return self.all_outcomes[name]"
ADD = "self.bins[number].add(outcome)"
REGISTER_NAME = "        self.all_outcomes[outcome.name] = outcome\n"
BY_NAME = outcome_method("def __hash__(self): return hash(self.name)")
NO_LOSE = "def loseAmount", "def other"
WINS = "self.winAmount() if self.outcome in bin else 0"
EVEN_MONEY = BOOK[BOOK.index('        place("Red"') : BOOK.index("\n\n@dataclass\nclass Bet")]

FAULTS = {
    # The wheel
    "one bin in every position": Fault(
        [(BINS, "(Bin(),) * 38")], "wheel-38-bins", ["it has 1 in 38 positions"]
    ),
    "37 bins": Fault([("in range(38))", "in range(37))")], "wheel-38-bins", ["it has 37 in 37"]),
    "a spin shuffles the bins": Fault(
        [(CHOOSE, "self.bins = self.rng.sample(self.bins, 38); return self.bins[0]")],
        "wheel-38-bins",
        ["a spin moves them"],
    ),
    "an outcome stays in one bin only": Fault(
        [(ADD, f"[held.discard(outcome) for held in self.bins]; {ADD}")],
        "wheel-add-outcome",
        ["Long Shot lacks 0, 7"],
    ),
    "a new wheel holds its zero": Fault(
        [
            (
                "self.all_outcomes = {}",
                'self.all_outcomes = {}; self.addOutcome(0, Outcome("0", 35))',
            )
        ],
        "wheel-starts-empty",
        ["there are outcomes in 0"],
    ),
    "added one bin along": Fault(
        [(ADD, "self.bins[number - 1].add(outcome)")],
        "wheel-add-outcome",
        ["Lucky lacks 7, and should not cover 6 (at mine/roulette.py:"],
    ),
    "bins shared between wheels": Fault(
        [(f"self.bins = {BINS}", "pass"), ("class Wheel:", f"class Wheel:\n    bins = {BINS}")],
        "wheel-own-bins",
        ["Wheel() shares its bins between wheels"],
    ),
    "get wraps at 37": Fault(
        [("return self.bins[number]", "return self.bins[number % 37]")],
        "wheel-get-bin",
        ["Position 37 should give bin 00; it gives 0 (at mine/roulette.py:35)"],
    ),
    "00 never spun": Fault(
        [("choice(self.bins)", "choice(self.bins[:37])")], "wheel-spin", ["00 comes up 0 times"]
    ),
    "17 is favoured": Fault(
        [("choice(self.bins)", "choice([*self.bins, self.bins[17]])")],
        "wheel-spin",
        ["17 comes up 1,9"],
    ),
    "a spin mistakes 35 for 36": Fault(
        [mistaking(35, 36)], "wheel-seed-1", ["it selects 8, 35, 4"]
    ),
    "a spin mistakes the zeros": Fault([mistaking(0, 37)], "wheel-seed-1", ["it selects 00"]),
    "a spin gives a number": Fault(
        [(CHOOSE, "return self.rng.randrange(38)")], "wheel-spin", ["one of the wheel's bins"]
    ),
    "a fixed seed": Fault(
        [("Random()", "Random(5)")],
        "wheel-fresh-spins",
        ["the same run of spins, so Wheel() may fix a seed (at mine/roulette.py:26)"],
    ),
    "the shared generator": Fault(
        [("random.Random()", "random")], "wheel-own-generator", ["two wheels share one"]
    ),
    "no generator": Fault(
        [("random.Random()", "None"), ("self.rng.choice", "random.choice")],
        "wheel-own-generator",
        ["Wheel().rng should be the wheel's own random.Random(); it is None"],
    ),
    "reseeding": Fault(
        [(CHOOSE, f"self.rng.seed(); {CHOOSE}")], "wheel-seed-repeats", ["may be reseeding"]
    ),
    "another way to draw": Fault(
        [(CHOOSE, "return self.bins[int(self.rng.random() * 38)]")],
        "wheel-seed-1",
        ["Seed 1 should select 8; it selects 5"],
    ),
    "a spin empties a bin of one outcome": Fault(
        [(CHOOSE, "bin = self.rng.choice(self.bins); len(bin) == 1 and bin.clear(); return bin")],
        "wheel-seeded-outcome",
        ["The winning bin should hold Lucky"],
    ),
    "a new wheel reseeds the last": Fault(
        [
            ("class Wheel:", "class Wheel:\n    last = random.Random()"),
            (
                "random.Random()\n        self.all",
                "random.Random(); Wheel.last.seed(2); Wheel.last = self.rng\n        self.all",
            ),
        ],
        "wheel-independent",
        ["The wheel should select 8, 36, 4, 16, 7"],
    ),
    "the first generator is kept": Fault(
        [
            ("Random()", "Random(); self.pick = self.rng.choice"),
            (CHOOSE, "return self.pick(self.bins)"),
        ],
        "wheel-replace-generator",
        ["The wheel should select 17, 17, 17"],
    ),
    # Outcomes and bins
    "no equality": Fault(
        [("frozen=True", "frozen=True, eq=False")],
        "outcome-equality",
        ["== says that they are not"],
    ),
    "names compared by identity": Fault(
        [outcome_method("def __eq__(self, other): return self.name is other.name"), BY_NAME],
        "outcome-equality",
        ["== says that they are not"],
    ),
    "equal outcomes hash apart": Fault(
        [outcome_method("def __hash__(self): return id(self)")],
        "outcome-equality",
        ["Equal outcomes should hash alike"],
    ),
    "!= wrong for some": Fault(
        [outcome_method("def __ne__(self, other): return self.name[:7] != other.name[:7]")],
        "outcome-equality",
        ["!= says that they are equal"],
    ),
    "__eq__ without __hash__": Fault(
        [("@dataclass(frozen=True)", "@dataclass")],
        "outcome-equality",
        ["Outcome has __eq__ without __hash__"],
    ),
    "the profit has the stake in it": Fault(
        [("amount * self.odds", "amount * (self.odds + 1)")],
        "outcome-win-amount",
        ["should be 25; it is 50 (at mine/roulette.py:14)"],
    ),
    "odds must be a Fraction": Fault(
        [
            outcome_method("def __post_init__(self): self.odds.limit_denominator()"),
            ("import random", "import fractions, random"),
            ("))), odds)", "))), fractions.Fraction(odds))"),
        ],
        "outcome-equality",
        ["'limit_denominator', in the call Outcome(name='Red', odds=1) (at mine/roulette.py:14)"],
    ),
    "a bin is a list": Fault(
        [("class Bin(set):\n    pass", "class Bin(list):\n    add = list.append")],
        "bin-set",
        ["it lists it 2 times"],
    ),
    "in is wrong for some": Fault(
        [
            (
                "class Bin(set):\n    pass",
                "class Bin(set):\n"
                "    def __contains__(s, o): return any(o.name in p.name for p in s)",
            )
        ],
        "bin-membership",
        ['"outcome in bin" should be False'],
    ),
    "in misses an outcome": Fault(
        [method("class Bin(set):", "def __contains__(self, outcome): return False")],
        "bin-membership",
        ['"outcome in bin" should be True'],
    ),
    # The table
    "straight bets underpaid": Fault(
        [('place("{}", 35,', 'place("{}", 35 - (n > 0),')], "layout-straight", ["but pays 34:1"]
    ),
    "the Five Bet overpaid": Fault(
        [('"Five Bet", 6', '"Five Bet", 7')], "layout-five-bet", ["but pays 7:1"]
    ),
    "a second combination with a zero": Fault(
        [extra('"Trio", 11, [37, 2, 3]')],
        "layout-inside layout-streets",
        ["should have 12 street bets; it has 13"],
    ),
    "a 58th split": Fault(
        [extra('"Diagonal", 17, [1, 5]')],
        "layout-inside layout-splits",
        ["57 split bets; it has 58"],
    ),
    "a 23rd corner": Fault(
        [extra('"Wide", 8, [1, 3, 4, 6]')], "layout-inside layout-corners", ["it has 23"]
    ),
    "a 12th line": Fault(
        [extra('"Ends", 5, [1, 2, 3, 34, 35, 36]')], "layout-inside layout-lines", ["it has 12"]
    ),
    "a street out of its row": Fault(
        [("range(3 * row + 1, 3 * row + 4)", "range(3 * row + 1, 3 * row + 4 + (row == 2))")],
        "layout-inside layout-streets",
        ["Street 7-8-9 should not cover 10"],
    ),
    "corners overpaid": Fault(
        [('"Corner {}", 8', '"Corner {}", 9')], "layout-inside layout-corners", ["but pays 9:1"]
    ),
    "a corner with a number too many, where a line is missing": Fault(
        [
            (
                '"Corner {}", 8, [n, n + 1, n + 3, n + 4]',
                'f"at {n}", 8, [n, n + 1, n + 3, n + 4] + [4] * (n == 2)',
            ),
            ("range(11)", "range(1, 11)"),
        ],
        "layout-inside layout-corners layout-lines",
        ["Corner 2-3-5-6 should not cover 4", "Line 1-2-3-4-5-6 is missing"],
    ),
    "lines overpaid": Fault(
        [('"Line {}", 5', '"Line {}", 6')], "layout-inside layout-lines", ["but pays 6:1"]
    ),
    "splits misnamed": Fault(
        [('"Split {}", 17, [n, n + 3]', 'f"Split {n}-{n + 2}", 17, [n, n + 3]')],
        "layout-inside layout-splits",
        ['Split 1-4 is named "Split 1-3", which gives other numbers than it covers'],
    ),
    "corners misnamed": Fault(
        [('"Corner {}"', 'f"Corner {n}-{n + 1}-{n + 2}-{n + 3}"')],
        "layout-inside layout-corners",
        ['Corner 1-2-4-5 is named "Corner 1-2-3-4"'],
    ),
    "columns overpaid": Fault(
        [('", 2, range(i + 1', '", 3, range(i + 1')], "layout-outside", ["but pays 3:1"] * 3
    ),
    "Odd overpaid": Fault([('"Odd", 1', '"Odd", 2')], "layout-outside", ["but pays 2:1"]),
    "00 is in a column": Fault(
        [("range(i + 1, 37, 3)", "range(i + 1, 38, 3)")], "layout-outside", ["should not cover 00"]
    ),
    "36 left out": Fault(
        [("for n in range(37)", "for n in range(36)")], "layout-straight", ["36 is missing"]
    ),
    "00 in the 0 bin": Fault(
        [("35, [37]", "35, [0]")], "layout-zeros", ["00 lacks 00, and should not cover 0"]
    ),
    "a short Five Bet": Fault(
        [("37, 1, 2, 3]", "37]")],
        "layout-five-bet",
        ["Five Bet lacks 1-3 (at mine/roulette.py:70)"],
    ),
    "splits underpaid": Fault(
        [("17, [n, n + 3]", "16, [n, n + 3]")],
        "layout-inside layout-splits",
        ["Split 1-4 should pay 17:1, but pays 16:1 (at mine/roulette.py:60). The same goes for"],
    ),
    "splits wrap": Fault(
        [("if n % 3:", "if n < 36:")], "layout-inside layout-splits", ["Split 3-4 should not be on"]
    ),
    "splits share a name": Fault(
        [
            ('"Split {}", 17, [n, n + 3]', 'f"Split {n}-", 17, [n, n + 3]'),
            ('"Split {}"', 'f"Split {n}-"'),
        ],
        "layout-inside layout-splits",
        ["share one name"] * 22,
    ),
    "streets overpaid": Fault(
        [('"Street {}", 11', '"Street {}", 12')], "layout-inside layout-streets", ["pays 12:1"]
    ),
    "last corners": Fault(
        [("n % 3 and n < 34", "n % 3 and n < 32")],
        "layout-inside layout-corners",
        ["Corner 32-33-35-36 is missing"],
    ),
    "last line": Fault(
        [("range(11)", "range(10)")], "layout-inside layout-lines", ["35-36 is missing from the"]
    ),
    "low": Fault([LOW], "layout-outside", ["Low lacks 1-18, and should not cover 20-36"]),
    "dozens": Fault(
        [DOZENS], "layout-outside", [f"Dozen {n} should pay 2:1, but pays 11:1" for n in (1, 2, 3)]
    ),
    "0 is even": Fault(
        [("range(2, 37, 2)", "range(0, 37, 2)")], "layout-outside", ["Even should not cover 0"]
    ),
    "23 is black": Fault(
        [("21, 23,", "21,")],
        "layout-outside",
        ["Red lacks 23 (at mine/roulette.py:71)", "Black should not cover 23"],
    ),
    "colours swapped": Fault(
        [('"Red", 1', '"Black Bet", 1'), ('"Black", 1', '"RED", 1')],
        "layout-outside",
        ["Red lacks 1, 3,", "Black lacks 2, 4,"],
    ),
    "Red has many names": Fault(
        [('place("Red", 1, REDS)', '[place("Red at {}", 1, [n]) for n in REDS]')],
        "layout-outside",
        ["Red is split over 18 outcomes"],
    ),
    "no even money, and no Bet yet": Fault(
        [(EVEN_MONEY, ""), NO_BET],
        "layout-outside",
        ["The same goes for Black, Even, Odd, Low, High"],
    ),
    "a bet too many": Fault(
        [('place("00"', 'place("Snake", 2, [1, 5, 9]); place("00"')],
        "layout-complete",
        ["The table should have 153 bets; it has 154"],
    ),
    "a zero's bet is listed twice": Fault(
        [
            (
                "class Bin(set):\n    pass",
                "class Bin(list):\n    def add(self, o): self += [o] * (o not in self)",
            ),
            ('place("Five', 'wheel.bins[0].append(Outcome("0", 35)); place("Five'),
        ],
        "layout-zero-outcomes layout-five-bet",
        ["it holds 0, 0, Five Bet"],
    ),
    "00 holds a third outcome": Fault(
        [extra('"Snake", 2, [37]')],
        "layout-five-bet layout-zero-outcomes layout-complete",
        ["it holds 00, Five Bet, Snake", "it has 154"],
    ),
    "a number's bet is listed twice": Fault(
        [
            (
                "class Bin(set):\n    pass",
                "class Bin(list):\n    def add(self, o): self += [o] * (o not in self)",
            ),
            ('place("Five', 'wheel.bins[5].append(Outcome("5", 35)); place("Five'),
        ],
        "layout-outcome-count",
        ["Bin 5 should hold 17 outcomes; it holds 18"],
    ),
    # Looking up
    "Odd cannot be looked up": Fault(
        [('place("Low"', 'del wheel.all_outcomes["Odd"]; place("Low"')],
        "lookup-by-name",
        ['Looking up "Odd" should give its outcome at 1:1; it is refused'],
    ),
    "High comes back with other odds": Fault(
        [("range(19, 37))", 'range(19, 37)); wheel.all_outcomes["High"] = Outcome("High", 2)')],
        "lookup-by-name",
        ["it gives High at 2:1"],
    ),
    "names are gathered once": Fault(
        [
            (REGISTER_NAME, ""),
            (
                "range(19, 37))",
                "range(19, 37)); wheel.all_outcomes = {o.name: o for b in wheel.bins for o in b}",
            ),
        ],
        "lookup-grows",
        ['Looking up "Lucky" should give'],
    ),
    "a side bet on 00 has no name": Fault(
        [(REGISTER_NAME, f"        if number < 37 or outcome.odds > 5:\n    {REGISTER_NAME}")],
        "lookup-grows",
        ['Looking up "Last" should give'],
    ),
    "a new wheel wipes the names": Fault(
        [("self.all_outcomes = {}", "Wheel.all_outcomes = {}")],
        "lookup-own-wheel",
        ['Looking up "Lucky" should give its outcome at 3:1; it is refused'],
    ),
    "None for unknown": Fault(
        [(LOOK_UP, "return self.all_outcomes.get(name)")], "lookup-unknown", ["and gives None"]
    ),
    "part of a name will do": Fault(
        [
            (
                LOOK_UP,
                "return self.all_outcomes["
                "min((n for n in self.all_outcomes if name in n), key=len)]",
            )
        ],
        "lookup-unknown",
        ['Looking up "Golden" should be refused'],
    ),
    "a crash for unknown": Fault(
        [(LOOK_UP, "return self.all_outcomes.get(name) or complain(name)")],
        "lookup-unknown",
        ["the code raises NameError: name 'complain' is not defined (at mine/roulette.py:42)"],
    ),
    "names shared between wheels": Fault(
        [
            ("self.all_outcomes = {}", "pass"),
            ("class Wheel:", "class Wheel:\n    all_outcomes = {}"),
        ],
        "lookup-own-wheel",
        ['Looking up "Lucky" on a new wheel'],
    ),
    # Bets
    "the stake is doubled": Fault(
        [method("    outcome: Outcome\n", "def __post_init__(self): self.amountBet *= 2")],
        "bet-holds",
        ["The player should have 25 on Red; the player has 50"],
    ),
    "a bet on 36 is put on 35": Fault(
        [
            method(
                "    outcome: Outcome\n",
                'def __post_init__(s): s.outcome = {"36": Outcome("35", 35)}'
                ".get(s.outcome.name, s.outcome)",
            )
        ],
        "bet-holds",
        ["The player should have 10 on 36; the player has 0"],
    ),
    "a win renames the outcome": Fault(
        [
            settle(
                f"    back = {WINS}\n"
                '    vars(self.outcome)["name"] += "!" * (back == 9000)\n    return back'
            )
        ],
        "outcome-fixed outcome-shared",
        ["it is now Split 1-2! at 17:1"],
    ),
    "a win is paid only once": Fault(
        [
            (
                "return self.amountBet + self.outcome.winAmount(self.amountBet)",
                "asked, self.asked = hasattr(self, 'asked'), True; "
                "return 0 if asked else self.amountBet + self.outcome.winAmount(self.amountBet)",
            )
        ],
        "bet-unchanged",
        ["Asking winAmount() should not change the bet"],
    ),
    "no bet wins": Fault([settle("    return 0")], "bet-settles", ["should get back 360"]),
    "the Five Bet is not paid on 3": Fault(
        [settle(f'    return ({WINS}) * (self.outcome.odds != 6 or Outcome("3", 35) not in bin)')],
        "house-edge",
        ["should get back 35; it gets back 28"],
    ),
    "a bet on what was looked up never wins": Fault(
        [
            (LOOK_UP, "return dataclasses.replace(self.all_outcomes[name])"),
            ("import random", "import dataclasses, random"),
            settle("    return self.winAmount() * any(held is self.outcome for held in bin)"),
        ],
        "bet-by-name",
        ["The player should get back 180; the player gets back 0"],
    ),
    "like bets are one object": Fault(
        [
            ("import random", "import functools, random"),
            method(
                "    outcome: Outcome\n",
                "@functools.cache\n"
                "def __new__(cls, amountBet, outcome): return object.__new__(cls)",
            ),
        ],
        "bet-identity",
        ["The player should have 2 separate bets"],
    ),
    "the outcome is copied": Fault(
        [
            method(
                "    outcome: Outcome\n",
                "def __post_init__(self): "
                "self.outcome = Outcome(self.outcome.name, self.outcome.odds)",
            )
        ],
        "outcome-shared",
        ["it holds a copy"],
    ),
    "a win changes the outcome": Fault(
        [
            (
                "return self.amountBet + self.outcome.winAmount(self.amountBet)",
                "won = self.outcome.winAmount(self.amountBet); "
                'object.__setattr__(self.outcome, "odds", won); return won + self.amountBet',
            )
        ],
        "outcome-fixed outcome-shared",
        ["Split 1-2 should stay at 17:1"],
    ),
    "stake kept": Fault(
        [STAKE_KEPT],
        "bet-win-amount",
        [
            "A bet of 25 on Red should win 50, stake included; it wins 25, at odds of 1:1 "
            "(at mine/roulette.py:84)"
        ],
    ),
    "a loss is negative": Fault(
        [("return self.amountBet\n", "return -self.amountBet\n")], "bet-lose-amount", ["loses -25"]
    ),
    "losing empties the bet": Fault(
        [("return self.amountBet\n", "lost, self.amountBet = self.amountBet, 0; return lost\n")],
        "bet-unchanged",
        ["it gives 10, then 0"],
    ),
    "every bet wins": Fault(
        [settle("    return self.winAmount()")], "bet-settles", ["should get back 0"]
    ),
    "a bin pays one winner": Fault(
        [
            settle(
                f'    back = 0 if vars(bin).get("paid") else {WINS}\n'
                '    bin.paid = vars(bin).get("paid") or back\n    return back'
            )
        ],
        "bet-several",
        ["The player should get back 20,000; the player gets back 18,000"],
    ),
    "a lost stake rides on": Fault(
        [
            settle(
                '    self.amountBet += vars(self.outcome).pop("riding", 0)\n'
                "    if self.outcome not in bin and self.amountBet > 1:\n"
                '        vars(self.outcome)["riding"] = self.amountBet\n'
                f"    return {WINS}"
            )
        ],
        "bet-one-spin",
        ["The player should get back 40; the player gets back 60"],
    ),
    "a number in the middle pays twice": Fault(
        [settle(f'    return ({WINS}) * (2 if Outcome("14", 35) in bin else 1)')],
        "house-edge",
        ["once for each bin, should get back 36"],
    ),
    # A crash or a missing method is charged to its part, whichever scenario meets it.
    "a spin runs off the end": Fault(
        [(CHOOSE, "return self.bins[self.rng.randint(0, 38)]")],
        "wheel-spin",
        ["IndexError: tuple index out of range (at mine/roulette.py:39)"],
    ),
    "the library's spin runs off the end": Fault(
        [(CHOOSE, "return self.bins[self.rng.randint(0, 38)]")],
        "wheel-spin",
        ["IndexError: tuple index out of range (at roulette/wheel.py:"],
        "wheel.py",
    ),
    "no loseAmount": Fault(
        [NO_LOSE], "bet-lose-amount", ["Bet should have loseAmount; it has none"]
    ),
    "the builder calls an addOutcome that is not there": Fault(
        [("def addOutcome", "def addOutcomes")],
        "wheel-add-outcome",
        ["it has none, but it has addOutcomes"],
    ),
    "the builder crashes": Fault(
        [('place("Low"', '1 / 0; place("Low"')], "layout-complete", ["ZeroDivisionError"]
    ),
    "a profit crashes": Fault(
        [("amount * self.odds", "amount * odds")], "outcome-win-amount", ["NameError"]
    ),
    "a win returns nothing": Fault(
        [("return self.amountBet + ", "self.amountBet + ")], "bet-win-amount", ["it gives None"]
    ),
    "a bet on 37": Fault(
        [("for n in range(37)", "for n in range(38)")],
        "layout-complete",
        ["37 should not be on the table"],
    ),
    "no Five Bet": Fault(
        [('place("Five Bet", 6, [0, 37, 1, 2, 3])', "pass")],
        "layout-five-bet",
        ["Five Bet is missing from the table"],
    ),
    # What is only noted or excused in a solution is a fault in the project's library.
    "an outcome's text": Fault(
        [("({self.odds}:1)", "{self.odds}:1")], "outcome-text", ["Red 1:1"], "outcome.py"
    ),
    "a bet's text": Fault([("} on {", "} at {")], "bet-text", ["25 at Red"], "bet.py"),
    "a bet's repr": Fault(
        [("init=False, repr=False", "init=False")], "bet-repr", ["_win"], "bet.py"
    ),
    "a lookup makes a new outcome": Fault(
        [(LOOK_UP, "return Outcome(name, self.all_outcomes[name].odds)")],
        "lookup-locates",
        ["it gives a copy"] * 2,
        "wheel.py",
    ),
    "each bin has a copy": Fault(
        [("bin.add(known)", "bin.add(Outcome(known.name, known.odds))")],
        "outcome-shared",
        ["it holds a copy of its own"],
        "wheel.py",
    ),
    "the zeros change places": Fault(
        [
            (
                "        wheel.addOutcome(position, outcome)\n",
                "        wheel.addOutcome(position, outcome)\n"
                "        wheel.bins = wheel.bins[37:] + wheel.bins[1:37] + wheel.bins[:1]\n",
            )
        ],
        "layout-zeros",
        ["Position 0 should give bin 0; it gives 00"],
        "bin_builder.py",
    ),
    "a stake of 0 is taken": Fault(
        [("number < 1", "number < 0")],
        "guard-stake",
        ["A stake of 0 should be", "A bet of 0 on Red should be"],
        "validation.py",
    ),
    "38 is 0": Fault(
        [
            (
                'whole_number(bin, "a position")',
                '0 if bin == 38 else whole_number(bin, "a position")',
            )
        ],
        "guard-bin-number",
        ["Position 38 should be refused"],
        "wheel.py",
    ),
    "other odds can be added": Fault(
        [("require_same_odds(known, outcome)", "pass")],
        "guard-one-odds",
        ["Adding Red (2:1) should be refused"],
        "wheel.py",
    ),
    "like bets are equal": Fault(
        [("eq=False", "eq=True")], "guard-comparison bet-identity", ["they are equal"], "bet.py"
    ),
    "the seed is ignored": Fault(
        [('whole_number(seed, "a seed")', "0")], "guard-seeded-wheel", ["should"], "bin_builder.py"
    ),
    "a stake is rounded": Fault(
        [("positive_number(self.amount,", "positive_number(int(self.amount),")],
        "guard-stake",
        ["A stake of 2.5 should be refused"],
        "bet.py",
    ),
    "-1 is 00": Fault(
        [("0 <= position", "-1 <= position")], "guard-bin-number", ["Position -1"], "wheel.py"
    ),
    "any odds are paid": Fault(
        [("if held is not self.outcome", "if False")], "guard-one-odds", ["Paying Red"], "bet.py"
    ),
    "no suggestion": Fault(
        [('if nearest else "see', 'if not nearest else "see')],
        "guard-suggestion",
        ["The refusal should say"] * 3,
        "wheel.py",
    ),
    "outcomes can be changed": Fault(
        [("frozen=True", "unsafe_hash=True")],
        "guard-read-only outcome-fixed",
        ["Changing the name of Red should be refused"],
        "outcome.py",
    ),
    "odds are compared": Fault(
        [("compare=False", "compare=True")],
        "guard-comparison outcome-equality",
        ["should be equal"],
        "outcome.py",
    ),
    "0 is no seed": Fault(
        [("seed is not None", "seed")], "guard-seeded-wheel", ["should"], "bin_builder.py"
    ),
}
