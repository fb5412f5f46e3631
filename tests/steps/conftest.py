"""These tests run features through the gate, so they take its tests' fixtures."""

from tests.gate.conftest import *  # noqa: F403
