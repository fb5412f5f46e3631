"""Reports are fit to publish."""

import os
import re
from pathlib import Path

import pytest

from roulette_gate.against.project_copy import ProjectCopy
from roulette_gate.paths import shown
from roulette_gate.running.comparisons import Comparisons
from roulette_gate.running.redaction import Redactor
from roulette_gate.running.secrets import SECRET_WORDS, secrets_in
from tests.gate.support import ROOT, contents, edited, features, scenarios, write

TOKEN = "ghp_Zq8Xw3Vt7Lk2Mn9Bc4Hs6Jd1Fg5Rp0YuAe7T"
VARIABLES = {
    "DB_PASSWORD": "hunter2pw",
    "API_TOKEN": TOKEN,
    "SIGNING_KEY": "first-line\nsecond-line",
    "PIN_SECRET": "ace",
    "USE_TOKEN": "1",
    "HAS_KEY": "True",
    "KEYSTORE_PIN": "493817",
    "MAX_TOKENS": "100",
    "CLOUD_CREDENTIALS": '{"id": 7, "private": "MIIEvQIBADANBg"}',
    "KEYCLOAK_URL": "https://login.example/realm",
    "DATABASE_URL": "postgresql://ann:op%40l-Gem77@db:5432/bets",
    "CACHES": "redis://:tiny@one,redis://:second-cache@two",
    "SONAR_PROJECT_KEY": "acme_roulette",
    "OTHER_KEY": "Roulette",
    "WEAK_PASSWORD": "roulette!",
    "LAYOUT": "dvorak",
    "RED": "1",
    "BLACK": "2",
    "GITHUB_REF_NAME": "table-limits",
}
CHECKS = {
    "assert os.environ['DB_PASSWORD'] == 'x'": "assert '$DB_PASSWORD' == 'x'",
    "assert os.environ['API_TOKEN'] == 'x'": "assert '$API_TOKEN' == 'x'",
    "assert [os.environ['API_TOKEN'] * 9] == ['x']": "$API_TOKEN'] == ['x']",
    "many = os.environ['API_TOKEN'] * 9; assert not many": "$API_TOKEN...$API_TOKEN",
    "os.environ['LATE_KEY'] = LATE; raise ValueError(LATE)": "ValueError: $LATE_KEY",
    "__import__('unittest').TestCase().assertEqual(os.environ['API_TOKEN'] * 3, 'x')": "$API_TOKEN",
    "assert 'X' in os.environ": "assert 'X' in environ... (the environment is left out)",
    "assert __file__ == 'x'": "assert 'own.py' == 'x'",
    "raise ValueError(f'sqlite:///{pytestconfig.rootpath}/a.db')": " sqlite:///a.db",
    "assert {'RED': 20, 'BLACK': 0} == {'RED': 30, 'BLACK': 0}": "{'RED': 20} != {'RED': 30}",
}


@pytest.fixture(autouse=True)
def variables(monkeypatch):
    for name, value in VARIABLES.items():
        monkeypatch.setenv(name, value)


def test_no_report_holds_a_secret_or_the_projects_path(real_gate, tmp_path):
    steps = "import os\nfrom pytest_bdd import then\nLATE = 'from-dotenv'\n"
    for n, check in enumerate(CHECKS):
        steps += f"@then('check {n}')\ndef _(pytestconfig): {check}\n"
    edited(write(tmp_path, {"own.py": steps}) / "src")
    features(tmp_path / "features", scenarios(*(f"Then check {n}" for n in range(len(CHECKS)))))
    ran = real_gate("--against", "src", "--extra-steps", "own.py", "--cucumber-json", "out/c.json")
    for problem, published in zip(ran.problems, CHECKS.values(), strict=True):
        assert published in problem
    reports = b"".join(contents(ran.out).values()).decode(errors="replace") + ran.output
    pieces = [TOKEN[start : start + 8] for start in range(len(TOKEN) - 7)]
    private = [str(tmp_path), "/copy/", "hunter", "dotenv", *pieces]
    assert [text for text in private if text in reports] == []


@pytest.fixture
def redacted(monkeypatch):
    def redact(text, project="/home/ann/work/casino", here=None, home="/home/ann"):
        monkeypatch.setenv("HOME", home)
        monkeypatch.setattr(os, "getcwd", lambda: here or project)
        return Redactor(ProjectCopy([Path(project)], Path("/tmp/gate/copy"))).text(text)

    return redact


@pytest.mark.parametrize(
    ("message", "published"),
    [
        ("no login for hunter2pw!", "no login for $DB_PASSWORD!"),
        (f"'{TOKEN[:12]}...{TOKEN[-13:]}'", "'$API_TOKEN...$API_TOKEN'"),
        (f"{'x' * 980}{TOKEN}", f"{'x' * 980}$API_TOKEN"),
        (repr(VARIABLES["SIGNING_KEY"]), "'$SIGNING_KEY\\n$SIGNING_KEY'"),
        ("+ first-line\n+ second-line", "+ $SIGNING_KEY+ $SIGNING_KEY"),
        (f"'{TOKEN[:5]}[5 chars]{TOKEN[10:]}' != 'x'", "'ghp_Z[5 chars]$API_TOKEN' != 'x'"),
        (f"paid 100 with {TOKEN[9:17]}", "paid 100 with $API_TOKEN"),
        ("no such key: MIIEvQIBADANBg", "no such key: $CLOUD_CREDENTIALS"),
        ("pin493817", "pin$KEYSTORE_PIN"),
        ("https://s3cret@host/a and https://ann:a/b@db", "https://***@host/a and https://***@db"),
        ("https://ci:made-up@login.example/", "https://***@$KEYCLOAK_URL"),
        ("password='op%40l-Gem77' or 'op@l-Gem77'", "password='$DATABASE_URL' or '$DATABASE_URL'"),
        (
            "'postgresql://ann:op%40l-Ge...5432/bets'",
            "'postgresql://ann:$DATABASE_URL...5432/bets'",
        ),
        ("tiny, and second-cache", "$CACHES, and $CACHES"),
        ("acme_roulette", "$SONAR_PROJECT_KEYte"),
        ("roulette!", "$WEAK_PASSWORD"),
        ("place an ace", "place an $PIN_SECRET"),
        ("postgres://ann:s3@cret@db:5432/bets", "postgres://***@db:5432/bets"),
        ("'redis://:s3cret@db'", "'redis://***@db'"),
        ("1 in {'NEW': 'x', 'RED': '1', 'BLACK': '2'}", "1 in ... (the environment is left out)"),
        ("1 in [('RED', '1'), ('BLACK', '2')]", "1 in ... (the environment is left out)"),
        ("sqlite:////home/ann/work/casino/a.db", "sqlite:///a.db"),
        ("'/tmp/gate/copy/home/ann/work/casino/src/a.py'", "'src/a.py'"),
        ("-I/home/ann/work/casino in /home/ann/work/casino2", "-I. in ~/work/casino2"),
        ("file:///home/ann/.netrc", "file://~/.netrc"),
    ],
    ids=lambda text: text[-30:],
)
def test_what_is_private_is_replaced(redacted, message, published):
    assert redacted(message) == published


@pytest.mark.parametrize(
    "message",
    [
        "over the table-limits of 500",
        "{'RED': 20, 'BLACK': 0} == {'RED': '1', 'BLACK': '0'}",
        "1 is not True on a dvorak",
        "No module named 'roulette.helpers', in my_roulette.py, for Roulette",
        "https://localhost/bets, as ann at db:5432",
        "{'stake': 1} at /api/bets, 8/11, in /usr/lib/a.py",
        "http://localhost:8000/bets for ann@example.invalid and so on...",
        f"{TOKEN[:7]} is too little to give it away",
    ],
)
def test_any_other_message_is_left_whole(redacted, message):
    assert redacted(message) == message


def test_a_folder_is_named_from_where_the_gate_was_run(redacted):
    assert redacted("/app/a /app/b/c /api/app/a", "/app", "/app/b") == "../a c /api/app/a"
    assert redacted("/usr/a /b", "/", home="/") == "/usr/a /b"


def test_a_path_never_spells_out_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "ann"))
    monkeypatch.chdir(write(tmp_path, {"ann/a/x": "", "work/x": ""}) / "work")
    assert shown(tmp_path / "ann/mine.py") == "~/mine.py"
    monkeypatch.chdir(tmp_path / "ann/a")
    assert shown(tmp_path / "ann/mine.py") == "../mine.py"


class Unprintable:
    def __repr__(self):
        raise ValueError


@pytest.mark.parametrize(
    ("left", "explained"), [(TOKEN, ["'$API_TOKEN' == 1"]), ("Red", None), (Unprintable(), None)]
)
def test_pytest_explains_a_comparison_unless_it_holds_a_secret(tmp_path, left, explained):
    comparisons = Comparisons(Redactor(ProjectCopy([tmp_path], tmp_path / "copy")))
    assert comparisons.pytest_assertrepr_compare("==", left, 1) == explained


def test_the_manual_names_exactly_the_variables_that_count():
    row = re.search(r"whose name contains ([^.]*)", (ROOT / "docs/gate.md").read_text("utf-8"))
    assert re.findall(r"`(\w+)`", row[1]) == SECRET_WORDS.split("|")
    names = [f"MY{word.upper()}S" for word in SECRET_WORDS.split("|")]
    assert [name for name in [*names, "PWD"] if secrets_in({name: TOKEN})] == names
