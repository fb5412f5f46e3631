"""Make what the worker reports fit to publish.

Paths lead to the user's own files and not to their copies. None is absolute, and nothing shows
what the environment holds:

    assert 'CI' in environ({'HOME': '/home/ann', ...})  ->  assert 'CI' in environ...
    No such file: '/home/ann/mine/reds.txt'             ->  No such file: 'mine/reds.txt'
"""

import os
import re
from pathlib import Path

from ..against.project_copy import ProjectCopy
from ..model.problems import GATE, Problem
from ..model.results import Result
from ..paths import Place, shown

_LONGEST_MESSAGE = 1_000
_SHORTEST_SECRET = 12
"""A shorter value of a variable, such as "roulette", may be in a message by chance."""
_ABSOLUTE_PATH = re.compile(r"""(?<![\w./:~<])(/[\w.-]+/|[A-Za-z]:\\)[^\s'")]*""")
_KEY = re.compile(r"""(?<=environ)\(\{|[{(\[]*['"](\w+)['"](?=[:,] )""")


class Redactor:
    def __init__(self, copy: ProjectCopy) -> None:
        self._copy = copy
        self._variables = dict(os.environ)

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
        text = self._without_variables(text)
        text = text.replace(os.path.join(self._copy.folder, ""), self._copy.project.anchor)
        text = _ABSOLUTE_PATH.sub(_relative, text)
        for name, value in self._variables.items():
            if len(value) >= _SHORTEST_SECRET:
                text = text.replace(value, f"${name}")
        return text[:_LONGEST_MESSAGE]

    def _without_variables(self, text: str) -> str:
        """Cut a message short where it begins to list the environment, or a copy of it."""
        for key in _KEY.finditer(text):
            if key[1] is None or key[1] in self._variables:
                start = min(key.start(), (text + "{").index("{"))
                return f"{text[:start]}... (the environment is left out)"
        return text


def _relative(path: re.Match[str]) -> str:
    """What only looks like a path, such as /api/bets, stays."""
    return shown(path[0]) if os.path.isdir(path[1]) else path[0]
