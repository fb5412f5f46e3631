import io
import re
import tomllib
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent
from xml.etree import ElementTree

from roulette_gate.bundled import files

from roulette_gate.cli import main

ROOT = Path(__file__).resolve().parents[2]
SOLUTIONS = ROOT / "tests" / "solutions"
# Read, so that a stakeholder's new requirement needs no change to these tests.
_ENTRIES = tomllib.loads((files.FEATURES / "requirements.toml").read_text("utf-8-sig"))
KINDS = [entry["kind"].lower() for entry in _ENTRIES.values()]

REGISTER = '[pay]\nstatement = "Winners are paid."\nsource = "House rules"\nkind = "chapter"\n'
HEAD = "@req:pay\nFeature: Paying\n"
STEPS = "Given an American wheel\nThen a Black bet of 5 wins 10\n"
GOOD = f"{HEAD}Scenario: Black pays\n{STEPS}"
OUTLINE = "Scenario Outline: Stakes\nGiven an American wheel\nThen a Red bet of <in> wins <out>\n"

# Two faults, as edits to the book's solution.
LOW = "range(1, 19)", "range(20, 37)"
DOZENS = '}", 2, range(12', '}", 11, range(12'


def accepted_with(noted):
    """The tally for a right solution, to which everything but the project's guards applies."""
    guards = KINDS.count("decision")
    met = len(KINDS) - noted - guards
    return f"{met} of {len(KINDS)} met, {noted} noted, {guards} not applicable"


def write(folder, contents):
    for name, content in contents.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
    return folder


def features(folder, text=GOOD, **others):
    """Write a folder of features: a.feature, the register, and ``others`` by name."""
    return write(folder, {"requirements.toml": REGISTER, "a.feature": text, **others})


def edited(folder, *edits):
    """Write the book's solution with each (old, new) replaced, and return its file."""
    text = (SOLUTIONS / "book" / "roulette.py").read_text()
    for old, new in edits:
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return write(folder, {"roulette.py": text}) / "roulette.py"


@dataclass
class Ran:
    code: int
    said: str
    out: Path

    @property
    def problems(self):
        return re.findall(r"(?m)^\S+: .*", self.said.partition("ccepted: ")[0].rpartition("\n")[0])

    @property
    def junit(self):
        return ElementTree.parse(self.out / "junit.xml").getroot()

    @property
    def page(self):
        return (self.out / "index.html").read_text("utf-8")

    @property
    def unmet(self):
        return {case.get("name") for case in self.junit.iterfind("*[@name='requirements']/*")}


def gate(out, *arguments):
    """Run the gate, and check what holds for every run: the reports agree with the exit code."""
    with redirect_stdout(io.StringIO()) as said:
        ran = Ran(main(["--out", str(out), *map(str, arguments)]), said.getvalue(), out)
    assert "Traceback" not in ran.said
    assert bool(int(ran.junit.get("failures")) + int(ran.junit.get("errors"))) == bool(ran.code)
    assert ("<title>Not accepted" in ran.page) == bool(ran.code)
    return ran
