from roulette import Bin, Outcome

from .support import BLACK, RED, refused


def test_holds_each_outcome_once_in_the_order_added():
    bin = Bin([RED, BLACK])
    bin.add(Outcome("Red", 1))
    assert (len(bin), list(bin)) == (2, [RED, BLACK])
    assert next(iter(bin)) is RED


def test_membership():
    bin = Bin([RED])
    assert [item in bin for item in (Outcome("Red", 1), BLACK, "Red")] == [True, False, False]


def test_compared_by_identity():
    assert len({Bin([RED]), Bin([RED])}) == 2


def test_off_a_wheel_it_has_no_label():
    assert (Bin().label, repr(Bin([RED]))) == ("", "Bin([Outcome('Red', 1)])")


def test_a_refusal_changes_nothing():
    bin = Bin([RED])
    with refused(TypeError, "'Red' is not an Outcome; get one from wheel.getOutcome(name)"):
        bin.add("Red")
    with refused(ValueError, "'Red' pays 1:1, not 2:1; use the known outcome, or another name"):
        bin.add(Outcome("Red", 2))
    assert [outcome.odds for outcome in bin] == [1]
