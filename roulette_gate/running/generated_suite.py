"""A pytest plugin for a run with no suite of the user's: the gate binds the features itself.

pytest reads no settings, and finds no conftest.py. It is given the built-in steps, and a team's
files of steps, as plugins.
"""

import os
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest

from roulette_bdd import binding
from roulette_bdd.failures import Place

from ..against.tracebacks import describe, last_line
from ..model.problems import Unusable
from ..paths import LIBRARY, STEPS, TEAMS_PLUGIN, is_in_suite
from ..reading.text import check_text
from ..reading.vocabulary import Vocabulary
from .bdd_internals import find_steps_with
from .channel import Channel
from .extra_steps import load_extra_steps
from .loading import leave_no_caches, loading
from .matching import Collected
from .measure import Meter
from .session import Session

_MODULE = "from pytest_bdd import scenarios\nfor path in {!a}:\n    scenarios(path)\n"
_SETTINGS = ("PYTEST_ADDOPTS", "PYTEST_PLUGINS", "PYTEST_DISABLE_PLUGIN_AUTOLOAD")


class GeneratedSuite:
    def __init__(self, session: Session, channel: Channel, meter: Meter, scratch: Path) -> None:
        self._session = session
        self._job = session.job
        self._channel = channel
        self._meter = meter
        self._scratch = scratch

    def prepare(self) -> list[str]:
        """Return pytest's arguments."""
        for name in _SETTINGS:
            os.environ.pop(name, None)
        settings = self._scratch / "pytest.ini"
        settings.touch()
        module = self._scratch / "test_features.py"
        module.write_text(_MODULE.format(self._files_to_bind()))
        options = [f"--rootdir={Path.cwd()}", "-c", str(settings)]
        options += ["--noconftest", "--confcutdir", str(self._scratch)]
        options += ["-p", "no:randomly"]  # the same features always run in the same order
        options += ["-p", "no:roulette-fixtures"]  # the team's plugin has those for any code
        options += ["--import-mode=importlib", "-s", "-qq", "--tb=short"]
        options += ["-p", "no:faulthandler", "-p", "no:threadexception"]  # the gate does their work
        if not self._job.step_files:  # a team's steps may rely on any plugin that is installed
            options += ["--disable-plugin-autoload", "-p", "pytest_bdd.plugin"]
            options += ["-p", "no:warnings", "-p", "no:unraisableexception", "--tb=no"]
        return [*options, str(module)]

    def _files_to_bind(self) -> list[str]:
        if self._job.only_list_steps:
            return []
        selected = {case.feature for case in self._session.selected_cases()}
        files = [feature.path for feature in self._session.spec.features if feature in selected]
        return [
            str(self._session.copy.copy_of(file.parent.resolve() / file.name)) for file in files
        ]

    def pytest_load_initial_conftests(self, early_config: pytest.Config) -> None:
        """A team's files come in when a conftest.py would, so that pytest calls their hooks."""
        with loading(self._session, self._channel):
            self._load_the_built_in_steps(early_config)
        leave_no_caches(self._scratch)
        if self._job.step_files:
            self._load_the_teams_files(early_config)

    def _load_the_built_in_steps(self, config: pytest.Config) -> None:
        """They are imported only now, so that pytest rewrites their asserts."""
        if self._job.solution is None:
            self._session.judged  # noqa: B018 (it is imported first, so that its coverage is whole)
        imported_before = set(sys.modules)
        try:
            from ..reading.built_in import conftest
        except Exception as error:
            place = last_line(error, is_in_suite) or Place(str(STEPS))
            raise Unusable(*place, f"on import, {describe(error, 'this file')}") from None
        if self._job.solution and LIBRARY.name in sys.modules.keys() - imported_before:
            cause = "a file here imports roulette, and so would not check the code of --against"
            raise Unusable(str(STEPS), None, f"{cause}; let its steps use game.library")
        config.pluginmanager.import_plugin(TEAMS_PLUGIN)
        config.pluginmanager.register(conftest)

    def _load_the_teams_files(self, config: pytest.Config) -> None:
        session = self._session
        with loading(session, self._channel):  # the judged code goes first, so that they import it
            root = session.judged.root
        # They may import more of a solution.
        measured = self._meter.importing([root]) if self._job.solution else nullcontext()
        with loading(session, self._channel), measured:
            session.step_files = load_extra_steps(self._job.step_files, session.here, root, config)
        self._channel.rewind_watchdog()

    def vocabulary(self, collected: Collected) -> Vocabulary:
        """Return every step."""
        from ..reading.built_in import definitions

        binding.compose_accents(collected.session.config)
        known = Vocabulary(definitions(), self._session.shown)
        if not self._job.step_files:  # with those, pytest-bdd says which of several fits
            find_steps_with(known.for_step, collected.session.config)
        return known

    def check(self, collected: Collected, known: Vocabulary) -> None:
        """Add to the specification what keeps a case from running."""
        check_text(self._session.spec, known, {})
