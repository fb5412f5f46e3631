from unittest.mock import Mock

import pytest

from roulette import Outcome, Wheel, american_wheel

from .support import BLACK, NOT_WHOLE, RED, Int64, contents, refused


def test_a_new_wheel_has_38_empty_labelled_bins():
    wheel = Wheel()
    assert isinstance(wheel.bins, tuple)
    assert [bin.label for bin in wheel.bins] == [*map(str, range(37)), "00"]
    assert contents(wheel) == ([[]] * 38, {})


def test_building_from_several_outcomes_and_two_bins():
    wheel, low = Wheel(), Outcome("Low", 1)
    wheel.addOutcome(number=1, outcome=RED)
    wheel.addOutcome(1, low)
    wheel.add(bin=2, outcome=BLACK)
    wheel.add(Int64(2), low)
    assert [list(wheel.get(bin=n)) for n in range(4)] == [[], [RED, low], [BLACK, low], []]
    assert wheel.all_outcomes == {"Red": RED, "Low": low, "Black": BLACK}


def test_one_name_is_one_object():
    wheel = Wheel()
    wheel.addOutcome(1, RED)
    wheel.addOutcome(3, Outcome("Red", 1))
    assert wheel.getOutcome("Red") is next(iter(wheel.get(3))) is RED


def test_only_the_wheel_registers_a_name():
    wheel = Wheel()
    wheel.get(1).add(RED)
    assert wheel.all_outcomes == {}


def test_seed_1_finds_a_namesake_of_the_outcome_in_bin_8():
    wheel = Wheel()
    wheel.addOutcome(8, Outcome("Lucky", 1))
    wheel.rng.seed(1)
    assert [Outcome("Lucky", 1) in wheel.choose() for _ in range(3)] == [True, False, False]


def test_the_generator_is_read_at_each_spin():
    wheel = Wheel()
    wheel.choose()
    wheel.rng = Mock()
    assert wheel.choose() is wheel.rng.choice.return_value
    wheel.rng.choice.assert_called_once_with(wheel.bins)


@pytest.mark.parametrize("position", [-1, 38])
def test_positions_run_from_0_to_37(position):
    wheel = Wheel()
    with refused(IndexError, f"there is no position {position}; use 0 to 36, or 37 for 00"):
        wheel.addOutcome(position, RED)
    assert contents(wheel) == contents(Wheel())


@pytest.mark.parametrize("value", NOT_WHOLE)
def test_a_position_is_whole(value):
    with refused(TypeError, f"a position must be a whole number, not {value!r}; pass an int"):
        Wheel().get(value)


def test_a_refused_outcome_changes_nothing():
    wheel = american_wheel()
    with refused(ValueError, "'Red' pays 1:1, not 2:1; use the known outcome, or another name"):
        wheel.addOutcome(2, Outcome("Red", 2))
    with refused(TypeError, "'Red' is not an Outcome; get one from wheel.getOutcome(name)"):
        wheel.addOutcome(2, "Red")
    assert contents(wheel) == contents(american_wheel())


def test_a_clash_inside_one_bin_registers_no_name():
    wheel = Wheel()
    wheel.get(1).add(RED)
    with pytest.raises(ValueError, match="pays 1:1"):
        wheel.addOutcome(1, Outcome("Red", 2))
    assert wheel.all_outcomes == {}


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("RED", "did you mean 'Red'?"),
        ("Dozen", "did you mean 'Dozen 3' or 'Dozen 2' or 'Dozen 1'?"),
        (7, "did you mean '7' or '27' or '17'?"),
        ("Purple", "see wheel.all_outcomes"),
    ],
)
def test_an_unknown_name_gets_the_nearest(name, advice):
    with refused(KeyError, f"there is no outcome named {name!r}; {advice}"):
        american_wheel().getOutcome(name)


def test_an_empty_wheel_says_how_to_build_one():
    advice = "this wheel is empty: use american_wheel(), or BinBuilder().buildBins(wheel)"
    with refused(KeyError, f"there is no outcome named 'Red'; {advice}"):
        Wheel().getOutcome("Red")


@pytest.mark.parametrize("name", ["Split 2-1", "split 2/1"])
def test_a_name_with_its_numbers_out_of_order_is_offered_the_right_one_first(name):
    with pytest.raises(KeyError, match="did you mean 'Split 1-2' or "):
        american_wheel().getOutcome(name)


def test_asking_for_00_by_its_label_is_told_the_position():
    with refused(TypeError, "a position must be a whole number, not '00'; use 37 for 00"):
        Wheel().get("00")


def test_a_list_is_no_name():
    with refused(TypeError, "a name must be text such as 'Red', not ['Red']"):
        american_wheel().getOutcome(["Red"])
