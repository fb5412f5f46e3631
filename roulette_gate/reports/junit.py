"""JUnit XML, which holds a failure or an error exactly when the exit code is not 0.

It keeps to what Jenkins's xUnit schema allows, and GitLab needs each class and name to be unique.
"""

from collections import Counter
from pathlib import PurePath
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ..judging.findings import RequirementStatus
from ..judging.verdict import Verdict
from ..problems import GATE, printable
from ..results import Status


class _Report:
    def __init__(self, timestamp: str) -> None:
        self.root, self._at = Element("testsuites", name=GATE), timestamp
        self.suites: dict[str, Element] = {}
        self._names: Counter[tuple[str, str]] = Counter()

    def add(self, suite: str, name: str, status: Status, message: str, place: object) -> Element:
        suite, name, message = map(printable, (suite, " ".join(name.split()), message))
        if suite not in self.suites:
            self.suites[suite] = SubElement(self.root, "testsuite", name=suite, timestamp=self._at)
        # Jenkins takes what follows the last dot for the class, and the rest for its package.
        parts = PurePath(suite.removesuffix(".feature")).parts
        classname = ".".join(part.replace(".", "_") for part in parts if part.strip("./\\")) or GATE
        unique = name
        while self._names[classname, unique]:
            self._names[classname, name] += 1
            unique = f"{name} ({self._names[classname, name]})"
        self._names[classname, unique] = 1
        case = SubElement(self.suites[suite], "testcase", classname=classname, name=unique)
        case.set("time", "0.000")
        if status is not Status.PASSED:
            tag = "failure" if status is Status.FAILED else "error" if status.is_red else "skipped"
            SubElement(case, tag, message=message).text = printable(f"{place}: {message}")
        return case


def render(verdict: Verdict) -> str:
    report = _Report(verdict.when.strftime("%Y-%m-%dT%H:%M:%S"))
    for case, result in verdict.results.items():
        file, place = case.feature.file, f"{case.feature.file}:{case.line}"
        element = report.add(file, case.name, result.status, result.message_with_code, place)
        element.set("time", f"{verdict.run.seconds.get(case, 0):.3f}")
        SubElement(element, "system-out").text = printable(" ".join([place, *case.tags]))
        report.suites[printable(file)].set("file", printable(file))
    for problem in verdict.obstacles:
        report.add(GATE, str(problem), Status.NOT_RUN, problem.cause, problem.place)
    for problem in verdict.shortfalls:
        report.add(GATE, str(problem), Status.FAILED, problem.cause, problem.place)
    for id in verdict.having(RequirementStatus.UNMET):
        cause = f"the requirement {id} is unmet: {verdict.spec.requirements[id].statement}"
        report.add("requirements", id, Status.FAILED, cause, verdict.spec.register)
    counted = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
    for element in report.root, *report.suites.values():
        for total, tag in counted.items():
            element.set(total, str(sum(1 for _ in element.iter(tag))))
        element.set("time", f"{sum(float(c.attrib['time']) for c in element.iter('testcase')):.3f}")
    del report.root.attrib["skipped"]
    indent(report.root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(report.root, "unicode")}\n'
