class Outcome:
    def __init__(self, name, odds):
        self.name, self.odds = name, odds

    def win_amount(self, amount):
        return self.odds * amount

    def __eq__(self, other):
        return isinstance(other, Outcome) and self.name == other.name

    def __hash__(self):
        return hash(self.name)
