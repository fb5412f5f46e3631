from outcome import Outcome

BLACKS = [2, 4, 6, 8, 10, 11, 13, 15, 17, 20, 22, 24, 26, 28, 29, 31, 33, 35]
SHAPES = [(2, 1, 17), (1, 2, 17), (3, 1, 11), (2, 2, 8), (3, 2, 5)]


class BinBuilder:
    def __init__(self, wheel):
        self.wheel = wheel
        for n in range(38):
            self.place("Number 00" if n == 37 else f"Number {n}", 35, [n])
        for width, height, odds in SHAPES:
            for corner in [3 * y + x + 1 for y in range(13 - height) for x in range(4 - width)]:
                block = [corner + 3 * y + x for y in range(height) for x in range(width)]
                self.place(",".join(map(str, block)), odds, block)
        self.place("Basket", 6, [37, 0, 1, 2, 3])
        for n in range(1, 37):
            self.place(f"{['1st', '2nd', '3rd'][(n - 1) // 12]} 12", 2, [n])
            self.place(f"COLUMN_{(n - 1) % 3}", 2, [n])
            self.place("Black Bet" if n in BLACKS else "Red Bet", 1, [n])
            self.place("ODD" if n % 2 else "EVEN", 1, [n])
            self.place("1-18" if n < 19 else "19-36", 1, [n])

    def place(self, name, odds, numbers):
        for number in numbers:
            self.wheel.add_outcome(number, Outcome(name, odds))
