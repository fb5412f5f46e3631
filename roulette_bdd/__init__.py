"""What the steps stand on: sentences, their values, the names of bets, and the game."""
