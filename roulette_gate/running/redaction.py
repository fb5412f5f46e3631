"""Make what the worker reports fit to publish, and leave all else in a message whole.

It holds no secret and no listing of the environment. It names the user's own files and not their
copies, and spells out neither the project's folder nor the home folder:

    assert 'CI' in environ({'HOME': '/home/ann', ...})  ->  assert 'CI' in environ...
    cannot open sqlite:////home/ann/mine/bets.db        ->  cannot open sqlite:///mine/bets.db
"""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from roulette_bdd.failures import Place

from ..against.project_copy import ProjectCopy
from ..files import repository_of
from ..model.problems import GATE, Problem
from ..model.results import Result
from ..paths import shown
from .secrets import masked, secrets_in

_LONGEST_MESSAGE = 1_000
_LONGEST_READ = 100_000
"""So far beyond what is kept of a message that a secret which is cut there cannot show."""
_ENTRY = re.compile(r"""[{(\[]{0,3}b?['"](\w+)['"][:,] b?['"]""")
"""The start of an entry in a dict, or in a list of pairs, up to its value."""


class Redactor:
    """Make it in the user's current folder."""

    def __init__(self, copy: ProjectCopy) -> None:
        self._copy = copy
        self._variables = dict(os.environ)
        self._secrets = secrets_in(os.environ)
        own = filter(None, [Path.cwd(), *copy.projects, repository_of(copy.project)])
        folders = {str(folder): shown(folder) for folder in own}
        folders = {os.path.expanduser("~"): "~"} | folders
        folders.pop(copy.project.anchor, None)
        self._folders = sorted(folders.items(), key=lambda pair: len(pair[0]), reverse=True)

    def add_secrets(self, secrets: Mapping[str, str]) -> None:
        self._secrets |= secrets

    def place(self, place: Place) -> Place:
        if place.file == GATE:
            return place
        return place._replace(file=shown(self._copy.original_of(Path(place.file))))

    def problem(self, problem: Problem) -> Problem:
        file = self.place(problem.place).file
        return problem._replace(file=file, cause=self.text(problem.cause))

    def result(self, result: Result) -> Result:
        failure = result.failure
        if failure is None:
            return result._replace(reason=self.text(str(result.reason)))
        code = failure.code and self.place(failure.code)
        return result._replace(reason=failure._replace(got=self.text(failure.got), code=code))

    def text(self, text: str) -> str:
        if not text:  # as for every case that passed
            return text
        return self.whole_text(self._without_a_listing(text[:_LONGEST_READ]))[:_LONGEST_MESSAGE]

    def whole_text(self, text: str) -> str:
        """Replace the paths and mask the secrets, but cut nothing."""
        text = text.replace(str(self._copy.folder), os.path.splitdrive(self._copy.project)[0])
        for folder, name in self._folders:
            text = _with_folder_named(text, folder, name)
        return masked(text, self._secrets)

    def _without_a_listing(self, text: str) -> str:
        """Cut a message short where it begins to list the environment, or a copy of it."""
        starts = [found.end() for found in re.finditer(r"environ(?=\(\{)", text)]
        entries = [entry for entry in _ENTRY.finditer(text) if self._is_a_variable(entry)]
        if len({entry[1] for entry in entries}) > 1:  # one alone may be alike by chance
            first = entries[0].start()
            opening = text.rfind("{", 0, first + 1)
            starts.append(first if opening < 0 else opening)
        return f"{text[: min(starts)]}... (the environment is left out)" if starts else text

    def _is_a_variable(self, entry: re.Match[str]) -> bool:
        value = self._variables.get(entry[1])
        return value is not None and entry.string.startswith(repr(value)[1:], entry.end())


def _with_folder_named(text: str, folder: str, name: str) -> str:
    """A folder such as /app is also the end of /api/app, and the start of /apple."""
    is_at_the_top = len(Path(folder).parts) <= 2
    start = r"(?<!\w)" if is_at_the_top else ""
    path = rf"{start}{re.escape(folder)}(?![\w-])"
    if name == os.curdir:
        text = re.sub(rf"{path}{re.escape(os.sep)}(?=[\w.])", "", text)
    return re.sub(path, lambda _: name, text)
