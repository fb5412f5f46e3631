"""Money on an outcome."""

from dataclasses import dataclass, field

from .bin import Bin
from .errors import WrongTypeError
from .outcome import Outcome, require_outcome, require_same_odds
from .validation import positive_number


@dataclass(frozen=True, eq=False)
class Bet:
    """A stake of ``amount`` on ``outcome``. Immutable; two like bets are still two bets."""

    amount: int
    outcome: Outcome
    _win: int = field(init=False, repr=False)

    def __post_init__(self) -> None:
        if isinstance(self.amount, Outcome):
            raise WrongTypeError(f"the amount comes first: Bet({self.outcome!r}, {self.amount!r})")
        object.__setattr__(self, "amount", positive_number(self.amount, "a stake"))
        require_outcome(self.outcome)
        # Worked out once, because a simulation settles one bet many times.
        object.__setattr__(self, "_win", self.amount + self.outcome.winAmount(self.amount))

    @property
    def amountBet(self) -> int:
        """The chapter's name for ``amount``."""
        return self.amount

    def winAmount(self) -> int:
        """Return what a win brings back: the stake and the winnings."""
        return self._win

    def loseAmount(self) -> int:
        """Return what a loss costs: the stake."""
        return self.amount

    def settle(self, bin: Bin) -> int:
        """Return what the player gets back when ``bin`` wins: ``winAmount()`` or 0."""
        try:
            held = bin._by_name.get(self.outcome.name)
        except AttributeError:
            raise WrongTypeError(f"{bin!r} is not a Bin; get one from wheel.choose()") from None
        if held is None:
            return 0
        if held is not self.outcome:
            require_same_odds(held, self.outcome)
        return self.winAmount()

    def __str__(self) -> str:
        return f"{self.amount} on {self.outcome}"
