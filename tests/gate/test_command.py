"""The command line, the output folder, the terminal and signals."""

import ntpath
import os
import shutil
import signal
import subprocess
import sys
import time
import tomllib
from functools import partial
from pathlib import PureWindowsPath
from unittest.mock import Mock

import pytest

from roulette_gate import paths
from roulette_gate.cli import main
from roulette_gate.running import channel, measure, process
from roulette_gate.running.events import StepBegan

from . import direct
from .support import COMMAND, GOOD, HEAD, ROOT, ROWS, edited, features, replaced, write

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and a pseudo-terminal")


@pytest.mark.parametrize(
    "arguments",
    [
        ["--min-coverage", "nan"],
        ["--min-coverage", "101"],
        ["--against", ""],
        ["--feat", "f"],
        ["--against", "a.py", "--against", "b.py"],
        ["--features", "a", "--features", "b"],
        ["--chapter", "bet"],
        ["--chapter", "wheel,", "--against", "."],
        ["--chapter", "bet,bet", "--against", "."],
        ["--extra-steps", "absent.py", "--features", "f"],
        ["--tags", "@a and"],
        ["--tags", "smoke"],
        ["--tags", ""],
    ],
)
def test_a_bad_command_line_is_refused_and_ends_an_earlier_green(gate, tmp_path, arguments):
    assert gate("--features", features(tmp_path / "f")).code == 0
    ran = gate(*arguments)
    assert ran.code == 2
    assert arguments[0] in ran.output


def test_a_bad_command_line_makes_no_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["--otu", "x"]) == 2
    assert list(tmp_path.iterdir()) == []


@posix
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_an_interrupt_ends_cleanly_and_stops_the_worker(untraced, tmp_path, stop):
    started = tmp_path / "pid"
    code = f"import os, time; print(os.getpid(), file=open({str(started)!r}, 'w'), flush=True)\n"
    write(features(tmp_path), {"slow.py": f"{code}time.sleep(60)"})
    command = [*COMMAND, "--features", ".", "--against", "slow.py", "--timeout", "60"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    undo_nohup = partial(signal.signal, signal.SIGHUP, signal.SIG_DFL)
    with subprocess.Popen(command, cwd=tmp_path, text=True, preexec_fn=undo_nohup, **pipes) as run:
        while run.poll() is None and not (started.exists() and started.read_text().strip()):
            time.sleep(0.05)
        run.send_signal(getattr(signal, stop))
        assert run.communicate() == ("roulette-gate: the run was interrupted\n", "")
    assert run.returncode == 130
    assert "interrupted" in (tmp_path / "reports" / "junit.xml").read_text()
    with pytest.raises(ProcessLookupError):
        os.kill(int(started.read_text()), 0)


@posix
def test_progress_shows_on_a_terminal_and_never_in_a_log(gate, untraced, tmp_path, capsys):
    screen, terminal = os.openpty()
    with open(terminal, "w") as stream, pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "stderr", stream)
        gate("--features", features(tmp_path / "f"))
        assert b"Running scenario 1 of 1" in os.read(screen, 4096)
    os.close(screen)
    said = gate("--features", "f").output + capsys.readouterr().err
    assert not {"\r", "\x1b"} & set(said)


def test_an_ascii_terminal_gets_escapes(untraced, tmp_path):
    features(tmp_path, HEAD + "Scenario: \u8d64\n" * 2)
    env = os.environ | {"PYTHONIOENCODING": "ascii"}
    run = subprocess.run([*COMMAND, "--features", "."], cwd=tmp_path, env=env, capture_output=True)
    assert (run.returncode, run.stderr) == (2, b"")
    assert b'the name "\\u8d64"' in run.stdout


@posix
@pytest.mark.parametrize("is_full", [False, True])
def test_output_that_is_lost_leaves_the_exit_code_alone(
    gate, tmp_path, monkeypatch, capfd, is_full
):
    if is_full and not os.path.exists("/dev/full"):
        pytest.skip("needs /dev/full")
    reader, writer = os.pipe()
    os.close(reader)
    features(tmp_path / "features")
    with open(writer, "w") as pipe, open("/dev/full" if is_full else os.devnull, "w") as full:
        monkeypatch.setattr(sys, "stdout", full if is_full else pipe)
        monkeypatch.setattr(process, "events_of", direct.events_of)
        assert main([]) == 0
    assert ("No space left" in capfd.readouterr().err) == is_full


@posix
def test_a_process_group_that_cannot_be_signalled_costs_nothing(
    real_gate, untraced, tmp_path, monkeypatch
):
    monkeypatch.setattr(os, "killpg", Mock(side_effect=PermissionError))
    assert real_gate("--features", features(tmp_path / "f")).code == 0


def test_the_version_is_the_distributions(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert capsys.readouterr().out == f"roulette-gate {version}\n"


SURROUNDINGS = {
    "PYTEST_ADDOPTS": "-n 2 --cov -k nothing --co",
    "PYTEST_PLUGINS": "absent",
    "PYTHONWARNINGS": "error",
    "COVERAGE_CORE": "sysmon",
}


def test_the_surroundings_change_nothing(real_gate, untraced, tmp_path, monkeypatch):
    for name, value in SURROUNDINGS.items():
        monkeypatch.setenv(name, value)
    ran = real_gate("--features", features(tmp_path / "f", ROWS))
    assert (ran.code, ran.statuses) == (0, ["passed"] * 2)
    # Python 3.11 has no sysmon to fall into, so look at the guard against it as well.
    assert measure._coverage(tmp_path / "data").get_option("run:core") == "ctrace"


MARKER = "__editable__.casino-1.finder.__path_hook__"
SEES_ITS_SURROUNDINGS = f"""
import os, sys
assert [os.getenv(name) for name in ("PYTHON_ENV", "PYTEST_DB", "COVERAGE_GOAL")] == ["ours"] * 3
assert ({MARKER!r} in sys.path, sys.flags.optimize) == (True, 0)
"""


def test_the_worker_keeps_the_users_variables_and_path(real_gate, untraced, tmp_path, monkeypatch):
    for name in "PYTHON_ENV", "PYTEST_DB", "COVERAGE_GOAL", "PYTHONOPTIMIZE":
        monkeypatch.setenv(name, "ours")
    monkeypatch.setattr(sys, "path", [*sys.path, MARKER])
    features(write(tmp_path, {"own.py": SEES_ITS_SURROUNDINGS}) / "features")
    assert real_gate("--extra-steps", "own.py").problems == []


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (("import Game\n", "import Game\nnmae\n"), "NameError: name 'nmae' is not defined"),
        (('"an empty wheel"', '"an empty {whel}"'), "there is no parameter type {whel}"),
        (("game.use(game.library.american_wheel())", "nmae"), "the step raises NameError"),
    ],
)
def test_a_fault_in_the_projects_steps_gets_its_file_and_line(untraced, tmp_path, edit, cause):
    for part in "roulette", "roulette_bdd", "roulette_gate", "steps":
        shutil.copytree(ROOT / part, tmp_path / part)
    file = features(tmp_path / "features").parent / "steps/wheel_steps.py"
    file.write_text(text := replaced(file.read_text(), edit))
    line = text[: text.index(edit[1]) + len(edit[1]) - 1].count("\n") + 1
    said = subprocess.run(COMMAND, cwd=tmp_path, capture_output=True, text=True).stdout
    assert cause in said.partition("\n")[0]
    assert f"steps/wheel_steps.py:{line}" in said.partition("\n")[0]


@posix
def test_accents_work_in_the_c_locale(untraced, tmp_path):
    folder = features(tmp_path / "r\u00e8gles", GOOD.replace("pays", "paie \u00e0"))
    mine = edited(tmp_path / "caf\u00e9")
    env = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [*COMMAND, "--features", folder.name, "--against", mine]
    run = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8")
    assert (run.returncode, run.stderr) == (0, "")
    assert "r\u00e8gles/a.feature" in (tmp_path / "reports/junit.xml").read_text("utf-8")


@posix
def test_a_process_that_a_solution_forks_is_ended(real_gate, untraced, tmp_path):
    fifo = tmp_path / "fifo"
    os.mkfifo(fifo)
    reader = os.open(fifo, os.O_RDONLY | os.O_NONBLOCK)
    fork = f"import os, time\nheld = open({str(fifo)!r}, 'w')\nif not os.fork(): time.sleep(600)\n"
    mine = edited(tmp_path / "mine", ("import random\n", f"import random\n{fork}"))
    assert real_gate("--features", features(tmp_path / "f"), "--against", mine).code == 0
    os.set_blocking(reader, True)
    assert os.read(reader, 1) == b""  # which it gives only when nobody holds the other end
    os.close(reader)


def test_the_watchdog_is_off_while_the_worker_waits_for_a_suspended_runner(monkeypatch):
    calls = Mock()
    monkeypatch.setattr(channel, "faulthandler", calls.faulthandler)
    line = channel.Channel.__new__(channel.Channel)
    line._pid, line._events = os.getpid(), calls.pipe
    line.send(StepBegan(0, 0))
    names = [name for name, *_ in calls.mock_calls]
    assert names == ["faulthandler.cancel_dump_traceback_later", "pipe.write", "pipe.flush"]


def test_a_path_on_another_drive_is_shown(monkeypatch):
    monkeypatch.setattr(paths, "os", Mock(path=ntpath))
    monkeypatch.setattr(paths, "Path", Mock(side_effect=PureWindowsPath))
    paths.Path.cwd.return_value = PureWindowsPath("C:/work")
    assert [paths.shown("D:/mine/a.py"), paths.shown("C:/a.py")] == ["mine\\a.py", "..\\a.py"]
