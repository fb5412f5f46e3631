"""A pytest plugin that says where in its feature a scenario failed.

The place heads pytest's report of the failure. It is also a note on the error, which is all that
an editor or a JUnit file shows. The gate does without this plugin: its messages have the place.
"""

from collections.abc import Generator
from pathlib import Path

import pytest
from pytest_bdd.parser import Feature, Scenario, Step

from roulette_bdd import bet_values, binding
from roulette_bdd.failures import Place
from roulette_bdd.sentences import Sentence
from roulette_bdd.unclear import unclear_values

_HEADING = pytest.StashKey[str]()


@pytest.hookimpl(wrapper=True)
def pytest_bdd_before_scenario(
    request: pytest.FixtureRequest, feature: Feature, scenario: Scenario
) -> Generator[None, None, None]:
    try:
        yield
    except Exception as error:
        _locate(error, request, feature, scenario)
        raise


def pytest_bdd_step_error(
    request: pytest.FixtureRequest, feature: Feature, step: Step, exception: Exception
) -> None:
    _locate(exception, request, feature, step)


def pytest_bdd_step_func_lookup_error(
    request: pytest.FixtureRequest, feature: Feature, step: Step, exception: Exception
) -> None:
    if hint := _why_unmatched(step.name):
        exception.args = (f"Step definition is not found: {step}. Hint: {hint}",)
    _locate(exception, request, feature, step)


def _why_unmatched(text: str) -> str | None:
    if bet_values.has_remark(text):
        return bet_values.REMARK
    parsers = (definition.parser for definition in binding.definitions())
    sentences = [parser for parser in parsers if isinstance(parser, Sentence)]
    return next((unclear.cause for unclear in unclear_values(text, sentences)), None)


def _locate(
    error: Exception, request: pytest.FixtureRequest, feature: Feature, line: Scenario | Step
) -> None:
    file = Path(feature.filename)
    here = request.config.invocation_params.dir
    shown = file.relative_to(here) if file.is_relative_to(here) else file
    place = Place(str(shown), line.line_number)
    keyword = f"{line.keyword}:" if isinstance(line, Scenario) else line.keyword.strip()
    request.node.stash[_HEADING] = f"{place}: {keyword} {line.name}"
    error.add_note(f"(at {place})")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    if call.when == "call" and report.failed and _HEADING in item.stash:
        file, line, _ = report.location
        report.location = file, line, item.stash[_HEADING]
    return report
