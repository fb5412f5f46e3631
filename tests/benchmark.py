"""Speed and memory as ratios from one run. Exits 1 if a ratio misses its target."""

import os
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from timeit import Timer

import penny_ante

from roulette import Bet, american_wheel

ROOT = Path(__file__).resolve().parent.parent
GATE = [sys.executable, "-m", "roulette_gate"]
ROWS = 1_000

OUTLINE = """@req:pay
Feature: Many rows
Scenario Outline: Stakes
Given an American wheel
Then a Red bet of <stake> wins <back>
Examples:
| stake | back |
"""


def spin_times():
    """Time each statement in many short turns, and keep its best: noise only ever adds."""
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
    return map(
        min, zip(*([timer.timeit(10_000) for timer in timers] for _ in range(60)), strict=True)
    )


def cost(command, **variables):
    """Return the seconds that a command takes, and the peak memory of its largest process."""
    start = time.perf_counter()
    env = os.environ | variables
    process = subprocess.Popen(command, cwd=ROOT, env=env, stdout=subprocess.DEVNULL)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode:
        sys.exit(f"this failed: {command}")
    return time.perf_counter() - start, usage.ru_maxrss


def gate_times(scratch):
    """Return the best times of the gate, of pytest alone, and of pytest with coverage's pages."""
    pytest = ["-m", "pytest", "-p", "pytest_bdd.plugin", "steps"]
    coverage = [sys.executable, "-m", "coverage"]
    # Without the development plugins or settings, which would slow these and flatter the gate.
    plain = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "COVERAGE_RCFILE": os.devnull}
    plain["COVERAGE_FILE"] = f"{scratch}/data"
    rivals = [
        [[*GATE, "--out", f"{scratch}/reports"]],
        [[sys.executable, *pytest]],
        [
            [*coverage, "run", "--branch", "--source", "roulette", *pytest],
            [*coverage, "html", "-q", "-d", f"{scratch}/html"],
        ],
    ]
    turns = [[sum(cost(c, **plain)[0] for c in rival) for rival in rivals] for _ in range(5)]
    return map(min, zip(*turns, strict=True))


def cost_of_rows(scratch, rows):
    folder = scratch / str(rows)
    folder.mkdir()
    register = '[pay]\nstatement = "Red pays."\nsource = "Benchmark"\nkind = "business"\n'
    (folder / "requirements.toml").write_text(register)
    table = "".join(f"| {stake} | {2 * stake} |\n" for stake in range(1, rows + 1))
    (folder / "rows.feature").write_text(OUTLINE + table)
    command = [*GATE, "--features", folder, "--out", scratch / "reports"]
    cost([*command, "--approve"])
    return cost(command)


def main():
    bare, ours, theirs = spin_times()
    with TemporaryDirectory() as scratch:
        gate, pytest, by_hand = gate_times(scratch)
        few, many = (cost_of_rows(Path(scratch), rows) for rows in (ROWS, 10 * ROWS))
    missed = False
    for name, ratio, bound, target in [
        ("spin and settle / bare Random.choice", ours / bare, "at most", 1.8),
        ("penny-ante / spin and settle", theirs / ours, "at least", 3),
        ("whole gate / pytest steps", gate / pytest, "at most", 2.5),
        ("whole gate / coverage run and html", gate / by_hand, "at most", 0.6),
        (f"time for {10 * ROWS:,} rows / {ROWS:,}", many[0] / few[0], "at most", 10),
        (f"peak memory for {10 * ROWS:,} rows / {ROWS:,}", many[1] / few[1], "at most", 10),
    ]:
        holds = ratio <= target if bound == "at most" else ratio >= target
        missed |= not holds
        print(f"{name:<40}{ratio:6.2f}  {bound} {target}: {'holds' if holds else 'MISSED'}")
    return missed


if __name__ == "__main__":
    sys.exit(main())
