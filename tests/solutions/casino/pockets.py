from typing import NamedTuple


class Outcome(NamedTuple):
    name: str
    odds: int

    def winAmount(self, amount):
        return amount * self.odds


class Bin:
    def __init__(self):
        self.outcomes = frozenset()

    def add(self, outcome):
        self.outcomes |= {outcome}
