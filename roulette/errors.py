"""How the library refuses a value: each error names the value and the remedy."""

from operator import index


class RouletteError(Exception):
    """Any refusal by this library. A refused call changes nothing."""


class UnknownOutcomeError(RouletteError, KeyError):
    """No outcome on the wheel has that name."""

    # KeyError would wrap the whole sentence in quotes.
    __str__ = Exception.__str__


class BinNumberError(RouletteError, IndexError):
    """A position outside 0 to 37."""


class InvalidValueError(RouletteError, ValueError):
    """A stake or odds below 1, a blank name, or a known name with other odds."""


class WrongTypeError(RouletteError, TypeError):
    """Something else where a whole number, a name, an outcome or a bin belongs."""


def whole_number(value: object, what: str) -> int:
    """Return any integer but a bool as an ``int``; ``what`` names it in the refusal."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise WrongTypeError(f"{what} must be a whole number, not {value!r}; pass an int")
    return index(value)


def positive_number(value: object, what: str) -> int:
    """Like ``whole_number``, for values that start at 1."""
    number = whole_number(value, what)
    if number < 1:
        raise InvalidValueError(f"{what} must be 1 or more, not {number}")
    return number
