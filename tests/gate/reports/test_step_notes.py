"""The signer sees how each name was read, and what each landing paid."""

from tests.gate.support import HEAD, STAKE_KEPT, edited, features, scenarios

PLAY = "Given I bet 10 on the 8/11 split\nAnd I bet 5 on red\nWhen 8 comes up\nThen 8/11 pays 17:1"
ROWS = f"""{HEAD}Background:
Given an American wheel
And I bet 1 on 1st 12
Scenario Outline: Rows
When <number> comes up
Then the house keeps <kept>
Examples:
| number | kept |
| 12     | 0    |
| zero   | 0    |
"""


def test_result_json_has_what_each_step_understood_and_did(gate, tmp_path):
    [scenario] = gate("--features", features(tmp_path / "f", scenarios(PLAY))).result["scenarios"]
    paid = [{"bet": "Split 8-11", "stake": 10, "back": 180}, {"bet": "Red", "stake": 5, "back": 0}]
    assert scenario["understood"] == [
        {"line": 5, "typed": "8/11 split", "bet": "Split 8-11", "numbers": ["8", "11"]},
        {"line": 7, "ball": "8", "bets": paid},
        {"line": 8, "typed": "8/11", "bet": "Split 8-11", "numbers": ["8", "11"]},
    ]


def test_the_notes_are_of_what_the_judged_code_did(gate, tmp_path):
    mine = edited(tmp_path / "mine", STAKE_KEPT, ("17, [n, n + 3]", "16, [n, n + 3]"))
    ran = gate("--features", features(tmp_path / "f", scenarios(PLAY)), "--against", mine)
    assert "Ball on 8: 10 on Split 8-11 gets back 160; 5 on Red gets back 0." in ran.page


def test_each_row_has_its_own_notes_also_if_it_fails(real_gate, tmp_path):
    page = real_gate("--features", features(tmp_path / "f", ROWS)).page
    reading = "\u201c1st 12\u201d is Dozen 1, on 1-12"
    assert f"{reading}. Ball on 12: 1 on Dozen 1 gets back 3." in page
    assert f"{reading}. Ball on 0: 1 on Dozen 1 gets back 0." in page


def test_an_amount_that_is_no_number_is_stored_as_text(gate, tmp_path):
    mine = edited(tmp_path / "mine", ("return self.amountBet + ", "return float('nan') + "))
    ran = gate("--features", features(tmp_path / "f", scenarios(PLAY)), "--against", mine)
    assert ran.result["scenarios"][0]["understood"][1]["bets"][0]["back"] == "a float"


def test_a_name_that_has_the_tables_own_in_it_needs_no_note(gate, tmp_path):
    checks = "Then a straight bet on 1 pays 35:1\nAnd double zero pays 35:1\nAnd the 1-4 pays 17:1"
    [scenario] = gate("--features", features(tmp_path / "f", scenarios(checks))).result["scenarios"]
    assert [note["bet"] for note in scenario["understood"]] == ["Split 1-4"]
