"""Every scenario of every feature file, as a test."""

from .binding import bind_features

globals().update(bind_features())
