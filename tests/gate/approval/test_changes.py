"""Approving a specification, and what counts as a change since."""

import json
import os
from pathlib import Path
from signal import SIGTERM, raise_signal
from unicodedata import normalize
from unittest.mock import Mock

import pytest

from roulette_gate.approval import storage
from roulette_gate.approval.comparison import compare, read_approval
from roulette_gate.approval.record import record_of
from roulette_gate.cli import main
from roulette_gate.model.problems import Unusable
from roulette_gate.reports import output
from roulette_gate.running import process
from tests.gate import direct
from tests.gate.support import (
    GOOD,
    HEAD,
    NO_BET,
    OUTLINE,
    REGISTER,
    ROOT,
    ROWS,
    STEPS,
    TWO,
    edited,
    features,
    read,
    replaced,
    write,
)

TEXT = (
    f"{HEAD}Background:\nGiven the wheel is seeded with 1\nRule: Red pays 1:1\n"
    f"{OUTLINE}Examples:\n| in | out |\n| 1 | 2 |\n| 2 | 4 |\n| 3 | 6 |\n"
    f"Scenario: Black pays\n{STEPS}And 7 is red\n"
    "Scenario: Two\nGiven the following bets:\n| stake | bet |\n| 1 | 7 |\n| 3 | 8 |\n"
    "Then I have 1 on 7\n"
)
OWN = f"{TWO}limit = 500\nowner = 'Zo\u00eb'\n"
FILES = {"a.feature": TEXT, "requirements.toml": OWN}


def write_record(record, path, file):
    with storage.replacing(record, path, file):
        pass


@pytest.fixture
def approved(tmp_path):
    record = record_of(read(write(tmp_path, FILES)))
    record.date = "2026-01-02"
    write_record(record, tmp_path / "approved.json", "approved.json")
    return tmp_path


def compared(folder):
    return compare(read(folder), read_approval(folder, Path(), is_signing=False))


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("| 2 | 4 |\n| 3 | 6 |\n", "", "removed from 'Stakes': [in: 2 | out: 4], [in: 3 | out: 6]"),
        ("| 2 | 4 |", "| 1 | 2 |", "in 'Stakes': from [in: 2 | out: 4] to [in: 1 | out: 2]"),
        ("Red pays 1:1", "Red pays", 'a Rule was changed from "Red pays 1:1" to "Red pays"'),
        ("wins 10", "loses 5", 'from "Then a Black bet of 5 wins 10" to "Then a Black bet of 5 lo'),
        ("And 7 is red\n", "", 'from "Then 7 is red" to nothing'),
        ("| 1 | 7 |", "| 2 | 7 |", 'from "| 1 | 7 |" to "| 2 | 7 |"'),
        ("Scenario: Two", "@req:tip\nScenario: Two", 'changed from nothing to "@req:tip"'),
        ("Scenario: Two", "Scenario: Deux", "the scenario 'Two' was renamed 'Deux'"),
        (
            f"Scenario: Black pays\n{STEPS}And 7 is red\n",
            "",
            "the scenario 'Black pays' was removed",
        ),
        ("seeded with 1", "seeded with 2", "seeded with 2"),
        ('[tip]\nstatement = "Winners', '[tip]\nstatement = "Some', 'to "Some are paid."'),
        ('"chapter"\n[tip]', '"decision"\n[tip]', 'the kind of pay was changed from "chapter"'),
        ("limit = 500", "limit = 5", 'the limit of tip was changed from "500" to "5"'),
        ("limit = 500", "", 'the limit of tip was changed from "500" to nothing'),
        ("| 1 | 7 |\n| 3 | 8 |", "| 3 | 8 |\n| 1 | 7 |", "a step of 'Two'"),
        (OWN, REGISTER, 'the requirement tip was removed; it read "Winners are paid."'),
    ],
)
def test_a_removal_or_a_change_is_told_with_before_and_after(approved, old, new, told):
    digest = compared(approved).digest
    write(approved, {n: replaced(text, (old, new)) for n, text in FILES.items() if old in text})
    found = compared(approved)
    assert [told in change.cause() for change in found.changes] == [True] * (
        2 if "\n| 3 | 8" in old else 1
    )
    assert found.digest != digest


@pytest.mark.parametrize(
    "edits",
    [
        [("| 1 | 2 |\n| 2 | 4 |", "|2|4|\n# a remark\n|  1  |2|")],
        [("| 3 | 6 |", "Examples: More\n| out | in |\n| 6 | 3 |")],
        [("And 7 is red", "Then  7\tis red"), ("Scenario: Two", "@smoke\nExample:  Two\nProse.")],
        [
            (f"Scenario: Black pays\n{STEPS}And 7 is red\n", ""),
            ("1 on 7\n", f"1 on 7\nScenario: Black pays\n{STEPS}And 7 is red\n"),
        ],
    ],
)
def test_layout_is_no_change(approved, edits):
    before = compared(approved)
    (approved / "a.feature").unlink()
    write(
        approved,
        {"new/b.feature": replaced(TEXT, *edits).replace("\n", "\r\n").encode("utf-8-sig")},
    )
    assert compared(approved) == before
    assert before.changes == before.additions == []


def test_additions_are_listed(approved):
    more = {
        "b.feature": GOOD.replace("Black pays", "New"),
        "requirements.toml": OWN + TWO[len(REGISTER) :].replace("tip", "tax"),
    }
    write(approved, {"a.feature": TEXT.replace("| 3 | 6 |", "| 3 | 6 |\n| 4 | 8 |"), **more})
    found = compared(approved)
    assert found.changes == []
    assert [addition.message for addition in found.additions] == [
        "the requirement tax was added",
        "1 row was added to 'Stakes'",
        "the scenario 'New' was added",
    ]


def test_a_file_that_was_deleted_is_named(tmp_path):
    features(tmp_path, f"{GOOD}Scenario: More\n{STEPS}And 7 is red", **{"b/c.feature": ROWS})
    record = record_of(read(tmp_path))
    record.date = "2026-01-02"
    write_record(record, tmp_path / "approved.json", "approved.json")
    (features(tmp_path) / "b/c.feature").unlink()
    more, stakes = (change.message for change in compared(tmp_path).changes)
    assert "was removed, with its 2 rows; nothing is left of its file, b/c.feature; it" in stakes
    assert "'More' was removed; it read" in more


def test_one_of_two_like_scenarios_cannot_go_unseen(tmp_path):
    record = record_of(read(features(tmp_path, **{"b.feature": GOOD})))
    record.date = "2026-01-02"
    write_record(record, tmp_path / "approved.json", "")
    (tmp_path / "b.feature").unlink()
    [change] = compared(tmp_path).changes
    assert "'Black pays' was removed" in change.cause()


def test_a_row_is_one_line_of_the_file(approved):
    assert '\n        {"in": "2", "out": "4"},\n' in (approved / "approved.json").read_text()


@pytest.mark.parametrize(
    "damage",
    [
        *[{"format": "1"}, {"format": 0}, {"date": "soon"}, {"name": 7}, {"scenarios": []}],
        *[{"requirements": {"pay": []}}, {"requirements": []}, {"scenarios": [{"name": "x"}]}],
        *["", "[]", "{}", "[" * 100_000],
    ],
    ids=lambda damage: str(damage)[:30],
)
def test_a_damaged_file_is_refused(approved, damage):
    file = approved / "approved.json"
    is_text = isinstance(damage, str)
    file.write_text(damage if is_text else json.dumps(json.loads(file.read_text()) | damage))
    [problem] = compared(approved).problems
    assert "this file is damaged" in problem.cause


def test_a_failed_write_leaves_the_old_file_whole(approved, monkeypatch):
    before = {path: path.read_bytes() for path in approved.iterdir()}
    monkeypatch.setattr(os, "replace", lambda *_: os.rmdir(approved))
    with pytest.raises(Unusable):
        write_record(record_of(read(approved)), approved / "approved.json", "")
    assert {path: path.read_bytes() for path in approved.iterdir()} == before


def test_approving_changing_and_approving_again(gate, real_gate, untraced, tmp_path):
    file = features(tmp_path / "features") / "approved.json"
    assert "Nothing is approved" in gate().output
    assert not file.exists()
    assert gate("--approve", "Zo\u00eb <b>").code == 0
    assert "Approved by Zo\u00eb &lt;b&gt; on 20" in gate().page
    signed = file.read_bytes()

    features(file.parent, GOOD.replace("5 wins 10", "6 wins 12"))
    ran = gate()
    assert (ran.code, ran.having("met"), len(ran.result["approval"]["changes"])) == (1, {"pay"}, 1)
    assert gate("features/a.feature").code == 1
    assert real_gate("--approve", "--min-coverage", "100").code == 1
    assert file.read_bytes() == signed
    assert "Now approved:\n  a step of 'Black pays' was changed" in gate("--approve").output
    assert (gate().code, "name" in json.loads(file.read_text())) == (0, False)


@pytest.mark.parametrize(
    "arguments",
    [
        ["features/a.feature", "--approve"],
        ["--approve", "features/a.feature"],
        ["--approve", "--tags", "@req:pay"],
        ["--approve", "--against", ROOT / "roulette", "--chapter", "wheel"],
        ["--approve", "--against", ROOT / "roulette", "--chapter", "wheel,bet"],
    ],
)
def test_a_part_cannot_be_approved(gate, untraced, tmp_path, arguments):
    features(tmp_path / "features")
    gate()
    assert gate(*arguments).code == 2
    assert not (tmp_path / "features/approved.json").exists()


def test_a_later_format_is_refused_and_kept(gate, tmp_path):
    features(tmp_path / "features", **{"approved.json": '{"format": 2}'})
    ran = gate("--approve")
    assert (ran.code, (tmp_path / "features/approved.json").read_text()) == (2, '{"format": 2}')
    assert "from a later release" in ran.output


def test_an_approval_that_lacks_a_registers_own_fields_still_holds(approved):
    file = approved / "approved.json"
    data = json.loads(file.read_text("utf-8"))
    del data["requirements"]["tip"]["limit"]
    file.write_text(json.dumps(data))
    found = compared(approved)
    assert (found.changes, [addition.after for addition in found.additions]) == ([], ["500"])


def test_a_chapter_cannot_be_added_unseen(approved):
    write(approved, {"requirements.toml": replaced(OWN, ("limit =", 'chapter = "bet"\nlimit ='))})
    [change] = compared(approved).changes
    assert change.message == 'the chapter of tip was changed from nothing to "bet"'


@pytest.mark.parametrize("edited_text", ["Two  lines\nof text", "Two lines\nof prose", ""])
def test_a_doc_string_is_held_to_the_letter(tmp_path, edited_text):
    def with_doc_string(text):
        return features(tmp_path, f'{HEAD}Scenario: A\n{STEPS}"""\n{text}\n"""\n')

    record = record_of(read(with_doc_string("Two lines\nof text")))
    record.date = "2026-01-02"
    write_record(record, tmp_path / "approved.json", "approved.json")
    assert compared(tmp_path).changes == []
    [change] = compared(with_doc_string(edited_text)).changes
    assert change.after == f'"""{edited_text}"""'


def test_a_decomposed_accent_is_no_change(gate, tmp_path):
    text = ROWS.replace("Stakes", "Mis\u00e9 <\u00e9>").replace(" out |", " out | \u00e9 |")
    text = replaced(text, ("| 1 | 2 |", "| 1 | 2 | \u00e0 |"), ("| 2 | 4 |", "| 2 | 4 | b |"))
    files = {"a.feature": text, "requirements.toml": f"{REGISTER}by = '\u00eb'"}
    write(tmp_path / "features", files)
    digest = gate("--approve").result["judged"]["specification_digest"]
    write(tmp_path / "features", {name: normalize("NFD", text) for name, text in files.items()})
    ran = gate()
    assert (ran.code, ran.result["judged"]["specification_digest"]) == (0, digest)


def test_only_the_terminal_shortens_a_list_of_rows(gate, tmp_path):
    rows = "".join(f"| {n} | {2 * n} |\n" for n in range(3, 13))
    features(tmp_path / "features", ROWS + rows)
    gate("--approve")
    features(tmp_path / "features", ROWS)
    ran = gate()
    [change] = ran.result["approval"]["changes"]
    assert change["rows"][-1] == {"before": {"in": "12", "out": "24"}, "after": None}
    assert change["cause"].count("[in: ") == len(change["rows"]) == 10
    assert "[in: 5 | out: 10], and 7 more" in ran.output


@pytest.mark.parametrize(
    ("files", "code"),
    [
        ({"c.feature": "?"}, 0),
        ({"c.feature": "?", "a.feature": ROWS.removesuffix("| 2 | 4 |\n")}, 1),
        ({"b.feature": "?"}, 2),
    ],
)
def test_a_part_is_compared_as_far_as_can_be_seen(gate, tmp_path, files, code):
    features(tmp_path / "features", ROWS, **{"b.feature": GOOD})
    gate("--approve")
    write(tmp_path / "features", files)
    assert gate("features/a.feature").code == code


def test_a_scenario_that_did_not_run_cannot_be_approved(gate, tmp_path):
    text = f"{GOOD}Scenario: Red\nGiven an American wheel\nThen 7 is red"
    shipped = {"requirements.toml": REGISTER.replace("pay", "bet-holds")}
    features(tmp_path / "features", text.replace("req:pay", "req:bet-holds"), **shipped)
    options = "--against", edited(tmp_path / "mine", NO_BET)
    assert [gate(*options).code, gate(*options, "--approve").code] == [0, 1]
    assert not (tmp_path / "features/approved.json").exists()


def test_what_cannot_all_be_read_is_not_called_unchanged(gate, tmp_path):
    features(tmp_path / "features")
    gate("--approve")
    write(tmp_path / "features", {"b.feature": "?"})
    assert "Not compared with the approval on 20" in gate().output


def test_the_page_calls_an_addition_added(gate, tmp_path):
    features(tmp_path / "features")
    gate("--approve")
    write(tmp_path / "features", {"b.feature": GOOD.replace("Black pays", "New")})
    assert "<b>Added since the approval</b>" in gate().page


@pytest.fixture
def weakened(gate, tmp_path):
    """Ann has approved, and a row has gone since. Gives a way to ask who has signed."""
    file = features(tmp_path / "features", ROWS) / "approved.json"
    gate("--approve", "Ann")
    features(file.parent, ROWS.removesuffix("| 2 | 4 |\n"))
    return lambda: json.loads(file.read_text())["name"]


def test_if_the_reports_cannot_be_written_the_old_approval_stands(weakened, monkeypatch):
    monkeypatch.setattr(process, "events_of", direct.events_of)
    monkeypatch.setattr(output, "write_whole", Mock(side_effect=OSError(28, "No space")))
    assert (main(["--approve", "Bob"]), weakened()) == (2, "Ann")


def test_if_the_approval_cannot_be_written_no_report_says_it_was(gate, weakened, monkeypatch):
    monkeypatch.setattr(os, "chmod", Mock(side_effect=OSError(30, "Read-only")))
    ran = gate("--approve", "Bob")
    assert (ran.code, weakened(), "Bob" in ran.output + ran.page) == (2, "Ann", False)


def test_a_signal_as_the_approval_is_replaced_does_not_keep_it_untold(gate, weakened, monkeypatch):
    def replace_and_signal(draft, target, replace=os.replace):
        replace(draft, target)
        if target.name == "approved.json":
            raise_signal(SIGTERM)

    monkeypatch.setattr(os, "replace", replace_and_signal)
    ran = gate("--approve", "Bob")
    assert (ran.code, weakened()) == (0, "Bob")
    for report in ran.output, ran.page, ran.result["approval"]["newly_approved"][0]:
        assert "1 row was removed from" in report


@pytest.mark.parametrize(
    ("old", "new"), [("wins 10", "loses 5"), ("| 3 | 6 |\n", ""), ("Red pays 1:1", "Red pays")]
)
def test_a_copy_does_not_vouch_for_a_changed_scenario(approved, old, new):
    write(approved, {"old/a.feature": TEXT})
    assert compared(approved).changes == []
    write(approved, {"a.feature": replaced(TEXT, (old, new))})
    assert {change.place.file for change in compared(approved).changes} == {"a.feature"}


def test_a_text_where_a_list_belongs_is_damage(approved):
    file = approved / "approved.json"
    data = json.loads(file.read_text("utf-8"))
    data["scenarios"][0]["claims"] = "pay"
    file.write_text(json.dumps(data))
    [problem] = compared(approved).problems
    assert "this file is damaged" in problem.cause


def test_a_table_that_fills_in_what_was_plain_text_is_a_change(gate, tmp_path):
    text = f'{GOOD}And there is no bet on "<name>"\n'
    features(tmp_path / "features", text)
    assert gate("--approve").code == 0
    features(tmp_path / "features", f"{text}Examples:\n| name |\n| Lucky |")
    assert gate().problems == ["features/a.feature:3: 'Black pays' was changed"]
