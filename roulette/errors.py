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
