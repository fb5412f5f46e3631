"""Every scenario of every feature file, as a test."""

from pytest_bdd import scenarios

from steps.chosen_features import chosen, feature_files

for path in feature_files():  # one at a time, which keeps them in reading order
    try:
        scenarios(str(path))
    except Exception:
        if path in chosen.files:  # a broken file does not stop a run that did not ask for it
            raise
