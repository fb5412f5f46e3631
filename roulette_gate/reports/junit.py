"""JUnit XML, which holds a failure or an error exactly when the exit code is not 0."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ..problems import GATE
from ..results import Status
from ..verdict import Verdict
from .text import printable

_TAGS = {
    Status.FAILED: "failure",
    Status.NOT_RUN: "error",
    Status.NOTED: "skipped",
    Status.INAPPLICABLE: "skipped",
}


def render(verdict: Verdict) -> str:
    root = Element("testsuites", name=GATE)
    suites: dict[str, Element] = {}

    def add(suite: str, name: str, status: Status, message: str, place: str) -> None:
        suite, name, message, place = map(printable, (suite, name, message, place))
        if suite not in suites:
            stamp = verdict.when.strftime("%Y-%m-%dT%H:%M:%S")
            suites[suite] = SubElement(root, "testsuite", name=suite, timestamp=stamp)
        case = SubElement(suites[suite], "testcase", classname=suite, name=name)
        if status in _TAGS:
            SubElement(case, _TAGS[status], message=message).text = f"{place}: {message}"

    for case, result in verdict.results.items():
        file = case.feature.file
        add(file, case.name, result.status, result.message, f"{file}:{case.line}")
    for problems, status in (verdict.refusals, Status.NOT_RUN), (verdict.shortfalls, Status.FAILED):
        for problem in problems:
            add(GATE, str(problem), status, problem.cause, problem.place)
    for id in verdict.unmet:
        cause = f"the requirement {id} is unmet: {verdict.spec.requirements[id].statement}"
        add("requirements", id, Status.FAILED, cause, verdict.spec.register)
    counted = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
    for element in root, *suites.values():
        for total, tag in counted.items():
            element.set(total, str(sum(1 for _ in element.iter(tag))))
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, "unicode")}\n'
