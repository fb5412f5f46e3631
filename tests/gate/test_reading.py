"""Problems that the gate finds without running anything."""

from pathlib import Path

import pytest

from roulette_gate.reading import limits
from roulette_gate.reading.folder import read_folder

from .support import GOOD, HEAD, OUTLINE, REGISTER, STEPS, features

ONE = f"{HEAD}Scenario: One\n"
TABLE = f"{HEAD}{OUTLINE}Examples:\n"


def problems(folder):
    return list(map(str, read_folder(folder, Path()).problems))


def assert_one(found, place, cause):
    assert len(found) == 1, found
    assert found[0].startswith(f"{place}: ")
    assert cause in found[0]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "holds no Feature"),
        ("# a remark\n", 1, "holds no Feature"),
        (HEAD, 2, "this Feature has no scenarios"),
        (f"{GOOD}Rule: Empty\n", 6, "this Rule has no scenarios"),
        (ONE, 3, "has no steps"),
        (f"{ONE}Given an American wheel\n", 3, "has no Then"),
        (f"{HEAD}Background:\n{STEPS}Scenario: One\nWhen the ball lands on 7\n", 6, "no Then"),
        (f"{GOOD}Rule: R\nScenario: BLACK  pays\n{STEPS}", 7, "already used on line 3"),
        (f"{GOOD}| 5 | 11 |\n", 6, "no step reads a table or a doc string"),
        (f'{GOOD}"""\nThen 1 pays 1:1 on 1\n"""\n', 6, "no step reads a table or a doc string"),
        (HEAD + OUTLINE, 3, "this outline has no rows"),
        (TABLE, 6, "this table has no rows"),
        (f"{TABLE}| in | out |\n| 1 | 2 |\nExamples:\n| in | out |\n", 9, "has no rows"),
        (f"{TABLE}| in | out | tax |\n| 1 | 2 | 3 |\n", 7, 'no step uses the column "tax"'),
        (f"{TABLE}| in | out | out |\n| 1 | 2 | 3 |\n", 7, 'the column "out" is repeated'),
        (f"{TABLE}| in |\n| 1 |\n", 5, "has no column <out>"),
        (f"{TABLE}| in | out |\n| 1 | 2 | 3\n", 8, '"3" is outside the table'),
        (f"{TABLE}| in | out |\n| 1 | 2\n", 8, "more or fewer cells"),
        (f"{TABLE}1 | 3 |\n| in | out |\n| 1 | 2 |\n", 7, "this row is read as description"),
        (f"{TABLE}| in | out |\n| 1 | 2 |\n| 2,5 | 5 |\n", 9, '"2,5" is not a whole number'),
        (f"{TABLE}| in | out |\n| 1 | 2 |\n| 2 | |\n", 9, 'no step reads "a Red bet of 2 wins "'),
        (f"{TABLE}| in | out |\n| 1 | 2 |\n| 2 | 4 |\n".replace("wins", "wons"), 5, "no step"),
        (GOOD.replace("bet of", "bte of"), 5, 'the nearest is "Then a Red bet of 25 wins 50"'),
        (f"{GOOD}And a bet of 5 on Red\n", 6, "checks nothing; begin it with Given"),
        (f"{GOOD}When seed 1 selects bin 8\n", 6, "is a check; begin it with Then"),
        (f"{GOOD}Thne seed 1 selects bin 9\n", 6, 'cannot place "Thne seed 1 selects bin 9"'),
        (GOOD.replace("Feature", "feature"), 2, 'begins with "Feature: "'),
        (GOOD.replace("req:pay", "req: pay"), 1, "a tag cannot hold a space"),
        (GOOD.replace("req:pay", "req:apy"), 1, 'no requirement "apy"; did you mean "pay"?'),
        (f"{GOOD}@late\n", 6, "the file ends too soon"),
        (f"# language: xx\n{GOOD}", 1, "no such language"),
        (GOOD.replace("pays", "paie à").encode("cp1252"), 3, '"Save as" with the encoding UTF-8'),
        (GOOD.encode("utf-16"), 1, "not UTF-8"),
        (GOOD.encode("utf-16-le"), 1, "not UTF-8"),
        (GOOD.replace("10", "1" * 31), 5, "at most 30 digits"),
        (f"{GOOD}When another wheel is spun 100,001 times\n", 6, "from 1 to 100,000 times"),
        (GOOD.replace("Black bet", "x" * 1000), 5, "1,000 characters at most"),
        (f"{TABLE}| in | out |\n| 1 | 2 |\n| 1 | {'2' * 990} |\n", 9, "1,000 characters at most"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_broken_feature_gets_its_line_and_cause(tmp_path, text, line, cause):
    assert_one(problems(features(tmp_path, text)), f"a.feature:{line}", cause)


@pytest.mark.parametrize(
    "line",
    [
        *["scenario: Two", "SCENARIO: Two", "Scenario : Two", "Scenaro: Two", "rule: Paying"],
        *["Scenario outline: Two", "Backgound:", "Examples:", "Feature: Another"],
        *["then a Red bet of 5 wins 11", "Then a Red bet of 5 wins 11.", "Adn 7 pays 1:1 on 7"],
        *["Then: a Red bet of 5 wins 11", "- Then a Red bet of 5 wins 11", "GIVEN an empty wheel"],
        *["Thena Red bet of 5 wins 11", 'then "Red" pays 1:1 on 2', "* then 7 pays 1:1 on 7"],
        *["Then a Red bet of <in> wins <out>", "Then a Red bet of 5 wnis 11"],
        *["Then a Red bet of 5.5 wins 11", "Given a croupier\nThen she smiles"],
        *["* a Red bet of 5 wins 11", "Then a Corner 1-2-4-5 bet of 5 wins 1\nand that is all."],
    ],
)
def test_what_was_meant_to_run_is_no_description(tmp_path, line):
    found = problems(features(tmp_path, GOOD.replace("Scenario", f"{line}\nScenario")))
    assert found[0].startswith("a.feature:3: ")
    assert "is read as description" in found[0]


@pytest.mark.parametrize("line", ["a Red bet of 5 wins 11", "Than a Red bet of 5 wins 11", "| 1 |"])
def test_above_the_steps_a_check_needs_no_keyword_to_be_noticed(tmp_path, line):
    found = problems(features(tmp_path, f"{ONE}{line}\n{STEPS}"))
    assert_one(found, "a.feature:4", "is read as description")


@pytest.mark.parametrize(
    "prose",
    [
        "When the croupier calls, no more chips go down.\nAnd none come off.",
        "When in doubt ask the pit boss\nAnd abide by the answer",
        "When the ball lands on a zero\nevery outside bet loses.",
        "When the wheel is spun\nnobody may touch the chips.",
        "When the ball lands on 0, the house wins.",
        "Given a fair wheel, nobody wins in the end.\nThen why play?",
        "But the house always pays 35:1 on a single number",
        "And remember that a Red bet of 25 wins 50.",
        "A Red bet of 25 wins 50, as the book says",
        "The Five Bet pays 6:1 on 0, 00, 1, 2 and 3",
        "As a player\nI want my winnings\nSo that I can go home",
        "Note: stakes are whole numbers\nFor example: 25\nRules: see the manual",
        "Examples: a Red bet, or a Black one.",
        "| Bet | Odds |\n| Red | 1:1  |",
        "* chips are whole\n* and so are odds\n---",
        "Long. " * 1000,
    ],
    ids=lambda prose: prose[:30],
)
def test_real_prose_passes(tmp_path, prose):
    assert problems(features(tmp_path, GOOD.replace("Scenario", f"{prose}\n\nScenario"))) == []


def test_keywords_are_those_of_the_files_language(tmp_path):
    text = "# language: fr\nFonctionnalité: F\nScénario: S\n{}\nAlors seed 1 selects bin 8\n"
    assert problems(features(tmp_path, text.format("Soit an empty wheel"))) == []
    found = problems(features(tmp_path, text.format("soit an empty wheel.")))
    assert_one(found, "a.feature:4", "is read as description")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        *[("b.FEATURE", ""), ("b.feature.txt", ""), ("deep/b.features", ""), ("b.featrue", "")],
        *[("b", GOOD), ("b.txt", GOOD.encode("utf-16"))],
    ],
)
def test_a_look_alike_is_refused(tmp_path, name, content):
    assert_one(problems(features(tmp_path, **{name: content})), name, "would not run")


def test_other_files_and_editors_litter_are_passed_over(tmp_path):
    litter = dict.fromkeys(["._a.feature", "a.feature~", ".a.feature.swp", ".git/x.feature"], "?")
    features(tmp_path, **litter, **{"features.md": f"# Notes\nFor instance:\n{GOOD}"})
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "gone").symlink_to("nowhere")
    assert problems(tmp_path) == []


def test_a_broken_link_is_a_missing_feature(tmp_path):
    (features(tmp_path) / "b.feature").symlink_to("nowhere")
    assert problems(tmp_path) == ["b.feature: there is no such file"]


def test_files_are_read_in_the_order_of_their_numbers(tmp_path):
    spec = read_folder(features(tmp_path, **{"10.feature": GOOD, "9/z.feature": GOOD}), Path())
    assert [case.feature.file for case in spec.cases] == ["9/z.feature", "10.feature", "a.feature"]


def test_a_folder_without_features_is_refused(tmp_path):
    assert_one(problems(tmp_path), ".", "holds no file")
    assert_one(problems(tmp_path / "absent"), ".", "No such file")


def test_claims_pass_down_from_each_level(tmp_path):
    table = "Examples:\n| in | out |\n| 1 | 2 |\n"
    text = f"@req:f @free\nFeature:\n@REQ:r\nRule:\n@req:s\n{OUTLINE}@req:e\n{table}{table}"
    cases = read_folder(features(tmp_path, text), Path()).cases
    assert [case.claims for case in cases] == [set("frse"), set("frs")]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "lists no requirement"),
        (REGISTER * 2, 5, "twice"),
        (REGISTER.replace('"chapter"', "\u201cchapter\u201d"), 4, "in straight quotes"),
        (f"{REGISTER}[open", 4, "Expected ']'"),
        (REGISTER.replace("chapter", "chaptre"), 1, 'did you mean "chapter"?'),
        (REGISTER.replace("statement", "statment"), 1, '[pay] needs a line statement = "..."'),
        (REGISTER.replace('"House rules"', "7"), 1, "needs a line source"),
        (f'title = "Rules"\n{REGISTER}', 1, '"title" is not a requirement'),
        (REGISTER + REGISTER.replace("[pay]", '["pay up"]'), 5, "without spaces"),
        (REGISTER + REGISTER.replace("[pay]", "[pay.2]"), 1, 'write ["pay.2"]'),
    ],
)
def test_a_faulty_register_gets_its_line_and_cause(tmp_path, text, line, cause):
    found = problems(features(tmp_path, **{"requirements.toml": text}))
    assert_one(found, f"requirements.toml:{line}", cause)


def test_a_missing_register_is_named(tmp_path):
    (features(tmp_path) / "requirements.toml").unlink()
    assert_one(problems(tmp_path), "requirements.toml", "is missing")


def test_a_register_saved_on_windows_is_read(tmp_path):
    saved = REGISTER.replace("\n", "\r\n").encode("utf-8-sig")
    assert problems(features(tmp_path, **{"requirements.toml": saved})) == []


@pytest.mark.parametrize(
    ("limit", "reached"),
    [("FILE_BYTES", 200), ("TOTAL_BYTES", 200), ("CASES", 2), ("STEPS", 4)],
)
def test_each_limit_holds_at_its_boundary(tmp_path, monkeypatch, limit, reached):
    features(tmp_path, f"{TABLE}| in | out |\n| 1 | 2 |\n| 2 | 4 |\n".ljust(200, "#"))
    monkeypatch.setattr(limits, limit, reached)
    assert problems(tmp_path) == []
    monkeypatch.setattr(limits, limit, reached - 1)
    [found] = problems(tmp_path)
    assert found.startswith("a.feature")
    assert f" {reached - 1} " in found
