import pytest

from roulette import Bet, Bin, Outcome

from .support import BLACK, NOT_WHOLE, RED, Int64, refused


@pytest.mark.parametrize(("outcome", "win"), [(RED, 50), (Outcome("7", 35), 900)])
def test_win_and_lose_amounts(outcome, win):
    bet = Bet(amount=25, outcome=outcome)
    assert (bet.amount, bet.amountBet, bet.outcome) == (25, 25, outcome)
    assert (bet.winAmount(), bet.loseAmount()) == (win, 25)


def test_settle():
    bins = Bin([RED]), Bin([Outcome("Red", 1)]), Bin([BLACK]), Bin()
    assert [Bet(25, RED).settle(bin) for bin in bins] == [50, 50, 0, 0]


def test_settle_pays_what_a_subclass_says_that_it_wins():
    class WithBonus(Bet):
        def winAmount(self):
            return super().winAmount() + 1

    assert [WithBonus(25, RED).settle(bin) for bin in (Bin([RED]), Bin())] == [51, 0]


def test_text():
    bet = Bet(25, RED)
    assert (str(bet), repr(bet)) == ("25 on Red (1:1)", "Bet(amount=25, outcome=Outcome('Red', 1))")


def test_compared_by_identity():
    assert len({Bet(25, RED), Bet(25, RED)}) == 2


@pytest.mark.parametrize("field", ["amount", "amountBet", "outcome"])
def test_immutable(field):
    with pytest.raises(AttributeError):
        setattr(Bet(25, RED), field, 1)


def test_any_integer_type_is_stored_as_int():
    assert type(Bet(Int64(25), RED).amount) is int


@pytest.mark.parametrize("value", NOT_WHOLE)
def test_a_stake_is_whole(value):
    with refused(TypeError, f"a stake must be a whole number, not {value!r}; pass an int"):
        Bet(value, RED)


def test_a_stake_starts_at_1():
    with refused(ValueError, "a stake must be 1 or more, not 0"):
        Bet(0, RED)


def test_swapped_arguments_are_shown_in_the_right_order():
    with refused(TypeError, "the amount comes first: Bet(25, Outcome('Red', 1))"):
        Bet(RED, 25)


def test_a_name_is_no_outcome():
    with refused(TypeError, "'Red' is not an Outcome; get one from wheel.getOutcome(name)"):
        Bet(25, "Red")


def test_a_number_is_no_bin():
    with refused(TypeError, "7 is not a Bin; get one from wheel.choose()"):
        Bet(25, RED).settle(7)


def test_other_odds_are_not_paid():
    with refused(ValueError, "'Red' pays 1:1, not 35:1; use the known outcome, or another name"):
        Bet(25, Outcome("Red", 35)).settle(Bin([RED]))
