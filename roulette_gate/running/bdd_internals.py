"""Where pytest-bdd's public hooks do not serve the gate. The suite's own are in ``binding``."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path

import pytest

from roulette_bdd.binding import Definition, patch_for_the_run

_SCENARIO = import_module("pytest_bdd.scenario")
"""The module, which pytest-bdd's function of the same name hides."""


def feature_file_of(test: Callable[..., object]) -> Path | None:
    """Return the file of the scenario that pytest-bdd made ``test`` for, if it did."""
    scenario = _SCENARIO.scenario_wrapper_template_registry.get(test)
    return Path(scenario.feature.filename) if scenario else None


def find_steps_with(fitting: Callable[[str, str], list[Definition]], config: pytest.Config) -> None:
    """Replace pytest-bdd's search for a step, which goes through every fixture every time."""
    patch_for_the_run(config).setattr(
        _SCENARIO, "get_step_function", lambda request, step: fitting(step.name, step.type)[0]
    )


def watch_returns(
    watch: Callable[[Callable[..., object], object], None], config: pytest.Config
) -> None:
    """Show ``watch`` each step's function, and what it returns or first yields."""
    call = _SCENARIO.call_fixture_func

    def watched(fixturefunc: Callable[..., object], **others: object) -> object:
        returned = call(fixturefunc=fixturefunc, **others)
        watch(fixturefunc, returned)
        return returned

    patch_for_the_run(config).setattr(_SCENARIO, "call_fixture_func", watched)
