"""Checks on the numbers that callers pass in."""

from operator import index

from .errors import InvalidValueError, WrongTypeError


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
