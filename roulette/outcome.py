"""Something to bet on, and what it pays."""

from dataclasses import dataclass, field

from .errors import InvalidValueError, WrongTypeError
from .validation import positive_number


@dataclass(frozen=True)
class Outcome:
    """A name and its odds to 1. Immutable; equal and hashed by name."""

    name: str
    odds: int = field(compare=False)

    def __post_init__(self) -> None:
        if not isinstance(self.name, str):
            raise WrongTypeError(f"a name must be text such as 'Red' or '7', not {self.name!r}")
        if not self.name.strip():
            raise InvalidValueError(f"the name {self.name!r} is blank; give one such as 'Red'")
        object.__setattr__(self, "odds", positive_number(self.odds, "odds"))

    def winAmount(self, amount: int) -> int:
        """Return the profit on a winning stake of ``amount``, the stake not included."""
        return positive_number(amount, "a stake") * self.odds

    def __str__(self) -> str:
        return f"{self.name} ({self.odds}:1)"

    def __repr__(self) -> str:
        return f"Outcome({self.name!r}, {self.odds})"


def require_outcome(value: object) -> None:
    """Refuse anything that is not an ``Outcome``."""
    if not isinstance(value, Outcome):
        raise WrongTypeError(f"{value!r} is not an Outcome; get one from wheel.getOutcome(name)")


def require_same_odds(known: Outcome, offered: Outcome) -> None:
    """Refuse a namesake of ``known`` that pays differently."""
    if offered.odds != known.odds:
        raise InvalidValueError(
            f"{known.name!r} pays {known.odds}:1, not {offered.odds}:1; "
            "use the known outcome, or another name"
        )
