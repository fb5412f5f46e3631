"""From a specification to results, by way of pytest in a process of its own."""
