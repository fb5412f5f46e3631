"""Keeps ``from roulette_gate.steps.game import Game`` working. Its public home is plugin.py."""

from .machinery.game import NO_WHEEL, Backed, Game, Settled

__all__ = ["NO_WHEEL", "Backed", "Game", "Settled"]
