"""approved.json: the specification as it was agreed, and what has changed since."""
