import pytest

from roulette import Outcome

from .support import BLACK, NOT_WHOLE, RED, Int64, refused


def test_equal_and_hashed_by_name_alone():
    assert len({RED, Outcome("Red", 1), Outcome("Red", 2)}) == 1
    assert RED not in (BLACK, Outcome("red", 1), "Red")


def test_win_amount_is_the_profit():
    assert Outcome("Split 1-2", 17).winAmount(10) == 170


def test_text():
    assert (str(RED), repr(RED)) == ("Red (1:1)", "Outcome('Red', 1)")


@pytest.mark.parametrize("field", ["name", "odds", "other"])
def test_immutable(field):
    with pytest.raises(AttributeError):
        setattr(Outcome("Red", 1), field, 2)


def test_any_integer_type_is_stored_as_int():
    outcome = Outcome("7", Int64(35))
    assert (type(outcome.odds), outcome.winAmount(Int64(2))) == (int, 70)


@pytest.mark.parametrize("value", NOT_WHOLE)
def test_odds_and_stakes_are_whole(value):
    with refused(TypeError, f"odds must be a whole number, not {value!r}; pass an int"):
        Outcome("Red", value)
    with refused(TypeError, f"a stake must be a whole number, not {value!r}; pass an int"):
        RED.winAmount(value)


@pytest.mark.parametrize("value", [0, -1])
def test_odds_and_stakes_start_at_1(value):
    with refused(ValueError, f"odds must be 1 or more, not {value}"):
        Outcome("Red", value)
    with refused(ValueError, f"a stake must be 1 or more, not {value}"):
        RED.winAmount(value)


@pytest.mark.parametrize("name", ["", " \t"])
def test_a_name_is_not_blank(name):
    with refused(ValueError, f"the name {name!r} is blank; give one such as 'Red'"):
        Outcome(name, 1)


def test_a_name_is_text():
    with refused(TypeError, "a name must be text such as 'Red' or '7', not 7"):
        Outcome(7, 35)
