"""Where pytest-bdd's public hooks do not serve the gate. The suite's own are in ``binding``."""

from collections.abc import Callable

import pytest

from roulette_bdd.binding import SCENARIO_MODULE, Definition, patch_for_the_run


def find_steps_with(fitting: Callable[[str, str], list[Definition]], config: pytest.Config) -> None:
    """Replace pytest-bdd's search for a step, which goes through every fixture every time."""
    patch_for_the_run(config).setattr(
        SCENARIO_MODULE, "get_step_function", lambda request, step: fitting(step.name, step.type)[0]
    )


def watch_returns(
    watch: Callable[[Callable[..., object], object], None], config: pytest.Config
) -> None:
    """Show ``watch`` each step's function, and what it returns or first yields."""
    call = SCENARIO_MODULE.call_fixture_func

    def watched(fixturefunc: Callable[..., object], **others: object) -> object:
        returned = call(fixturefunc=fixturefunc, **others)
        watch(fixturefunc, returned)
        return returned

    patch_for_the_run(config).setattr(SCENARIO_MODULE, "call_fixture_func", watched)
