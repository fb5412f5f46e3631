"""The page, in headless Chromium."""

import re
import shutil

import pytest

from tests.dev_extra import needs
from tests.gate.support import (
    DOZENS,
    HEAD,
    LOW,
    OUTLINE,
    REGISTER,
    RELEASED,
    STAKE_KEPT,
    STEPS,
    TWO,
    edited,
    features,
    gate,
    quick_gate,
    replaced,
    scenarios,
)
from tests.tracing import no_tracing

needs("playwright")

from playwright.sync_api import expect

from .browsers import PATIENCE, chromium

pytestmark = [pytest.mark.xdist_group("whole"), pytest.mark.usefixtures("untraced")]

HOSTILE = "</script><img src=x onerror=\"document.title='run'\">'{{ 7 }}"


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


def changed_features(folder):
    """Return the released features with ten rows gone, and one each of the other changes."""
    shutil.copytree(RELEASED, folder)
    splits = (folder / "04-splits.feature").read_text()
    gone = splits[splits.index("        | Split 4-5 ") : splits.index("        | Split 19-20")]
    edits = {
        "04-splits.feature": [(gone, ""), ("| Split 31-32 ", "| Split 32-31 ")],
        "09-paying-a-bet.feature": [
            ("| 1     | 36       |\n", "| 1     | 36       |\n| Odd | 2 | 4 |\n"),
            ("Then a Red bet of 25 loses 25", "Then a Red bet of 26 loses 26"),
            ("    Scenario: A Red bet of 25 wins 50\n      Then a Red bet of 25 wins 50\n", ""),
        ],
        "requirements.toml": [('"A losing bet loses its stake."', f"'''{HOSTILE}'''")],
    }
    for name, pairs in edits.items():
        (folder / name).write_text(replaced((folder / name).read_text("utf-8"), *pairs), "utf-8")
    return folder


TABLES = (
    f"Feature: F\nBackground:\nGiven a wheel\n@req:pay\nScenario: First\n{STEPS}"
    f"@req:pay\nScenario: Second\n{STEPS}@req:pay\n{OUTLINE}"
    "Examples: Small\n| in | out |\n| 1 | 2 |\n"
    "Examples: Large\n| in | out |\n| 80 | 160 |\n| 9 | 18 |\n| 10 | 20 |\n"
)
WIDE = (
    f"{OUTLINE}Examples:\n| in | out | a_long_heading | remark |\n"
    "| 1 | 2 | Line_31_32_33_34_35_36 | one of a few words |\n"
)


def edited_since_approval(root):
    folder = features(root / "e", TABLES)
    quick_gate(root / "edited", "--features", folder, "--approve")
    edits = [
        ("Given a wheel\n", "Given a wheel\nAnd the wheel is seeded with 1\n"),
        ("| 9 | 18 |\n", ""),
        ("@req:pay\nScenario: Second", "@req:pay @req:pya\nScenario: Second"),
    ]
    features(folder, replaced(TABLES, *edits))
    return quick_gate(root / "edited", "--features", folder)


def pending(root):
    pay = scenarios("Then a Red bet of 10,000 wins 20,001", "Then it rains")
    tip = scenarios("Then 7 is black", "Then it snows").replace("@req:pay", "@req:tip")
    others = {"requirements.toml": TWO, "b.feature": tip.replace("Scenario: ", "Scenario: Tip ")}
    signing = "--approve", "--pending", "pay", "--pending", "tip"
    return quick_gate(root / "pending", "--features", features(root / "p", pay, **others), *signing)


def pending_and_unreadable(root):
    (root / "p/b.feature").write_text("@req:tip\nFaeture: Tips")
    return quick_gate(root / "unreadable", "--features", root / "p")


@pytest.fixture(scope="module")
def runs(browser, whole, tmp_path_factory):
    root = tmp_path_factory.mktemp("pages")
    faults = ("range(1, 19)", "range(2, 20)"), ("range(11)", "range(10)")
    others = [
        *[DOZENS, LOW, ("17, [n, n + 3]", "16, [n, n + 3]"), ("if n % 3:", "if n < 36:")],
        *[('place("00", 35, [37])', "pass"), ("[0, 37, 1", "[0, 1")],
    ]
    stray = 'place("Red"', f'place({HOSTILE.replace("{{ 7 }}", "")!r}, 3, [7]); place("Red"'
    text = (
        f"{HEAD}{HOSTILE}\nScenario: {HOSTILE}\n{STEPS}And 7 pays 1:1 on 7\nAnd 8 pays 35:1 on 8\n"
        f"{OUTLINE}Examples:\n| in | out |\n| 1 | 2 |\n| 2.5 | 5 |\n"
    )
    register = REGISTER.replace('"Winners are paid."', f"'''{HOSTILE}'''")
    broken = features(root / "f", text, **{"requirements.toml": register, "b.feature": HOSTILE})
    mistyped = f"{HEAD}Scenario: S\nGiven an American wheel\nThen Split 8-9 covers 8, 12\n{WIDE}"

    def against(name, *edits):
        solution = edited(root / f"{name} code", *edits)
        return quick_gate(root / name, "--features", RELEASED, "--against", solution)

    with no_tracing():
        return {
            "green": whole,
            "shipped": quick_gate(root / "shipped", "--features", "built-in"),
            "failed": against("failed", *faults, stray),
            "misplaced": against("misplaced", *others),
            "short five": against("zero", ("[0, 37, 1", "[0, 1")),
            "unpaid": against("unpaid", STAKE_KEPT),
            "changed": quick_gate(root / "changed", "--features", changed_features(root / "c")),
            "edited": edited_since_approval(root),
            "mistyped": quick_gate(root / "mistyped", "--features", features(root / "m", mistyped)),
            "pending": pending(root),
            "unreadable": pending_and_unreadable(root),
            "uncovered": gate(root / "u", "--features", features(root / "g"), "--min-coverage=99"),
            "refused": quick_gate(root / "refused", "--features", broken),
        }


@pytest.fixture(scope="module")
def tabs(browser, runs):
    """A tab with scripts and one without, which are slow to open, and what went wrong in them."""
    trouble, pages = [], {on: browser.new_page(java_script_enabled=on) for on in (True, False)}
    for page in pages.values():
        # On a busy machine, a new tab's first page takes over 10 s, and the next under 1 s.
        page.goto((runs["green"].out / "index.html").as_uri(), timeout=PATIENCE * 1000)
        page.set_default_timeout(10_000)
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("console", lambda message: trouble.append(message.text))
        page.on("request", lambda r: r.url.startswith("file:") or trouble.append(r.url))
    return pages, trouble


@pytest.fixture
def visit(tabs, runs):
    """Open a run's page afresh; it may raise no error and ask for nothing but local files."""
    pages, trouble = tabs
    trouble.clear()

    def open_page(name, viewport=None, java_script_enabled=True):
        page = pages[java_script_enabled]
        page.goto("about:blank")
        page.emulate_media(media="screen")
        page.set_viewport_size(viewport or {"width": 1280, "height": 720})
        page.goto((runs[name].out / "index.html").as_uri())
        return page

    yield open_page
    assert trouble == []


def lit(page):
    return page.locator("[data-number][aria-pressed=true]").all_inner_texts()


@pytest.mark.parametrize("name", ["green", "failed", "changed", "refused"])
def test_the_page_fits_a_phone_and_every_link_leads_somewhere(visit, runs, name):
    page = visit(name, viewport={"width": 320, "height": 640})
    assert page.inner_text("#verdict")[2:] in runs[name].output
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    ids = page.eval_on_selector_all("[id]", "nodes => nodes.map(node => '#' + node.id)")
    links = page.eval_on_selector_all("a", "nodes => nodes.map(a => a.getAttribute('href'))")
    links = [link if link[0] == "#" else link.partition("#")[0] for link in links]
    assert len(ids) == len(set(ids))
    hiding = "f => [...f.elements].filter(e => e.id in HTMLFormElement.prototype).length"
    assert page.eval_on_selector("form", hiding) == 0
    assert [link for link in set(links) - set(ids) if not (runs[name].out / link).is_file()] == []


def test_it_reads_fully_without_javascript(visit):
    page = visit("green", java_script_enabled=False)
    expect(page.locator("#req-layout-outcome-count")).to_contain_text("Erratum")
    expect(page.locator("#req-guard-stake")).to_contain_text("Project decision")
    scenario = page.locator("#feature-09-paying-a-bet--a-red-bet-of-25-wins-50")
    expect(scenario).to_contain_text("passed")
    expect(page.locator("#feature-03-single-numbers--straight-bets tr[id]")).to_have_count(36)
    expect(page.locator("#filter")).to_be_hidden()
    page.click("#table summary")
    expect(page.locator("#bets tbody tr:visible")).to_have_count(153)


def test_a_problem_links_to_its_row_with_expected_and_got(visit):
    page = visit("failed")
    page.locator("#problems li", has_text="Low lacks").get_by_role("link").click()
    assert page.inner_text(":target").split() == ["Low", "1-18", "✗", "failed", "#"]
    assert page.locator(":target + tr dd").all_text_contents()[:3] == [
        "Then Low pays even money on 1-18",
        "Low should pay 1:1 and cover 1-18",
        "Low lacks 1, and should not cover 19",
    ]
    expect(page.locator("#req-layout-outside")).to_contain_text("unmet")
    expect(page.locator("#req-guard-stake")).to_contain_text("not applicable")


def test_a_refused_run_shows_what_failed_and_what_never_ran(visit):
    page = visit("refused")
    expect(page.locator("#problems li")).to_have_count(3)
    steps = page.locator(".scenario").first.locator(".steps > li")
    expect(steps.nth(2)).to_contain_text("but pays 35:1")
    expect(steps.nth(3)).to_contain_text("not run")
    assert page.locator(".examples .badge").all_inner_texts() == ["✓ passed", "○ not run"]


def test_users_text_stays_text(visit):
    page = visit("refused")
    for selector in ".statement", ".feature .prose", ".scenario h4":
        assert page.inner_text(selector) == HOSTILE
    page = visit("failed")
    page.click("[data-number='7']")
    page.locator("#chosen button", has_text="</script>").click()
    expect(page.locator("#chosen dd").first).to_contain_text("<img src=x")
    expect(page.locator("img")).to_have_count(0)


PHONE = {"viewport": {"width": 360, "height": 700}}
ROW = "#feature-04-splits--splits--row-split-16-19-16-19"


def is_uncovered(locator):
    """Tell whether an element is in view, with nothing stuck over it."""
    return locator.evaluate(
        """node => {
            const box = node.getBoundingClientRect();
            return node.contains(document.elementFromPoint(box.x + 5, box.y + box.height / 2));
        }"""
    )


def first_cells(page):
    return page.evaluate(
        """() => [...document.querySelectorAll(".examples tr[id]:not(.old) td:first-child")]
            .filter((cell) => cell.checkVisibility()).map((cell) => cell.innerText)"""
    )


def test_the_page_says_what_it_is_and_what_was_judged(visit, runs):
    page, judged = visit("green"), runs["green"].result["judged"]
    expect(page.locator("#approval")).to_contain_text("Approved on 20")
    for digest in judged["specification_digest"], judged["code_digest"]:
        expect(page.locator("#judged")).to_contain_text(digest)
    expect(page.locator(".subject:has(#req-layout-lines) > h3")).to_contain_text("on the table")
    expect(page.locator(".scenario:not(:has(.claims a))")).to_have_count(0)


@pytest.mark.parametrize("size", [{}, PHONE, {**PHONE, "java_script_enabled": False}])
def test_a_rows_link_lands_under_its_name_and_headings(visit, size):
    page = visit("green", **size)
    page.click(f"{ROW} .link")
    page.goto(page.url.partition("#")[0] + "#table")
    page.goto(page.url.partition("#")[0] + ROW)
    heads = page.locator(f"table:has({ROW}) th").first
    for part in page.locator(ROW), heads, page.locator("#feature-04-splits--splits h5"):
        expect(part).to_be_in_viewport()
        assert "java_script_enabled" in size or is_uncovered(part)


def test_the_filter_matches_words_in_any_order(visit):
    page = visit("failed")
    for words, rows in [
        ("20\u201317 SPLIT", ["Split 17-20"] * 2),
        ("split 8 9", ["Split 8-9"]),
        ("Split 5", ["Split 4-5", "Split 5-6", "Split 2-5", "Split 5-8"]),
        ("Dozen 4", []),
        ("Split 8-98", []),
        ("lacks got", ["Low"]),
    ]:
        page.fill("#words", words)
        assert first_cells(page) == rows
    page.fill("#words", "05-streets-corners-lines.feature")
    assert len(first_cells(page)) == 12 + 22 + 11
    page.fill("#words", "zero")
    expect(page.locator("#feature-04-splits--splits")).to_be_hidden()
    assert {"zero", "zeros"} <= set(page.locator("mark").all_inner_texts())
    page.fill("#words", "Odd")
    assert set(page.locator("mark").all_inner_texts()) == {"Odd", "odd", "odds"}
    page.fill("#words", "winning bet stake")
    marks = page.locator("#req-bet-win-amount .statement mark").all_inner_texts()
    assert marks == ["winning", "bet", "stake", "bet"]
    page.fill("#words", "baccarat")
    expect(page.locator("#shown")).to_have_text("Nothing matches.")


def test_the_content_and_the_filter_are_a_key_away(visit):
    page = visit("green", **PHONE)
    page.keyboard.press("Tab")
    assert is_uncovered(page.locator("#skip:focus"))
    page.keyboard.press("Enter")
    expect(page.locator("main")).to_be_focused()
    page.evaluate("scrollTo(0, 20000)")
    expect(page.locator("a[href='#top']")).to_be_in_viewport()
    page.keyboard.press("/")
    page.keyboard.type("corner")
    expect(page.locator("#words")).to_have_value("corner")
    expect(page.locator("mark").first).to_be_in_viewport()


def test_only_what_is_not_passing(visit):
    page = visit("failed")
    page.check("#not-passing")
    assert "Low" in first_cells(page)
    expect(page.locator("#verdict")).to_be_in_viewport()
    expect(page.locator("main .passed:visible, nav .passed:visible")).to_have_count(0)
    expect(page.locator(".layout")).to_be_visible()
    page = visit("uncovered")
    page.check("#not-passing")
    expect(page.locator("#coverage")).to_be_visible()
    expect(page.locator("#shown")).to_contain_text("1 of")


def test_the_table_from_the_keyboard(visit):
    page = visit("green")
    page.select_option("#bet", "Corner 1-2-4-5")
    assert lit(page) == ["1", "2", "4", "5"]
    assert page.locator("#chosen dd").all_inner_texts()[2:] == ["8:1", "4 in 38 (10.5%)", "90"]
    page.focus("#bet")
    for key in "Tab", "Tab", "Enter":
        page.keyboard.press(key)
    assert page.locator("#chosen .chip").all_inner_texts() == ["00 (35:1)", "Five Bet (6:1)"]
    page.locator("#chosen .chip").last.press("Enter")
    assert lit(page) == ["0", "00", "1", "2", "3"]


def test_the_table_shows_the_wrong_cells_and_keeps_them(visit):
    page = visit("failed")
    wrong = page.locator(".layout .wrong")
    at_first = [f"{name}✗" for name in [1, 7, 19, "Low"]]
    assert wrong.all_text_contents() == at_first
    expect(page.locator(".marker")).to_have_attribute("data-bet", "Line 31-32-33-34-35-36")
    page.click(".layout [data-number='1']")
    assert wrong.all_text_contents() == at_first
    expect(page.locator("#chosen")).to_contain_text("Low lacks 1")
    page.click(".layout [data-bet=Low]")
    assert wrong.all_text_contents() == ["1missing", "19extra", "Low✗"]
    page.keyboard.press("Escape")
    assert wrong.all_text_contents() == at_first


def test_the_table_shows_every_kind_of_fault_in_a_bet(visit):
    page = visit("misplaced", **PHONE)
    page.select_option("#bet", "Dozen 1")
    assert page.locator("#chosen dd").all_inner_texts()[4] == "120, should be 30"
    page.select_option("#bet", "Split 3-4")
    expect(page.locator("#chosen")).to_contain_text("should not be on the table")
    page.keyboard.press("Escape")
    expect(page.locator(".marker[data-bet='Split 2-5']")).to_be_visible()
    expect(page.locator(".wrong[data-number='20']")).to_have_count(0)
    page.locator(".faults li", has_text="Split 3-4").get_by_role("button").click()
    assert is_uncovered(page.locator(".layout .wrong").first)


def test_print_drops_the_controls_and_keeps_the_document(visit):
    page = visit("green")
    page.emulate_media(media="print")
    expect(page.locator("input:visible, select:visible")).to_have_count(0)
    expect(page.locator(".feature:visible")).to_have_count(12)


def test_every_change_is_listed_in_full_and_shown_in_its_place(visit):
    page = visit("changed", java_script_enabled=False)
    assert page.locator("nav > ul > li > a").all_inner_texts()[:2] == ["Changes", "Additions"]
    page.click("#verdict a")
    removed = page.locator("#changes:target > ol > li", has_text="10 rows were removed")
    assert removed.locator("del").all_inner_texts()[::9] == [
        "bet: Split 4-5 | numbers: 4, 5",
        "bet: Split 17-18 | numbers: 17, 18",
    ]
    removed.get_by_role("link").click()
    expect(page.locator(":target .tracked")).to_be_in_viewport()
    assert page.locator(":target .tracked del").count() == 10  # 1.1 did not record their table
    words = page.locator(":target tr:has(del, ins) td:last-child b").all_inner_texts()
    assert words == ["before", "changed"]
    expect(page.locator(":target tr:has(ins)")).to_contain_text("Split 32-31")
    expect(page.locator("#feature-09-paying-a-bet tr:has(ins)")).to_contain_text("added")
    rule, step = page.locator("#feature-09-paying-a-bet .tracked").all_inner_texts()
    assert re.match("Removed since the approval: A Red bet of 25 wins 50: Given", rule)
    assert step.endswith("Then a Red bet of 25 loses 25 → Then a Red bet of 26 loses 26")
    statement = page.locator("#req-bet-lose-amount :is(del, ins)").all_inner_texts()
    assert statement == ["A losing bet loses its stake.", HOSTILE]


def test_only_what_is_not_passing_keeps_the_changes(visit):
    page = visit("changed")
    page.check("#not-passing")
    expect(page.locator("tr.old:visible")).to_have_count(1)
    expect(page.locator(".tracked:visible")).to_have_count(4)


@pytest.mark.parametrize(
    ("name", "link", "lands_on"),
    [
        ("changed", "--row-split-16-19-16-19", "Split 16-19"),
        ("changed", "--row-split-4-5-4-5", "Splits"),
    ],
)
def test_a_rows_link_survives_edits_or_finds_its_scenario(visit, name, link, lands_on):
    page = visit(name)
    page.goto(f"{page.url}#feature-04-splits--splits{link}")
    wanted = page.locator("#feature-04-splits--splits").get_by_text(lands_on, exact=True).first
    expect(wanted).to_be_in_viewport()


def test_a_shared_set_up_lists_its_scenarios(visit):
    page = visit("green", java_script_enabled=False)
    expect(page.locator("#coverage")).to_contain_text("“ctx”")
    set_up = page.locator(".set-up", has_text="Set-up: an American wheel (")
    set_up.locator("summary").click()
    assert f"({set_up.locator('a').count()} scenarios)" in set_up.inner_text()
    set_up.get_by_role("link", name="Splits", exact=True).click()
    expect(page.locator("#feature-04-splits--splits")).to_be_in_viewport()


def test_a_stake_that_is_not_returned_is_one_line_and_marks_no_bet(visit):
    page = visit("unpaid")
    expect(page.locator("#table .faults li")).to_have_text([re.compile("153 of these bets get")])
    expect(page.locator(".wrong, .marker, #bets [data-fault]")).to_have_count(0)


def test_a_mark_is_placed_by_the_bets_name_and_not_by_mistyped_numbers(visit):
    page = visit("mistyped")
    mark, eight, nine = (
        page.locator(f".layout {which}").bounding_box()
        for which in (".marker", "[data-number='8']", "[data-number='9']")
    )
    assert mark["x"] + mark["width"] / 2 == pytest.approx(eight["x"] + eight["width"] / 2, abs=1)
    assert nine["y"] < mark["y"] < eight["y"]


def test_on_a_phone_the_panel_covers_no_box(visit):
    page = visit("green", **PHONE)
    page.locator("[data-number='35']").press("Enter")
    expect(page.locator("#chosen")).to_be_in_viewport()
    for box in page.locator(".layout [aria-pressed=true], .layout :focus").all():
        assert is_uncovered(box)


def test_the_filter_finds_titles_tags_and_half_words(visit):
    page = visit("green")
    for words, shown, hidden in [
        ("Paying a bet", "Dozen 3", "Split 2-3"),
        ("a winning bet returns its stake plus the profit", "Five Bet", "Dozen 3"),
        ("@req:bet-win-amount", "Five Bet", "Dozen 3"),
        ("Dozen 1", "Dozen 1", "Dozen 3"),
        ("corn", "Corner 1-2-4-5", "Dozen 1"),
        ("Split 1", "Split 1-2", "Split 10-11"),
    ]:
        page.fill("#words", words)
        assert {shown, hidden}.intersection(first_cells(page)) == {shown}, words
    expect(page.locator("#verdict")).to_be_in_viewport()


BROKEN_WORDS = """() => [
    ...document.querySelectorAll(".examples :is(td, th), .data td, #bets th")
].flatMap(
    ({firstChild: text}) => text?.nodeType !== 3 ? [] : [...text.data.matchAll(/\\S+/g)].filter(
        (word) => {
            const range = new Range();
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            return range.getClientRects().length > 1;
        }
    ).map(String)
)"""


@pytest.mark.parametrize("width", [320, 390])
def test_no_table_breaks_a_word_or_a_number_on_a_phone(visit, width):
    page = visit("green", viewport={"width": width, "height": 640})
    page.click("#table summary")
    assert page.evaluate(BROKEN_WORDS) == []


def test_an_edit_stands_where_it_was_made_and_counts_as_not_passing(visit):
    page = visit("edited")
    page.check("#not-passing")
    expect(page.locator(".background .tracked:visible")).to_contain_text("seeded with 1")
    assert page.locator(".examples:has(tr.old:visible) .caption").all_text_contents() == [
        "Examples: Large"
    ]
    expect(page.locator("#feature-a--second .why:visible")).to_contain_text('"pya"')
    expect(page.locator("#feature-a--first")).to_be_hidden()
    expect(page.locator("nav li li:visible")).to_contain_text("changed")


def test_a_removed_row_follows_the_row_that_it_followed(visit):
    cells = visit("edited").locator(".examples:has(tr.old) td:first-child")
    assert cells.all_inner_texts() == ["80", "9", "10"]


def test_changes_are_listed_in_the_order_of_the_page(visit):
    page = visit("changed")
    tops = page.eval_on_selector_all(
        "#changes .place",
        "links => links.map(link => document.querySelector(link.hash).getBoundingClientRect().top)",
    )
    assert len(set(tops)) > 3
    assert tops == sorted(tops)
    assert page.locator("nav li li:has(.badge) a").all_inner_texts() == ["Splits", "Paying a bet"]


OVERFLOWING = """() => [...document.querySelectorAll(".examples :is(table, td, th)")].filter(
    (node) => node.scrollWidth > node.clientWidth + 1
        || node.getBoundingClientRect().right
            > node.closest(".examples").getBoundingClientRect().right + 1
).map((node) => node.innerText)"""


@pytest.mark.parametrize("name", ["failed", "changed", "edited", "mistyped"])
def test_no_table_is_wider_than_its_box_on_a_phone(visit, name):
    page = visit(name)
    page.add_style_tag(content="body { font-family: monospace; letter-spacing: 0.1em }")
    for width in 320, 390:
        page.set_viewport_size({"width": width, "height": 640})
        assert page.evaluate(OVERFLOWING) == []


def test_the_filter_finds_part_of_a_rule_and_a_steps_note_and_no_bet_that_is_none(visit):
    page = visit("green")
    page.fill("#words", "returns its stake plus")
    assert "Five Bet" in first_cells(page)
    page.fill("#words", page.locator(".steps .step-note").last.text_content())
    expect(page.locator(".step-note mark").first).to_be_visible()
    for words in "Split 1-3", "Split 2-4":
        page.fill("#words", words)
        expect(page.locator("#shown")).to_have_text("Nothing matches.")


@pytest.mark.parametrize("scripts", [True, False])
@pytest.mark.parametrize("width", [360, 390])
def test_the_reason_of_a_failed_row_is_whole_on_a_phone(visit, width, scripts):
    page = visit("failed", {"width": width, "height": 700}, scripts)
    edges = [each.bounding_box() for each in page.locator(".detail .failed dd").all()]
    assert len(edges) > 3
    assert max(box["x"] + box["width"] for box in edges) < width - 16


def test_a_word_of_a_title_finds_the_heading_and_not_all_under_it(visit):
    page = visit("green")
    page.fill("#words", "zero")
    feature = page.locator("#feature-03-single-numbers")
    expect(feature.locator("h3 mark")).to_be_visible()
    expect(feature.get_by_text("A zero pays two bets")).to_be_visible()
    expect(page.locator("#feature-03-single-numbers--straight-bets")).to_be_hidden()


def test_each_pending_rule_has_why_it_fails_and_what_to_write(visit):
    page = visit("pending")
    rules = page.locator(".pending-rule")
    assert [rule.locator("h3 a").inner_text() for rule in rules.all()] == ["pay", "tip"]
    expect(rules.nth(0).locator("li")).to_contain_text(["should win 20,001", "Then it rains"])
    expect(rules.nth(1).locator("li")).to_contain_text(["Black lacks 7", "Then it snows"])
    expect(rules.locator("li")).to_have_count(4)
    for words, scenario in ("should win 20,001", "0"), ("Then it rains", "1"):
        page.locator("#pending li", has_text=words).get_by_role("link").click()
        expect(page.locator(":target")).to_have_id(f"feature-a--{scenario}")


def test_a_pending_rule_whose_file_cannot_be_read_says_so(visit, runs):
    [problem] = runs["unreadable"].result["problems"]
    why = visit("unreadable").locator(".pending-rule", has_text="tip").locator("li")
    expect(why).to_contain_text([f"It cannot run: {problem['cause']}"])


def test_the_filter_finds_the_scenarios_of_a_backgrounds_step(visit):
    page = visit("edited")
    page.fill("#words", "seeded")
    expect(page.locator(".scenario:visible")).to_have_count(3)
    expect(page.locator(".background .steps mark")).to_have_text("seeded")


def test_the_filter_answers_a_query_of_punctuation_alone(visit):
    page = visit("edited")
    page.fill("#words", "?!")
    expect(page.locator("#shown")).to_contain_text("Type a word or a number")


def test_a_number_that_pays_one_bet_says_so(visit):
    page = visit("short five")
    page.click("[data-number='00']")
    expect(page.locator("#table")).to_contain_text("00 pays 1 bet:")


ROWS_NOT_FOUND = """() => [...document.querySelectorAll(".examples tr[id]")].filter((row) => {
    const cells = [...row.cells].slice(0, -1).map((cell) => cell.textContent);
    const finds = (typed) => search(wordsOf(typed)).some((item) => item.node === row);
    return !(finds(cells.join(" ")) && finds(`"${cells.join('" | "')}"?`));
}).map((row) => row.id)"""


def test_every_row_of_the_shipped_features_is_found_by_its_own_cells(visit):
    page = visit("shipped")
    assert page.locator(".examples tr[id]").count() > 200
    assert page.evaluate(ROWS_NOT_FOUND) == []


def test_punctuation_never_matters_to_the_filter(visit):
    page = visit("shipped")
    for words, rows in [
        *[(typed, ["Split 8-9"]) for typed in ['"Split 8-9"', "Split 8-9?", "(split: 9/8)"]],
        ("17 360", ["17"]),
        ("Dozen 4", []),
        ('"@req:outcome-win-amount",', ["Red", "Dozen 3", "17"]),
    ]:
        page.fill("#words", words)
        assert first_cells(page) == rows, words
    page.fill("#words", "Split 1-2 180")
    expect(page.locator("#feature-09-paying-a-bet tr[id]:visible")).to_contain_text(["Split 1-2"])
    for words in "street 11 to 1", "street 11:1", "features/05-streets-corners-lines.feature:9":
        page.fill("#words", words)
        assert {"Street 1-2-3", "Street 34-35-36"} <= set(first_cells(page)), words


def test_a_change_links_to_its_struck_row(visit):
    for name, words, struck in ("edited", "row was removed", "9"), ("changed", "31-32", "31-32"):
        page = visit(name)
        page.locator("#changes > ol > li", has_text=words).get_by_role("link").click()
        expect(page.locator("tr.old:target td").first).to_contain_text(struck)
        assert is_uncovered(page.locator(":target"))


def test_the_words_under_the_picture_leave_out_no_fault(visit):
    faults = visit("misplaced").locator("#table .faults").inner_text()
    for fault in "Dozen 1 should pay 2:1", "Low lacks", "00 is missing", ": 33 bets in all":
        assert fault in faults


@pytest.mark.parametrize("typed", ["10000", "10,000"])
def test_the_filter_finds_a_number_with_or_without_its_commas(visit, typed):
    page = visit("pending")
    page.fill("#words", typed)
    expect(page.locator("#feature-a--0 .steps mark").first).to_have_text("10,000")
    expect(page.locator("#feature-a--1")).to_be_hidden()


SMALL_PHONE = {"width": 320, "height": 568}


def test_the_list_of_bets_is_whole_on_a_small_phone_and_has_the_zeros_first(visit):
    page = visit("misplaced", SMALL_PHONE)
    page.click("#table summary")
    assert page.eval_on_selector("#table details", "box => box.scrollWidth - box.clientWidth") == 0
    names = visit("green").locator("#bets td:first-child").all_text_contents()
    assert names[:3] == ["0", "00", "1"]


@pytest.mark.parametrize("box", ["[data-number='0']", "[data-number='17']", "[data-bet=Red]"])
def test_on_a_small_phone_the_answer_to_a_tap_is_on_the_screen(visit, box):
    page = visit("green", SMALL_PHONE)
    page.click(f".layout {box}")
    expect(page.locator("#chosen :is(p, dd)").first).to_be_in_viewport(ratio=1)
