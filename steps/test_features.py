"""Every scenario of every feature file, as a test."""

from pytest_bdd import scenarios

from .conftest import FEATURE_FILES

for path in FEATURE_FILES:  # one at a time, which keeps them in reading order
    scenarios(str(path))
