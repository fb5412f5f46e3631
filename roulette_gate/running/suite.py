"""Give pytest the suite in steps/. It is imported only now, so that pytest rewrites its asserts."""

import sys

import pytest

from roulette_bdd import binding
from roulette_bdd.failures import Place

from ..against.tracebacks import describe, last_line
from ..model.problems import Unusable
from ..paths import LIBRARY, STEPS, is_in_suite
from .session import Session


def load_suite(session: Session, config: pytest.Config) -> None:
    if session.job.solution is None:
        session.judged  # noqa: B018 (it is imported first, so that its coverage is whole)
    imported_before = set(sys.modules)
    try:
        from ..reading.built_in import conftest
    except Exception as error:
        place = last_line(error, is_in_suite) or Place(str(STEPS))
        raise Unusable(*place, f"on import, {describe(error, 'this file')}") from None
    if session.job.solution and LIBRARY.name in sys.modules.keys() - imported_before:
        cause = "a file here imports roulette, and so would not check the code of --against"
        raise Unusable(str(STEPS), None, f"{cause}; let its steps use game.library")
    config.pluginmanager.register(conftest)


def definitions() -> list[binding.Definition]:
    from ..reading import built_in

    return built_in.definitions()
