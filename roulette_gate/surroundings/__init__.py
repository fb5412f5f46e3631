"""What lies round a run: signs that other features, or other code, were meant than the default."""
