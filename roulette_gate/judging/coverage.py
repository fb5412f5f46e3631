"""Hold the coverage against --min-coverage."""

from ..model.coverage import Coverage
from ..model.problems import GATE, Category, Problem, count, some_of


def coverage_problems(
    least: float | None, measured: Coverage | None, others: list[Problem]
) -> list[Problem]:
    """If nothing was measured and one of the ``others`` says why, that is enough."""
    if not least or (measured is None and others):
        return []
    cause = _why_below(least, measured)
    return [Problem(GATE, None, cause, Category.COVERAGE)] if cause else []


def _why_below(least: float, measured: Coverage | None) -> str | None:
    if measured is None:
        return f"no scenario ran, so none of the {least:g}% that --min-coverage asks for is covered"
    if measured.unmeasured:
        files = some_of(measured.unmeasured)
        return f"--min-coverage cannot be judged: Python cannot read {files}; mend it, or move it"
    share = measured.share
    if share.percent >= least:
        return None
    covered = f"{share.percent}% of the code ({share.covered:,} of {share.total:,})"
    cause = f"scenarios cover {covered}, below the {least:g}% that --min-coverage asks for"
    functions = [
        f"{function.name} ({count(function.statements, 'line')})"
        for function in measured.unreached_functions
    ]
    return f"{cause}; no scenario reaches {some_of(functions)}" if functions else cause
