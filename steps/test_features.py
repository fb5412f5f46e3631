"""Every scenario of every feature file, as a test."""

from pytest_bdd import scenarios

from .chosen_features import feature_files

for path in feature_files():  # one at a time, which keeps them in reading order
    scenarios(str(path))
