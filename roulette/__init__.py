"""An American roulette wheel, its outcomes, and bets on them."""

from .bet import Bet
from .bin import Bin
from .bin_builder import BinBuilder, american_wheel
from .errors import (
    BinNumberError,
    InvalidValueError,
    RouletteError,
    UnknownOutcomeError,
    WrongTypeError,
)
from .outcome import Outcome
from .wheel import Wheel

__all__ = [
    "Bet",
    "Bin",
    "BinBuilder",
    "BinNumberError",
    "InvalidValueError",
    "Outcome",
    "RouletteError",
    "UnknownOutcomeError",
    "Wheel",
    "WrongTypeError",
    "american_wheel",
]
