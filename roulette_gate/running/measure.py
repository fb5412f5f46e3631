"""Coverage by scenarios alone, whatever coverage configuration lies about."""

import json
import os
from contextlib import chdir
from pathlib import Path

from coverage import Coverage
from coverage.files import flat_rootname

from ..reports.ownership import COVERAGE_TITLE, COVERAGE_XML_MARK
from ..results import Module


def meter(scratch: Path, source: Path | None = None) -> Coverage:
    meter = Coverage(
        data_file=scratch / "coverage.data",
        config_file=False,
        branch=True,
        source_dirs=[str(source)] if source else None,
    )
    meter.set_option("run:disable_warnings", ["no-data-collected", "already-imported"])
    return meter


def coverage_reports(scratch: Path, files: list[str]) -> list[Module]:
    """Write coverage.xml and coverage/ into ``scratch``, and return the figures."""
    folder = Path(os.path.commonpath([Path(file).parent for file in files]))
    with chdir(folder.parent):  # coverage.py names files from the current folder
        measured = meter(scratch)
        measured.load()
        measured.html_report(files, directory=str(scratch / "coverage"), title=COVERAGE_TITLE)
        measured.xml_report(files, outfile=str(scratch / "coverage.xml"))
        measured.json_report(files, outfile=str(scratch / "coverage.json"))
    return [
        Module(
            name,
            f"coverage/{flat_rootname(name)}.html",
            figures["covered_lines"] + figures.get("covered_branches", 0),
            figures["num_statements"] + figures.get("num_branches", 0),
        )
        for name, file in json.loads((scratch / "coverage.json").read_text())["files"].items()
        for figures in [file["summary"]]
    ]


def report_files(scratch: Path) -> dict[str, bytes]:
    xml = (scratch / "coverage.xml").read_bytes()
    marked = xml.replace(b"?>", f"?>\n{COVERAGE_XML_MARK}".encode(), 1)
    pages = {f"coverage/{path.name}": path.read_bytes() for path in scratch.glob("coverage/*")}
    return {"coverage.xml": marked, **pages}
