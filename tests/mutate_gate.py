"""Score the gate's tests against a seeded sample of mutants of the code that decides a verdict.

mutmut passes over decorated functions, which are all of the steps, so the mutants are made here.
A survivor fails the run, unless harmless_mutants.toml says why it changes no exit code or status.

    python tests/mutate_gate.py          # the whole sample
    python tests/mutate_gate.py WORD...  # those of its mutants whose names hold a WORD
"""

import ast
import hashlib
import os
import shutil
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
HARMLESS = tomllib.loads((ROOT / "tests" / "harmless_mutants.toml").read_text("utf-8"))

SEED = "3"
SAMPLE = 30
"""Mutants for each area."""
ENDLESS = 1200
"""The seconds after which a mutant is taken to hang, which kills it."""


class Area(NamedTuple):
    sources: list[str]
    tests: str
    """Files and folders of tests/, the likeliest to kill first."""


AREAS = {
    "The approval": Area(
        ["roulette_gate/approval/*.py"],
        "gate/approval project/test_formats.py gate/judging/test_pending.py",
    ),
    "The judging": Area(
        ["roulette_gate/judging/*.py"],
        "gate/judging/test_verdict.py gate/judging/test_where_problems_stand.py gate/approval "
        "steps/test_true_and_false.py gate/judging/test_pending.py gate/running/test_coverage.py "
        "gate/test_options.py gate/against/test_solutions.py gate/judging/test_planted_faults.py",
    ),
    "The plan": Area(
        ["roulette_gate/model/plan.py", "roulette_gate/model/selection.py"],
        "gate/model gate/judging/test_verdict.py gate/approval gate/running/test_coverage.py "
        "gate/judging/test_pending.py gate/test_options.py gate/against/test_solutions.py "
        "gate/running/test_project_suite.py",
    ),
    "The copy": Area(
        [
            f"roulette_gate/against/{name}.py"
            for name in ("project_copy", "moving_in", "copy_finder", "elsewhere")
        ],
        "gate/against/test_copy.py gate/against/test_finding.py",
    ),
    "The settings": Area(["roulette_gate/settings.py"], "gate/test_settings.py gate/surroundings"),
    "The search": Area(
        ["roulette_gate/surroundings/*.py"],
        "gate/surroundings gate/test_settings.py gate/running/test_project_suite.py "
        "gate/running/test_extra_steps.py project/test_everyday_work.py",
    ),
    "The steps' checks": Area(
        ["steps/*_steps.py"],
        "steps gate/reports/test_step_notes.py gate/judging/test_planted_faults.py",
    ),
}
ONLY_WORDS = {"wording.py"}

OPPOSITES = {
    **{ast.Eq: ast.NotEq, ast.NotEq: ast.Eq, ast.In: ast.NotIn, ast.NotIn: ast.In},
    **{ast.Is: ast.IsNot, ast.IsNot: ast.Is, ast.And: ast.Or, ast.Or: ast.And},
    **{ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt},
}


class Mutant(NamedTuple):
    name: str
    """Without a line number, so that the sample outlasts edits elsewhere in the file."""
    file: Path
    node: ast.AST
    replacement: str

    @property
    def lot(self):
        return hashlib.sha256((SEED + self.name).encode()).digest()

    def source(self):
        lines = (ROOT / self.file).read_bytes().splitlines(keepends=True)
        start = len(b"".join(lines[: self.node.lineno - 1])) + self.node.col_offset
        end = len(b"".join(lines[: self.node.end_lineno - 1])) + self.node.end_col_offset
        whole = b"".join(lines)
        return whole[:start] + self.replacement.encode() + whole[end:]


def mutations(node):
    """Yield a node to replace, and the text that takes its place."""
    match node:
        case ast.If(test):
            yield test, "False"
        case ast.Expr(ast.Call()) | ast.AugAssign():
            yield node, "pass"
        case ast.UnaryOp(ast.Not(), operand):
            yield node, f"({ast.unparse(operand)})"
        case ast.BoolOp(operator, values):
            yield node, f"({ast.unparse(ast.BoolOp(OPPOSITES[type(operator)](), values))})"
        case ast.Compare(left, [operator], others):
            opposite = ast.Compare(left, [OPPOSITES[type(operator)]()], others)
            yield node, f"({ast.unparse(opposite)})"


def nodes_of(parent):
    """Like ast.walk, but it leaves out f-strings, which only word a message."""
    yield parent
    if not isinstance(parent, ast.JoinedStr):
        for child in ast.iter_child_nodes(parent):
            yield from nodes_of(child)


def mutants_of(path):
    file = path.relative_to(ROOT)
    tree = ast.parse(path.read_text("utf-8"))
    for function in (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)):
        for parent in nodes_of(function):
            for node, replacement in mutations(parent):
                name = f"{file} {function.name}: {ast.unparse(node)} -> {replacement}"
                yield Mutant(name, file, node, replacement)


def all_mutants(area):
    paths = [path for pattern in area.sources for path in ROOT.glob(pattern)]
    found = (each for path in paths if path.name not in ONLY_WORDS for each in mutants_of(path))
    return sorted({each.name: each for each in found}.values(), key=lambda each: each.lot)


def passes(area, mutant=None):
    """Run the area's tests on a fresh copy of the project."""
    tests = [f"tests/{name}" for name in area.tests.split()]
    with TemporaryDirectory() as scratch:
        copy = Path(scratch, "project")
        shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".git", ".venv", "*cache*"))
        if mutant:
            (copy / mutant.file).write_bytes(mutant.source())
        command = [sys.executable, "-m", "pytest", "-x", f"--basetemp={scratch}/tmp", *tests]
        env = os.environ | {"PYTHONPATH": str(copy)}
        try:
            done = subprocess.run(
                command, cwd=copy, env=env, capture_output=True, errors="replace", timeout=ENDLESS
            )
        except subprocess.TimeoutExpired:
            return False
        if done.returncode and not mutant:
            print(done.stdout, done.stderr, flush=True)
        return done.returncode == 0


def score(title, area, words):
    """Print the area's score, and return the survivors that are not known to be harmless."""
    mutants = all_mutants(area)
    sample = [each for each in mutants[:SAMPLE] if any(word in each.name for word in words)]
    if not sample:
        return []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        unchanged, *results = pool.map(lambda each: passes(area, each), [None, *sample])
    if not unchanged:
        sys.exit(f"{title}: the tests fail without any mutant")
    survivors = [each.name for each, survives in zip(sample, results, strict=True) if survives]
    killed = len(sample) - len(survivors)
    print(f"{title}: {killed} of {len(sample)} killed, in a sample of {len(mutants)} mutants")
    for name in survivors:
        print(f"  {'harmless' if name in HARMLESS else 'SURVIVED'}  {name}", flush=True)
    return [name for name in survivors if name not in HARMLESS]


def main():
    words = sys.argv[1:] or [""]
    unexplained = [name for title, area in AREAS.items() for name in score(title, area, words)]
    return 1 if unexplained else 0


if __name__ == "__main__":
    sys.exit(main())
