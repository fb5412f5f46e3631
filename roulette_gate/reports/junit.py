"""JUnit XML, which holds a failure or an error exactly when the exit code is not 0.

It keeps to what Jenkins's xUnit schema allows, and GitLab needs each class and name to be unique.
"""

from collections import Counter
from pathlib import PurePath
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ..judging.findings import RequirementStatus
from ..judging.verdict import Verdict
from ..model.problems import GATE, Category, printable
from ..model.results import Status

_COUNTED = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


class _Report:
    def __init__(self, timestamp: str) -> None:
        self._root = Element("testsuites", name=GATE)
        self._timestamp = timestamp
        self._suites: dict[str, Element] = {}
        self._names: Counter[tuple[str, str]] = Counter()

    def suite(self, name: str) -> Element:
        if name not in self._suites:
            attributes = {"name": printable(name), "timestamp": self._timestamp}
            self._suites[name] = SubElement(self._root, "testsuite", attributes)
        return self._suites[name]

    def add(self, suite: str, name: str, status: Status, message: str, place: object) -> Element:
        classname = _classname(printable(suite))
        name = self._unique(classname, printable(" ".join(name.split())))
        case = SubElement(self.suite(suite), "testcase", classname=classname, name=name)
        case.set("time", "0.000")
        if status is not Status.PASSED:
            reason = SubElement(case, _tag_for(status), message=printable(message))
            reason.text = printable(f"{place}: {message}")
        return case

    def _unique(self, classname: str, name: str) -> str:
        unique = name
        while self._names[classname, unique]:
            self._names[classname, name] += 1
            unique = f"{name} ({self._names[classname, name]})"
        self._names[classname, unique] = 1
        return unique

    def text(self) -> str:
        for element in self._root, *self._suites.values():
            for total, tag in _COUNTED.items():
                element.set(total, str(sum(1 for _ in element.iter(tag))))
            seconds = sum(float(case.attrib["time"]) for case in element.iter("testcase"))
            element.set("time", f"{seconds:.3f}")
        del self._root.attrib["skipped"]
        indent(self._root)
        return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(self._root, "unicode")}\n'


def _classname(suite: str) -> str:
    """Jenkins takes what follows the last dot for the class, and the rest for its package."""
    names = PurePath(suite.removesuffix(".feature")).parts
    return ".".join(name.replace(".", "_") for name in names if name.strip("./\\")) or GATE


def _tag_for(status: Status) -> str:
    if status is Status.FAILED:
        return "failure"
    return "error" if status.is_red else "skipped"


def render(verdict: Verdict) -> str:
    report = _Report(verdict.when.strftime("%Y-%m-%dT%H:%M:%S"))
    for case, result in verdict.results.items():
        file = case.feature.file
        place = f"{file}:{case.line}"
        message = result.message_with_code
        if result.status is Status.PENDING:
            message = f"agreed as pending ({', '.join(sorted(case.claims))}): {message}"
        element = report.add(file, case.name, result.status, message, place)
        element.set("time", f"{verdict.run.seconds.get(case, 0):.3f}")
        SubElement(element, "system-out").text = printable(" ".join([place, *case.tags]))
        report.suite(file).set("file", printable(file))
    for problem in verdict.problems_of(Category.UNUSABLE):
        report.add(GATE, str(problem), Status.NOT_RUN, problem.cause, problem.place)
    for problem in verdict.problems_of(Category.CHANGE, Category.RUN, Category.COVERAGE):
        report.add(GATE, str(problem), Status.FAILED, problem.cause, problem.place)
    for name in verdict.having(RequirementStatus.UNMET):
        cause = f"the requirement {name} is unmet: {verdict.spec.requirements[name].statement}"
        report.add("requirements", name, Status.FAILED, cause, verdict.spec.register)
    return report.text()
