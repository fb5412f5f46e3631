"""Where pytest-bdd's public hooks do not serve the gate. The suite's own are in ``binding``."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import NoReturn

import pytest

from roulette_bdd.binding import Definition, patch_for_the_run

from ..model.problems import Unusable

_SCENARIO = import_module("pytest_bdd.scenario")
"""The module, which pytest-bdd's function of the same name hides."""


@contextmanager
def refusing_to_bind_scenarios() -> Iterator[None]:
    """Make ``scenarios`` and ``scenario`` raise, which both begin by asking who called them."""

    def refuse() -> NoReturn:
        caller = sys._getframe(2)
        cause = "the gate binds the scenarios itself, so a file of steps may not"
        remedy = "move this call of scenarios() or scenario() to a test module with no steps"
        raise Unusable(caller.f_code.co_filename, caller.f_lineno, f"{cause}; {remedy}")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_SCENARIO, "get_caller_module_path", refuse)
        yield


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
