"""Speed and memory as ratios from one run. Exits 1 if a ratio misses its target.

The two sides of a ratio take turns, so that both meet the same noise. The median turn counts.
"""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from timeit import Timer
from typing import NamedTuple

import penny_ante

from roulette import Bet, american_wheel

ROOT = Path(__file__).resolve().parent.parent
GATE = [sys.executable, "-m", "roulette_gate"]
ROWS = 1_000
FILES = 2_000

OUTLINE = """@req:pay
Feature: Many rows
Scenario Outline: Stakes
Given an American wheel
Then a Red bet of <stake> wins <back>
Examples:
| stake | back |
"""


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    memory: int
    """The peak of its largest process."""


def cost(command, cwd=ROOT, **variables):
    start = time.perf_counter()
    env = os.environ | variables
    process = subprocess.Popen(command, cwd=cwd, env=env, stdout=subprocess.DEVNULL)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode:
        sys.exit(f"this failed: {command}")
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)


def spin_ratios():
    wheel = american_wheel(1)
    ours = {"wheel": wheel, "bet": Bet(10, wheel.getOutcome("Red"))}
    theirs = {
        "wheel": penny_ante.Wheel("AMERICAN"),
        "bet": penny_ante.Bet.create_color_bet("red", 10),
    }
    timers = [
        Timer("rng.choice(items)", globals={"rng": Random(1), "items": tuple(range(38))}),
        Timer("bet.settle(wheel.choose())", globals=ours),
        Timer("wheel.spin(); bet.calculate_payout(wheel.current_space)", globals=theirs),
    ]
    turns = [[timer.timeit(10_000) for timer in timers] for _ in range(61)]
    yield "spin and settle / bare Random.choice", [b / a for a, b, _ in turns], "at most", 1.8
    yield "penny-ante / spin and settle", [c / b for _, b, c in turns], "at least", 3


def gate_ratios(scratch):
    pytest = ["-m", "pytest", "-p", "pytest_bdd.plugin", "steps"]
    coverage = [sys.executable, "-m", "coverage"]
    # Without the development plugins or settings, which would slow these and flatter the gate.
    plain = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "COVERAGE_RCFILE": os.devnull}
    plain["COVERAGE_FILE"] = f"{scratch}/data"
    rivals = [
        [[sys.executable, *pytest]],
        [[*GATE, "--out", f"{scratch}/reports"]],
        [
            [*coverage, "run", "--branch", "--source", "roulette", *pytest],
            [*coverage, "html", "-q", "-d", f"{scratch}/html"],
        ],
    ]
    turns = [[sum(cost(c, **plain).seconds for c in rival) for rival in rivals] for _ in range(9)]
    yield "whole gate / pytest steps", [b / a for a, b, _ in turns], "at most", 2.5
    yield "whole gate / coverage run and html", [b / c for _, b, c in turns], "at most", 0.45


def write_rows(folder, rows):
    folder.mkdir(parents=True)
    register = '[pay]\nstatement = "Red pays."\nsource = "Benchmark"\nkind = "business"\n'
    (folder / "requirements.toml").write_text(register)
    table = "".join(f"| {stake} | {2 * stake} |\n" for stake in range(1, rows + 1))
    (folder / "rows.feature").write_text(OUTLINE + table)


def approved_rows(scratch, rows):
    """Return the command that judges an outline of so many rows."""
    folder = scratch / str(rows)
    write_rows(folder, rows)
    command = [*GATE, "--features", folder, "--out", scratch / "reports"]
    cost([*command, "--approve"])
    return command


def between(short, long, turns):
    """Yield the cost of each long run, with those of the two short runs on either side of it."""
    before = [cost(short), cost(short)]
    for _ in range(turns):
        middle, after = cost(long), [cost(short), cost(short)]
        yield middle, Cost(*map(median, zip(*before, *after, strict=True)))
        before = after


def growth_ratios(scratch):
    turns = list(between(approved_rows(scratch, ROWS), approved_rows(scratch, 10 * ROWS), 3))
    rows = f"{10 * ROWS:,} rows / {ROWS:,}"
    yield f"CPU time for {rows}", [a.cpu_seconds / b.cpu_seconds for a, b in turns], "at most", 10
    yield f"peak memory for {rows}", [a.memory / b.memory for a, b in turns], "at most", 10


def copy_ratios(scratch):
    """The features are few, so that the copy is as large a part of the run as it can be."""
    project = scratch / "project"
    write_rows(project / "features", 10)
    shutil.copytree(ROOT / "tests/solutions/book", project / "src")
    (project / "pyproject.toml").write_text('[tool.roulette-gate]\nagainst = "src"\n')
    for number in range(FILES):
        file = project / f"data/{number // 20}/{number}.txt"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("spin\n" * 200)
    rivals = GATE, [*GATE, "--in-place"]
    turns = [[cost(command, project).seconds for command in rivals] for _ in range(9)]
    yield f"a copy of {FILES:,} files / --in-place", [a / b for a, b in turns], "at most", 1.5


def main():
    missed = False
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        groups = spin_ratios(), gate_ratios(scratch), copy_ratios(scratch), growth_ratios(scratch)
        for ratios in groups:
            for name, turns, bound, target in ratios:
                ratio, spread = median(turns), f"{min(turns):.2f} to {max(turns):.2f}"
                holds = ratio <= target if bound == "at most" else ratio >= target
                missed |= not holds
                verdict = f"{bound} {target}: {'holds' if holds else 'MISSED'}"
                print(f"{name:<38}{ratio:6.2f}  {verdict} (turns gave {spread})", flush=True)
    return missed


if __name__ == "__main__":
    sys.exit(main())
