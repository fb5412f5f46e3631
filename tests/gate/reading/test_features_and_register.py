"""Problems that the gate finds without running anything."""

from unicodedata import normalize

import pytest
from gherkin.dialect import DIALECTS

from roulette_bdd import feature_files
from roulette_gate.reading import limits
from tests.gate.support import GOOD, HEAD, OUTLINE, REGISTER, STEPS, features, read, scenarios

ONE = f"{HEAD}Scenario: One\n"
BETS = f"{ONE}Given the following bets:\n"
TABLE = f"{HEAD}{OUTLINE}Examples:\n"


def problems(folder):
    return list(map(str, read(folder).problems))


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
        (f"{GOOD}| 5 | 11 |\n", 6, "this step reads no table"),
        (f'{GOOD}"""\nThen 1 pays 1:1 on 1\n"""\n', 6, "this step reads no doc string"),
        (HEAD + OUTLINE, 3, "this outline has no rows"),
        (TABLE, 6, "this table has no rows"),
        (f"{TABLE}| in | out |\n| 1 | 2 |\nExamples:\n| in | out |\n", 9, "has no rows"),
        (f"{TABLE}| in | out | tax |\n| 1 | 2 | 3 |\n", 7, 'no step uses the column "tax"'),
        (f"{TABLE}| in | out | out |\n| 1 | 2 | 3 |\n", 7, 'the column "out" is repeated'),
        (f"{TABLE}| in |\n| 1 |\n", 5, "has no column <out>"),
        (f"{TABLE}| in | out |\n| 1 | 2 | 3\n", 8, '"3" is outside the table'),
        (f"{TABLE}| in | out |\n| 1 | 2\n", 8, "has 1 cell, but the heading has 2"),
        (
            f"{TABLE}| in | out |\n# c\n| 1 | 2 | \\| |\n",
            9,
            '\\| |" has 3 cells, but the heading has 2; take',
        ),
        (f"{HEAD}@smoke\n# c\nBackground:\n{STEPS}Scenario: S\n{STEPS}", 5, "cannot have a tag"),
        (f"{ONE}Given the following bets:\nThen the bet wins", 4, "needs a table under it"),
        (f"{BETS}| stake | on |\n| 1 | 7 |\nThen the bet wins", 5, "headings | stake | bet |"),
        (f"{BETS}| stake | bet |\n| 1.5 | 7 |\nThen the bet wins", 5, "not a whole number"),
        (f"{BETS}| stake | bet |\n| 1 | 7 | 8\nThen the bet wins", 6, '"8" is outside the table'),
        (f"{ONE}* an American wheel\n* a bet of 1 on 7\n", 3, "has no Then"),
        (f"{ONE}* an American wheel\n* all is well\n", 5, "no step reads"),
        (f"{HEAD}Background:\nGiven a bet of <n> on 7\nScenario: S\n{STEPS}", 4, "a Background"),
        (
            f"{HEAD}Background:\nGiven a bet of 1 on <n>\n{OUTLINE}Examples:\n|in|out|n|\n|1|2|3|",
            4,
            "a Background cannot have a placeholder such as <n>",
        ),
        (f"{TABLE}1 | 3 |\n| in | out |\n| 1 | 2 |\n", 7, "this row is read as description"),
        (f"{TABLE}| in | out |\n| 1 | 2 |\n| 2,5 | 5 |\n", 9, '"2,5" is not a whole number'),
        (f"{TABLE}| in | out |\n| 1 | 2 |\n| 2 | |\n", 9, 'no step reads "a Red bet of 2 wins "'),
        (f"{TABLE}| in | out |\n| 1 | 2 |\n| 2 | 4 |\n".replace("wins", "wons"), 5, "no step"),
        (GOOD.replace("bet of", "bte of"), 5, 'did you mean "Then a Black bet of 5 wins 10"?'),
        (f"{GOOD}And a bet of 5 on Red\n", 6, "is no check; begin it with Given"),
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


@pytest.mark.parametrize(
    "line",
    [
        *["a Red bet of 5 wins 11", "Than a Red bet of 5 wins 11", "| 1 |", "then the bet wins"],
        *["Thne a Red bet of 25 should win 999", "Gievn all is well.", "Whn it rains", "Adn so on"],
        "then a Red bet of 25 should win 999",
    ],
)
def test_above_the_steps_a_check_needs_no_keyword_to_be_noticed(tmp_path, line):
    found = problems(features(tmp_path, f"{ONE}{line}\n{STEPS}"))
    assert_one(found, "a.feature:4", "is read as description")


@pytest.mark.parametrize(
    "line", ["The stake comes back", "They all win", "Dan asked for this", "Red pays even money"]
)
def test_real_prose_passes_above_the_steps(tmp_path, line):
    assert problems(features(tmp_path, f"{ONE}{line}\n{STEPS}")) == []


def test_one_fault_in_an_outline_does_not_hide_its_unknown_steps(tmp_path):
    text = f"{HEAD}{OUTLINE}And <in> is lucky for <gap>\nExamples:\n| in | out | x |\n| 1 | 2 | 3 |"
    found = problems(features(tmp_path, text.replace("wins", "wons")))
    assert [problem.split(": ")[0][-1] for problem in found] == ["5", "6", "6", "8"]
    assert sum("no step reads" in problem for problem in found) == 2


def test_a_placeholder_in_a_title_is_filled_in_and_uses_its_column(tmp_path):
    text = f"{TABLE}| in | out | who |\n| 1 | 2 | A novice |".replace("Stakes", "<who> bets")
    spec = read(features(tmp_path, text))
    assert (spec.problems, spec.cases[0].name) == ([], "A novice bets [1 | 2 | A novice]")


def test_a_placeholder_that_a_background_shares_with_its_outlines_is_still_filled(tmp_path):
    text = f"{HEAD}Background:\nGiven a bet of <in> on 7\n{OUTLINE}Examples:\n|in|out|\n|1|2|"
    spec = read(features(tmp_path, text))
    assert (spec.problems, spec.cases[0].steps[0].text) == ([], "a bet of 1 on 7")


@pytest.mark.parametrize(
    "prose",
    [
        "When the croupier calls, no more chips go down.\nAnd none come off.",
        "When in doubt ask the pit boss\nAnd abide by the answer",
        "When the ball lands on a zero\nevery outside bet loses.",
        "When the wheel is spun\nnobody may touch the chips.",
        "When 17 comes up\nAnd the house keeps 10.\nBut Red pays even money.",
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
    litter[".ipynb_checkpoints/a-checkpoint.feature"] = "?"
    features(tmp_path, **litter, **{"features.md": f"# Notes\nFor instance:\n{GOOD}"})
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "gone").symlink_to("nowhere")
    assert problems(tmp_path) == []


def test_a_broken_link_is_a_missing_feature(tmp_path):
    (features(tmp_path) / "b.feature").symlink_to("nowhere")
    assert problems(tmp_path) == ["b.feature: there is no such file"]


def test_files_are_read_in_the_order_of_their_numbers(tmp_path):
    spec = read(features(tmp_path, **{"10.feature": GOOD, "9/z.feature": GOOD}))
    assert [case.feature.file for case in spec.cases] == ["9/z.feature", "10.feature", "a.feature"]


def test_a_folder_without_features_is_refused(tmp_path):
    assert_one(problems(tmp_path), ".", "holds no file")
    assert_one(problems(tmp_path / "absent"), ".", "No such file")


def test_claims_pass_down_from_each_level(tmp_path):
    table = "Examples:\n| in | out |\n| 1 | 2 |\n"
    text = f"@req:f @free\nFeature:\n@REQ:r\nRule:\n@req:s\n{OUTLINE}@req:e\n{table}{table}"
    cases = read(features(tmp_path, text)).cases
    assert [case.claims for case in cases] == [set("frse"), set("frs")]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "lists no requirement"),
        (REGISTER * 2, 5, "twice"),
        (REGISTER.replace('"chapter"', "\u201cchapter\u201d"), 4, "in straight quotes"),
        (f"{REGISTER}[open", 4, "Expected ']'"),
        (REGISTER + REGISTER.replace("pay", "caf\u00e9"), 5, "in it needs straight quotes"),
        (REGISTER.replace("kind =", "kind\u00a0="), 4, "a no-break space in column 5"),
        (f'{REGISTER}builds_on = ["pay"]', 1, "build on each other in a circle"),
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


def test_a_register_may_have_kinds_and_fields_of_its_own(tmp_path):
    register = REGISTER.replace("chapter", "business") + "chapter = 7\nowner = 'us'"
    assert problems(features(tmp_path, **{"requirements.toml": register})) == []


def test_an_unknown_requirement_is_not_offered_a_different_one(tmp_path):
    register = {"requirements.toml": REGISTER.replace("pay", "outcome-fixed")}
    [found] = problems(features(tmp_path, GOOD.replace("req:pay", "req:house-edge"), **register))
    assert found.endswith('"house-edge"; add it to requirements.toml')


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


def test_text_is_limited_as_it_would_be_filled_and_is_never_built(tmp_path, monkeypatch):
    block = f'"""\n{"<n> " * 12_000}\n"""'
    rows = f"| {'7' * 900} |\n" * 10
    features(tmp_path, scenarios(f"Then 7 is red\n{block}\nExamples:\n| n |\n{rows}"))
    monkeypatch.setattr("roulette_gate.reading.folder.expand", None)
    [problem] = read(tmp_path).problems
    assert (problem.line, "50,000,000 characters" in problem.cause) == (15, True)


def test_the_search_for_a_mistyped_id_is_bounded(tmp_path, monkeypatch):
    register = "".join(REGISTER.replace("pay", f"pay-{n}") for n in range(1_000))
    tags = "".join(f"@req:pya-{n}\n" for n in range(1_000))
    searches = []
    monkeypatch.setattr(
        "roulette_gate.model.problems.did_you_mean", lambda *_: searches.append(1) or ""
    )
    spec = read(features(tmp_path, tags + GOOD, **{"requirements.toml": register}))
    assert (len(spec.problems), len(searches)) == (1_001, 30)


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_every_keyword_of_every_language_is_read_however_it_was_saved(form):
    for language, spec in DIALECTS.items():
        keywords = [word for kind in ("given", "when", "then", "and", "but") for word in spec[kind]]
        lines = [f"# language: {language}", f"{spec['feature'][0]}: F"]
        for heading in spec["scenarioOutline"]:
            lines += [f"{heading}: S", *(f"{keyword}x" for keyword in keywords)]
        tree = feature_files.parse(normalize(form, "\n".join(lines)))
        steps = [len(child["scenario"]["steps"]) for child in tree["feature"]["children"]]
        assert steps == [len(keywords)] * len(spec["scenarioOutline"]), language
