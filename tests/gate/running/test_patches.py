"""What is patched in pytest-bdd is as it was when the run ends."""

from contextlib import ExitStack
from importlib import import_module
from types import SimpleNamespace

import pytest

from roulette_bdd import binding
from roulette_gate.running import bdd_internals


def contents():
    return [dict(vars(import_module(f"pytest_bdd.{name}"))) for name in ("scenario", "parser")]


@pytest.mark.parametrize(
    "patch",
    [
        lambda config: binding.choose_steps_with(list, config),
        lambda config: bdd_internals.find_steps_with(print, config),
        lambda config: bdd_internals.watch_returns(print, config),
    ],
)
def test_a_patch_is_undone(patch):
    before = contents()
    with ExitStack() as run:
        patch(SimpleNamespace(add_cleanup=run.callback))
        assert contents() != before
    assert contents() == before
