from contextlib import contextmanager

import pytest

from roulette import Outcome, RouletteError

RED, BLACK = Outcome("Red", 1), Outcome("Black", 1)
NOT_WHOLE = [True, 2.0, "2", None]


class Int64:
    """An integer type that is no int, as NumPy's are."""

    def __init__(self, value):
        self.value = value

    def __index__(self):
        return self.value


@contextmanager
def refused(builtin, message):
    with pytest.raises(builtin) as caught:
        yield
    assert isinstance(caught.value, RouletteError)
    assert str(caught.value) == message


def contents(wheel):
    return [[repr(outcome) for outcome in bin] for bin in wheel.bins], dict(wheel.all_outcomes)
