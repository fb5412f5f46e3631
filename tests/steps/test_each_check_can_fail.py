"""Each check inside a step can fail alone, even where no planted fault gets as far as that."""

import pytest

from tests.gate.faults import ADD, CHOOSE, LOOK_UP, Fault, outcome_method
from tests.gate.support import features, scenarios

OWN_COPY = "Outcome(outcome.name, outcome.odds + ((outcome.name, number) == ('Red', {})))"
LOSES_THE_STAKE = "self.__dict__.setdefault('s', self.amountBet); self.amountBet = 0; return self.s"
EQUAL_AND_UNEQUAL = "__eq__ = __ne__ = lambda *_: True\ndef __hash__(self): return hash(self.name)"

ALONE = {
    "Then Red pays 1:1": [
        ([(ADD, f"self.bins[number].add({OWN_COPY.format(number)})")], "but pays 2:1")
        for number in (1, 18, 36)
    ],
    'Then outcomes "Red" at 1:1 and "Red" at 1:1 are equal': [
        ([outcome_method("def __ne__(self, other): return True")], "!= says that they differ"),
    ],
    'Then outcomes "Red" at 1:1 and "Odd" at 1:1 differ': [
        ([outcome_method(EQUAL_AND_UNEQUAL)], "== says that they are equal"),
    ],
    "And a bet of 5 on Red\nThen asking what the bet wins or loses does not change it": [
        ([("return self.amountBet\n", f"{LOSES_THE_STAKE}\n")], "the stake was 5 and is now 0"),
    ],
    'Then looking up "Purple" gives its outcome at 3:1': [
        ([(LOOK_UP, "return Outcome(name, 3)")], "it gives one that no bin holds"),
    ],
    'When I look up "Red" and bet 5 on it\nThen 7 is red': [
        ([(LOOK_UP, "return Outcome(name, 3)")], "it gives Red at 3:1"),
    ],
    "And a bet of 5 on Red\nThen the bet shares its outcome with bin 2": [([], "it does not")],
    "Then the wheel spins with a generator of its own": [
        ([(CHOOSE, "return random.Random(1).choice(self.bins)")], "does not draw on its rng"),
    ],
}


@pytest.mark.parametrize(
    ("steps", "edits", "message"),
    [(steps, *fault) for steps, faults in ALONE.items() for fault in faults],
    ids=lambda value: value[-30:] if isinstance(value, str) else "",
)
def test_a_fault_that_only_one_check_sees(gate, untraced, planted, tmp_path, steps, edits, message):
    features(tmp_path / "features", scenarios(steps))
    ran = gate(*planted(Fault(edits, "", [])))
    assert (ran.code, ran.statuses) == (1, ["failed"])
    assert message in ran.problems[0]


def test_a_failure_states_all_that_was_expected(gate, tmp_path):
    features(tmp_path / "features", scenarios("Then Low pays 2:1 on 1-18"))
    assert "Low should pay 2:1 and cover 1-18" in gate().page


def test_a_position_must_be_refused_for_adding_as_for_fetching(gate, planted, tmp_path):
    features(tmp_path / "features", scenarios("Then position 38 is refused"))
    wraps_round = Fault([("self.get(number)", "self.get(number % 38)")], "", [], "wheel.py")
    assert "Adding at position 38 should be refused" in gate(*planted(wraps_round)).problems[0]


def test_a_check_of_every_bet_fails_where_there_is_none(gate, tmp_path):
    checks = {
        "Then every street pays 11:1": "there is none",
        "Then every outcome on the table equals its namesake and no other": "it has too few",
        "Then every bin says truly which outcomes are in it": "there are none",
        "Then every bet on the table can be looked up by its name": "it has none",
    }
    features(tmp_path / "features", scenarios(*checks, start="Given an empty wheel\n"))
    ran = gate()
    assert {"passed"}.isdisjoint(ran.statuses)
    for scenario, message in zip(ran.result["scenarios"], checks.values(), strict=True):
        assert message in scenario["reason"]
