"""The options of pytest and its plugins that a project's settings may not give the gate's run."""

SWITCHED_OFF: dict[str, object] = {
    # Each by its name in config.option, with the value that it has when it is off.
    # They choose tests:
    "keyword": "",
    "markexpr": "",
    "deselect": None,
    "lf": False,
    "collectonly": False,
    "doctestmodules": False,
    "pyargs": False,
    # They stop early:
    "maxfail": 0,
    "stepwise": False,
    "stepwise_skip": False,
    "stepwise_reset": False,
    "usepdb": False,
    "trace": False,
    # They spread or shuffle tests:
    "failedfirst": False,
    "newfirst": False,
    "numprocesses": 0,  # pytest-xdist
    "dist": "no",
    "distload": False,
    "looponfail": False,
    "forked": False,  # pytest-forked
    "randomly_reorganize": False,  # pytest-randomly
    "random_order_enabled": False,  # pytest-random-order
    # They repeat tests:
    "count": 1,  # pytest-repeat
    "reruns": 0,  # pytest-rerunfailures
    "force_reruns": None,
    "flake_finder_enable": False,  # pytest-flakefinder
    # It measures coverage:
    "cov_source": [],  # pytest-cov
    # They shape the words of a failure, which the gate's messages quote:
    "verbose": -2,
    "color": "no",
    "tbstyle": "short",
}
