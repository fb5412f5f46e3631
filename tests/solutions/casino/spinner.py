from random import Random

from .pockets import Bin, Outcome


def bets_on(n):
    yield str(n), 35
    row, column = divmod(n - 1, 3)
    for top in {max(row - 1, 0), min(row, 10)}:
        yield f"Six line {top}", 5
        yield f"Pair down {top}/{column}", 17
        for left in {max(column - 1, 0), min(column, 1)}:
            yield f"Square {top}/{left}", 8
            yield f"Pair across {row}/{left}", 17
    yield f"Row {row}", 11
    yield f"Dozen {row // 4}", 2
    yield f"Column {column + 1}", 2
    yield ("RED" if (n % 2 == 1) == (n <= 10 or 19 <= n <= 28) else "BLACK"), 1
    yield ("Odds" if n % 2 else "Evens"), 1
    yield ("Manque" if n <= 18 else "Passe"), 1


class Wheel:
    def __init__(self):
        self.rng = Random()
        self.bins = {position: Bin() for position in reversed(range(38))}
        self.add(0, Outcome("0", 35))
        self.add(37, Outcome("00", 35))
        for n in range(1, 37):
            for name, odds in bets_on(n):
                self.add(n, Outcome(name, odds))
        for position in 0, 37, 1, 2, 3:
            self.add(position, Outcome("5 bet", 6))

    def add(self, position, outcome):
        self.bins[position].add(outcome)

    def getBin(self, position):
        return self.bins[position]

    def next(self):
        return self.bins[self.rng.randrange(38)]
