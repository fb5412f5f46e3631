"""A right solution in modules that import each other by bare name, with its own spellings."""

from random import Random

from outcome import Outcome


class Wheel:
    def __init__(self):
        self._bins = [frozenset()] * 38
        self._rng = Random()

    def add_outcome(self, number, outcome):
        assert isinstance(outcome, Outcome)
        self._bins[number] |= {outcome}

    def get_bin(self, number):
        return self._bins[number]

    def next(self):
        return self._bins[self._rng.randint(0, 37)]

    def get_outcome(self, name):
        return next(o for bin in self._bins for o in bin if o.name == name)
