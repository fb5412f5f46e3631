class Bet:
    def __init__(self, amount, outcome, player=None):
        self.amount, self.outcome, self.player = amount, outcome, player

    def win_amount(self):
        return self.outcome.win_amount(self.amount) + self.amount

    @property
    def lose_amount(self):
        return self.amount
