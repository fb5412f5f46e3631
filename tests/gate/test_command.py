"""The command line, the output folder, the terminal and signals."""

import os
import signal
import subprocess
import sys
import time

import pytest

from roulette_gate.cli import main

from .support import GOOD, HEAD, features, write

COMMAND = [sys.executable, "-m", "roulette_gate"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and a pseudo-terminal")


@pytest.mark.parametrize(
    "arguments",
    [["--min-coverage", "nan"], ["--min-coverage", "101"], ["--against", ""], ["--feat", "f"]],
)
def test_a_bad_command_line_is_refused_and_ends_an_earlier_green(gate, tmp_path, arguments):
    assert gate("--features", features(tmp_path / "f")).code == 0
    ran = gate(*arguments)
    assert ran.code == 2
    assert arguments[0] in ran.said


def test_a_bad_command_line_makes_no_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["--otu", "x"]) == 2
    assert list(tmp_path.iterdir()) == []


@posix
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_ends_cleanly_and_stops_the_worker(tmp_path, stop):
    started = tmp_path / "pid"
    code = f"import os, time; print(os.getpid(), file=open({str(started)!r}, 'w'), flush=True)\n"
    write(features(tmp_path), {"slow.py": f"{code}time.sleep(60)"})
    command = [*COMMAND, "--features", ".", "--against", "slow.py", "--timeout", "60"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, text=True, **pipes) as run:
        while run.poll() is None and not (started.exists() and started.read_text().strip()):
            time.sleep(0.05)
        run.send_signal(stop)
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
    said = gate("--features", "f").said + capsys.readouterr().err
    assert not {"\r", "\x1b"} & set(said)


def test_an_ascii_terminal_gets_escapes(untraced, tmp_path):
    features(tmp_path, HEAD + "Scenario: \u8d64\n" * 2)
    env = os.environ | {"PYTHONIOENCODING": "ascii"}
    run = subprocess.run([*COMMAND, "--features", "."], cwd=tmp_path, env=env, capture_output=True)
    assert (run.returncode, run.stderr) == (2, b"")
    assert b'the name "\\u8d64"' in run.stdout


@posix
def test_a_closed_pipe_leaves_the_exit_code_alone(tmp_path):
    features(tmp_path, GOOD.replace("Then", "#"))
    reader, writer = os.pipe()
    os.close(reader)
    command = [*COMMAND, "--features", "."]
    run = subprocess.run(command, cwd=tmp_path, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (run.returncode, run.stderr) == (2, b"")
