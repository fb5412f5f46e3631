"""How the library refuses a value: each error names the value and the remedy."""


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


def __getattr__(name: str) -> object:
    """Serve programs that import the validators from here, as release 1.0 allowed."""
    if name not in ("whole_number", "positive_number"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from . import validation

    return getattr(validation, name)
