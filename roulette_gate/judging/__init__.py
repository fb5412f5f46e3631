"""From the plan and its results to the one verdict."""
