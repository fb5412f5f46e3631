"""Score the scenarios, and then all the library's tests, against mutants of the library.

mutmut exits 0 whatever survives, and keeps its results when features change. So each score comes
from a fresh copy of the project, and from the figures that mutmut exports.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
MUTMUT = Path(sys.executable).with_name("mutmut")

CONFIG = """
[tool.pytest.ini_options]
consider_namespace_packages = true
pythonpath = ["."]

[tool.mutmut]
source_paths = ["roulette"]
also_copy = ["features", "roulette_bdd", "steps", "tests"]
pytest_add_cli_args_test_selection = {}
"""

# Prints every bet's numbers, every payout, and some spins.
THE_GAME = """
from roulette import Bet, american_wheel
for seed in range(5):
    wheel = american_wheel(seed)
    print([wheel.choose().label for _ in range(200)])
for position in range(38):
    bin = wheel.get(position)
    for bet in (Bet(stake, outcome) for outcome in bin for stake in (1, 7)):
        print(bin.label, bet.outcome.odds, bet.winAmount(), bet.loseAmount(), sep="\\t")
outcomes = wheel.all_outcomes.values()
print(sorted([Bet(3, outcome).settle(bin) for bin in wheel.bins] for outcome in outcomes))
"""


def run(folder, *command, **variables):
    env = os.environ | variables
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)


def mutmut(folder, *arguments):
    done = run(folder, MUTMUT, *arguments)
    if done.returncode:
        sys.exit(f"mutmut {arguments[0]} failed:\n{done.stdout[-3000:]}{done.stderr}")
    return done.stdout


def survivors(folder, title, tests):
    """Print the score, and return the name of each mutant that was not caught."""
    for part in "roulette", "roulette_bdd", "features", "steps", "tests/library":
        shutil.copytree(ROOT / part, folder / part, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "tests/dev_extra.py", folder / "tests")
    (folder / "pyproject.toml").write_text(CONFIG.format(json.dumps(tests)))
    mutmut(folder, "run")
    mutmut(folder, "export-cicd-stats")
    figures = json.loads((folder / "mutants" / "mutmut-cicd-stats.json").read_text())
    killed, total = figures["killed"], figures["total"]
    print(f"{title}: {killed} of {total} mutants killed ({killed / total:.1%})", flush=True)
    names = re.findall(r"(\S+__mutmut_\d+):", mutmut(folder, "results"))
    if len(names) != total - killed:
        sys.exit(f"mutmut lists {len(names)} survivors, which its figures contradict")
    return names


def game(folder, mutant):
    played = run(folder / "mutants", sys.executable, "-c", THE_GAME, MUTANT_UNDER_TEST=mutant)
    return played.returncode, sorted(played.stdout.splitlines())


def main():
    with TemporaryDirectory() as scratch:
        alone, together = Path(scratch, "scenarios"), Path(scratch, "all")
        lived = survivors(alone, "Scenarios alone", ["steps"])
        right = game(alone, "")
        if right[0]:
            sys.exit("the unchanged library cannot play the game")
        faults = [(alone, name) for name in lived if game(alone, name) != right]
        print(f"  survivors that change a payout, a bet's numbers or a spin: {len(faults)}")
        lived = survivors(together, "All tests", ["steps", "tests/library"])
        faults += [(together, name) for name in lived]
        for folder, name in faults:
            print(mutmut(folder, "show", name))
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
