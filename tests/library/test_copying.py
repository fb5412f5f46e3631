import copy
import pickle

import pytest

import roulette
from roulette import Bet, Outcome, american_wheel

from .support import RED, contents

COPIERS = [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))]
ERRORS = [getattr(roulette, name) for name in roulette.__all__ if name.endswith("Error")]


@pytest.mark.parametrize("copier", COPIERS)
def test_a_copied_bet_is_another_bet_that_pays_the_same(copier):
    bet = Bet(25, RED)
    twin = copier(bet)
    assert twin != bet
    assert (repr(twin), twin.settle(copier(american_wheel().get(7)))) == (repr(bet), 50)


@pytest.mark.parametrize("copier", COPIERS[1:])
def test_a_copied_wheel_goes_on_from_the_same_spin(copier):
    wheel = american_wheel(1)
    wheel.choose()
    twin = copier(wheel)
    assert contents(twin) == contents(wheel)
    assert [twin.choose().label, twin.choose().label, wheel.choose().label] == ["36", "4", "36"]


@pytest.mark.parametrize("copier", COPIERS)
@pytest.mark.parametrize("error", ERRORS)
def test_a_copied_error_keeps_its_class_and_message(copier, error):
    twin = copier(error("no such thing"))
    assert (type(twin), str(twin)) == (error, "no such thing")


def test_adding_to_a_copied_bin_leaves_the_wheel_alone():
    original = american_wheel().get(37)
    twin = copy.copy(original)
    twin.add(Outcome("Lucky", 3))
    assert (twin.label, len(twin), len(original)) == ("00", 3, 2)
