"""How much of the judged code the scenarios ran."""

from typing import NamedTuple

COVERAGE_TITLE = "Scenario coverage"
COVERAGE_XML_MARK = "<!-- Written by roulette-gate -->"
BACK_LINK = '<a class="nav" href="../index.html#coverage">&#xab; Back to the specification</a>'
"""By these the gate knows coverage.py's reports for its own."""


class Share(NamedTuple):
    """How many lines and branches the scenarios ran. ``percent`` is as coverage.py shows it."""

    covered: int
    total: int
    percent: float


class Module(NamedTuple):
    name: str
    page: str
    share: Share
    unreached: dict[int, str]
    """The text of each line that no scenario ran."""


class Function(NamedTuple):
    name: str
    module: Module
    line: int
    statements: int


class Coverage(NamedTuple):
    modules: list[Module]
    share: Share
    functions: dict[str, set[str]]
    """The functions that each of coverage.py's contexts reached."""
    code_digest: str
    reports: dict[str, bytes]
    """coverage.py's reports, by their paths in the output folder."""
    excluded: int = 0
    """How many lines are outside the figure, as by ``# pragma: no cover``."""
    unreached_functions: tuple[Function, ...] = ()
    """The functions of which no line ran, the largest first."""
    unmeasured: tuple[str, ...] = ()
    """The files that are not valid Python, and so have no lines to count."""
