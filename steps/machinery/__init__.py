"""What the steps stand on: their parser, the values in a sentence, and a scenario's state."""
