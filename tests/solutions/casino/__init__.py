"""A right solution as a package: Wheel() builds itself, and there is no Bet yet."""
