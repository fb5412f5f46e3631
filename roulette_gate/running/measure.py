"""Coverage by scenarios alone, whatever coverage configuration lies about."""

import hashlib
import json
import linecache
import os
import re
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import chdir, contextmanager
from html import escape
from pathlib import Path
from typing import Any

import coverage
from coverage.files import flat_rootname

from ..against.project_copy import ProjectCopy
from ..model.coverage import (
    BACK_LINK,
    COVERAGE_TITLE,
    COVERAGE_XML_MARK,
    Coverage,
    Function,
    Module,
    Share,
)
from ..model.problems import Problem, printable
from ..paths import shown
from .scratch import no_room

_IMPORT = "Set-up: importing the code"
_RECORDED = "coverage.data"


class Meter:
    """coverage.py, switched on only while the judged code is imported or a step runs."""

    _meter: coverage.Coverage

    def __init__(self, scratch: Path, give_up: Callable[[Problem], object]) -> None:
        self._scratch = scratch
        self._give_up = give_up
        self._context = ""
        self.is_on = False

    @contextmanager
    def importing(self, folders: list[Path]) -> Iterator[None]:
        """The first call says which ``folders`` are measured. Afterwards, all is as it was."""
        if not self._context:
            self._meter = _coverage(self._scratch / _RECORDED, folders)
        interrupted = self._context if self.is_on else None
        self.resume(_IMPORT)
        try:
            yield
        finally:
            if interrupted:
                self.resume(interrupted)
            else:
                self.pause()

    def resume(self, context: str) -> None:
        if not self.is_on:
            self._writing(self._meter.start)
            self.is_on = True
        if context != self._context:
            self._writing(self._meter.switch_context, context)
            self._context = context

    def pause(self) -> None:
        if self.is_on:
            self._meter.stop()
            self.is_on = False

    def save(self) -> None:
        self._writing(self._meter.save)

    def _writing(self, act: Callable[..., object], *arguments: str) -> None:
        """Neither a full disk nor a warning may pass for a fault in the step that was running."""
        try:
            with warnings.catch_warnings(action="ignore"):
                act(*arguments)
        except (OSError, coverage.CoverageException) as error:
            self._give_up(no_room(error).problem)


def _coverage(data: Path, folders: Iterable[Path] = ()) -> coverage.Coverage:
    sources = list(map(str, folders))
    with _without_coverage_variables():
        meter = coverage.Coverage(data, config_file=False, branch=True, source_dirs=sources)
    meter.set_option("run:disable_warnings", ["no-data-collected", "already-imported"])
    meter.set_option("run:core", "ctrace")  # the default of Python 3.14 records no contexts
    meter.set_option("report:precision", 1)
    return meter


@contextmanager
def _without_coverage_variables() -> Iterator[None]:
    """coverage.py obeys some, such as COVERAGE_FORCE_CONFIG, even when told to read no settings."""
    hidden = {
        name: os.environ.pop(name) for name in list(os.environ) if name.startswith("COVERAGE_")
    }
    try:
        yield
    finally:
        os.environ.update(hidden)


def read_coverage(
    scratch: Path, files: list[str], copy: ProjectCopy, dropped: set[str]
) -> Coverage | None:
    """Report on the originals of ``files``, less the lines that only ``dropped`` contexts ran."""

    def original_of(file: str) -> str:
        return os.path.realpath(copy.original_of(Path(file)))

    originals = sorted(filter(os.path.exists, set(map(original_of, files))))
    try:
        return _read(scratch, originals, original_of, dropped) if originals else None
    except coverage.exceptions.DataError as error:
        raise no_room(error) from None


def _base(files: list[str]) -> Path:
    """Return the folder that files are named from: the current one, if they lie under it."""
    common = Path(os.path.commonpath([Path(file).parent for file in files]))
    return Path.cwd() if common.is_relative_to(Path.cwd()) else common.parent


def _read(
    scratch: Path, files: list[str], original_of: Callable[[str], str], dropped: set[str]
) -> Coverage:
    base = _base(files)
    with chdir(base):  # coverage.py names files from the current folder
        recorded = coverage.CoverageData(str(scratch / _RECORDED))
        recorded.read()
        measured = _coverage(scratch / "originals.data")
        measured.get_data().update(recorded, map_path=original_of)
        if dropped:
            others = rf"^(?!(?:{'|'.join(map(re.escape, dropped))})\Z)"
            measured.set_option("report:contexts", [others])
        unmeasured = [file for file in files if not _is_python(file, measured)]
        files = [file for file in files if file not in unmeasured]
        pages = scratch / "coverage"
        measured.html_report(files, str(pages), title=COVERAGE_TITLE, show_contexts=True)
        measured.xml_report(files, outfile=str(scratch / "coverage.xml"))
        measured.json_report(files, outfile=str(scratch / "coverage.json"), show_contexts=True)
    report = json.loads((scratch / "coverage.json").read_text("utf-8"))
    reports = {f"coverage/{path.name}": _with_back_link(path) for path in pages.iterdir()}
    reports["coverage.xml"] = _xml(scratch / "coverage.xml", shown(base))
    sources = [(base / name).read_bytes().splitlines() for name in report["files"]]
    modules = [_module(name, file, base) for name, file in report["files"].items()]
    return Coverage(
        modules=modules,
        share=_share(report["totals"]),
        functions=_functions(report["files"]),
        code_digest=hashlib.sha256(repr(sorted(sources)).encode()).hexdigest()[:12],
        reports=reports,
        excluded=report["totals"]["excluded_lines"],
        unreached_functions=_unreached_functions(modules, report["files"]),
        unmeasured=tuple(map(shown, unmeasured)),
    )


def _xml(file: Path, source: str) -> bytes:
    """Mark the report as the gate's, and give it ``source`` in place of an absolute path."""
    xml = file.read_text("utf-8").replace("?>", f"?>\n{COVERAGE_XML_MARK}", 1)
    element = f"<source>{escape(printable(source))}</source>"
    return re.sub("<source>.*</source>", lambda _: element, xml).encode()


def _with_back_link(file: Path) -> bytes:
    if file.suffix != ".html":
        return file.read_bytes()
    return file.read_bytes().replace(b"<h1>", f'<p class="text">{BACK_LINK}</p>\n<h1>'.encode(), 1)


def _is_python(file: str, measured: coverage.Coverage) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            measured.analysis(file)
    except (coverage.exceptions.NotPython, coverage.exceptions.NoSource, SyntaxError, ValueError):
        return False
    return True


def _module(name: str, file: dict[str, Any], base: Path) -> Module:
    unreached = {n: linecache.getline(str(base / name), n).strip() for n in file["missing_lines"]}
    return Module(name, f"coverage/{flat_rootname(name)}.html", _share(file["summary"]), unreached)


def _share(figures: dict[str, Any]) -> Share:
    covered = figures["covered_lines"] + figures.get("covered_branches", 0)
    total = figures["num_statements"] + figures.get("num_branches", 0)
    return Share(covered, total, float(figures["percent_covered_display"]))


def _functions(files: dict[str, Any]) -> dict[str, set[str]]:
    reached = defaultdict(set)
    for name, file in files.items():
        for function, region in _regions(name, file).items():
            for line in region["executed_lines"]:
                for context in file["contexts"].get(str(line), ()):
                    reached[context].add(function)
    return dict(reached)


def _unreached_functions(modules: list[Module], files: dict[str, Any]) -> tuple[Function, ...]:
    found = []
    for module in modules:
        for name, region in _regions(module.name, files[module.name]).items():
            statements = len(region["missing_lines"])
            if statements and not region["executed_lines"]:
                found.append(Function(name, module, region["start_line"], statements))
    return tuple(sorted(found, key=lambda function: -function.statements))


def _regions(name: str, file: dict[str, Any]) -> dict[str, Any]:
    """Return the figures of each function in a file, under "Class.method" or "module.function"."""
    regions = {}
    for function, region in file["functions"].items():
        if function:  # the one without a name is the module's own code
            regions[function if "." in function else f"{Path(name).stem}.{function}"] = region
    return regions
