import io
import json
import re
import subprocess
import sys
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from textwrap import dedent
from unittest.mock import patch
from xml.etree import ElementTree

from roulette_gate.cli import main
from roulette_gate.running import process

from . import direct
from .direct import REQUIREMENTS, read_folder, vocabulary

ROOT = Path(__file__).resolve().parents[2]
SOLUTIONS = ROOT / "tests" / "solutions"
BOOK = (SOLUTIONS / "book" / "roulette.py").read_text()
COMMAND = [sys.executable, "-m", "roulette_gate"]
RELEASED = ROOT / "tests" / "formats" / "1.1"
"""Features that never change, for tests that pin what a whole run says."""

REGISTER = '[pay]\nstatement = "Winners are paid."\nsource = "House rules"\nkind = "chapter"\n'
TWO = REGISTER + REGISTER.replace("pay", "tip")
HEAD = "@req:pay\nFeature: Paying\n"
STEPS = "Given an American wheel\nThen a Black bet of 5 wins 10\n"
GOOD = f"{HEAD}Scenario: Black pays\n{STEPS}"
OUTLINE = "Scenario Outline: Stakes\nGiven an American wheel\nThen a Red bet of <in> wins <out>\n"
ROWS = f"{HEAD}{OUTLINE}Examples:\n| in | out |\n| 1 | 2 |\n| 2 | 4 |\n"

# Some faults, as edits to the book's solution.
LOW = "range(1, 19)", "range(20, 37)"
DOZENS = '}", 2, range(12', '}", 11, range(12'
STAKE_KEPT = "self.amountBet + ", ""
NO_BET = BOOK[BOOK.index("@dataclass\nclass Bet") :], ""
NO_BUILDER = BOOK[BOOK.index("class BinBuilder") : BOOK.index("@dataclass\nclass Bet")], ""


def read(folder):
    return read_folder(folder, Path(), vocabulary())


def write(folder, contents):
    for name, content in contents.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
    return folder


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def features(folder, text=GOOD, **others):
    """Write a folder of features: a.feature, the register, and ``others`` by name."""
    return write(folder, {"requirements.toml": REGISTER, "a.feature": text, **others})


def team_files():
    """Return the files that the team's page shows, by name."""
    page = (ROOT / "docs/your-team.md").read_text("utf-8")
    return dict(re.findall(r"(?ms)^`([\w/.]*\.\w+)`[^`]*?:\n\n```\w+\n(.*?)^```", page))


def scenarios(*bodies, start="Given an American wheel\n"):
    """Return a feature with a scenario for each of ``bodies``."""
    return HEAD + "".join(f"Scenario: {n}\n{start}{body}\n" for n, body in enumerate(bodies))


def replaced(text, *edits):
    for old, new in edits:
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text


def edited(folder, *edits):
    """Write the book's solution with each (old, new) replaced, and return its file."""
    return write(folder, {"roulette.py": replaced(BOOK, *edits)}) / "roulette.py"


def settings(folder, *lines):
    return write(folder, {"pyproject.toml": "\n".join(["[tool.roulette-gate]", *lines])})


def git(*arguments):
    who = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    who += ["-c", "commit.gpgsign=false"]
    return subprocess.run(["git", *who, *arguments], capture_output=True, text=True)


def commit():
    git("add", ".")
    assert git("commit", "-m", "Work").returncode == 0


def rule(name, step):
    return f"@req:{name}\nFeature: {name}\nScenario: {name}\nGiven a wheel\nThen {step}\n"


def plain_pytest(*arguments, cwd=ROOT):
    command = [sys.executable, "-m", "pytest", "-q", "--tb=short"]
    command += [f"-pno:{name}" for name in ("cacheprovider", "hypothesispytest", "xdist")]
    run = subprocess.run([*command, *arguments], cwd=cwd, capture_output=True, text=True)
    return run.stdout + run.stderr


@dataclass
class Ran:
    code: int
    output: str
    result: dict
    junit: ElementTree.Element
    page: str
    out: Path

    @property
    def problems(self):
        return [
            f"{p['file']}:{p['line']}: {p['cause']}" if p["line"] else f"{p['file']}: {p['cause']}"
            for p in self.result["problems"]
        ]

    @property
    def places(self):
        """The line of each problem, and how many scenarios it stops."""
        return [(problem["line"], problem["stops"]) for problem in self.result["problems"]]

    @property
    def statuses(self):
        return [scenario["status"] for scenario in self.result["scenarios"]]

    def having(self, status):
        found = {entry["id"] for entry in self.result["requirements"] if entry["status"] == status}
        is_own = self.result["judged"]["features"] == "the gate's own features"
        return found & REQUIREMENTS if is_own else found

    @property
    def unmet(self):
        return self.having("unmet")


def quick_gate(out, *arguments, about=None, **options):
    events_of = partial(direct.events_of, about=about)
    with patch.object(process, "events_of", events_of):
        return gate(out, *arguments, **options)


def gate(out, *arguments, crashes=False):
    """Run the gate, and check what holds for every run: the reports agree with the exit code."""
    with redirect_stdout(io.StringIO()) as said:
        code = main(["--out", str(out), *map(str, arguments)])
    result = json.loads((out / "result.json").read_text())
    junit = ElementTree.parse(out / "junit.xml").getroot()
    ran = Ran(code, said.getvalue(), result, junit, (out / "index.html").read_text("utf-8"), out)
    signs_of_a_crash = "could not be run", "to a sudden end", "could not be drawn"
    assert any(sign in ran.output + ran.page for sign in signs_of_a_crash) == crashes, ran.output
    assert result["exit_code"] == code
    assert bool(int(junit.get("failures")) + int(junit.get("errors"))) == bool(code)
    assert bool(result["problems"]) == bool(code), ran.output
    assert ("<title>Accepted" in ran.page) == result["accepted"]
    assert result["accepted"] == (code == 0 and result["whole_run"])
    return ran
