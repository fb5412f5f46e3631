"""The page, in headless Chromium."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from .support import HEAD, LOW, OUTLINE, REGISTER, ROOT, STAKE_KEPT, STEPS, edited, features, gate

pytestmark = pytest.mark.xdist_group("browser")

HOSTILE = "</script><img src=x onerror=\"document.title='run'\">'{{ 7 }}"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        give_up("no Chromium was found: install it, or name it in the variable CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="module")
def runs(browser, tmp_path_factory):
    root = tmp_path_factory.mktemp("pages")
    faults = ("range(1, 19)", "range(2, 20)"), ("range(11)", "range(10)")
    others = [
        *[STAKE_KEPT, LOW, ("17, [n, n + 3]", "16, [n, n + 3]"), ("if n % 3:", "if n < 36:")],
        *[('place("00", 35, [37])', "pass"), ("[0, 37, 1", "[0, 1")],
    ]
    stray = 'place("Red"', f'place({HOSTILE.replace("{{ 7 }}", "")!r}, 3, [7]); place("Red"'
    text = (
        f"{HEAD}{HOSTILE}\nScenario: {HOSTILE}\n{STEPS}And 7 pays 1:1 on 7\nAnd 8 pays 35:1 on 8\n"
        f"{OUTLINE}Examples:\n| in | out |\n| 1 | 2 |\n| 2.5 | 5 |\n"
    )
    register = REGISTER.replace('"Winners are paid."', f"'''{HOSTILE}'''")
    broken = features(root / "f", text, **{"requirements.toml": register, "b.feature": HOSTILE})
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("COVERAGE_PROCESS_CONFIG", raising=False)
        return {
            "green": gate(root / "green"),
            "failed": gate(root / "failed", "--against", edited(root / "mine", *faults, stray)),
            "unpaid": gate(root / "unpaid", "--against", edited(root / "other", *others)),
            "uncovered": gate(
                root / "low", "--features", features(root / "g"), "--min-coverage=99"
            ),
            "refused": gate(root / "refused", "--features", broken),
        }


@pytest.fixture
def visit(browser, runs):
    """Open a run's page; it may raise no error and ask for nothing but local files."""
    trouble, pages = [], []

    def open_page(name, **options):
        page = browser.new_page(**options)
        pages.append(page)
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("console", lambda message: trouble.append(message.text))
        page.on("request", lambda r: r.url.startswith("file:") or trouble.append(r.url))
        page.goto((runs[name].out / "index.html").as_uri())
        return page

    yield open_page
    for page in pages:
        page.close()
    assert trouble == []


def lit(page):
    return page.locator("[data-number][aria-pressed=true]").all_inner_texts()


@pytest.mark.parametrize("name", ["green", "failed", "refused"])
def test_the_page_fits_a_phone_and_every_link_leads_somewhere(visit, runs, name):
    page = visit(name, viewport={"width": 320, "height": 640})
    assert page.inner_text("#verdict")[2:] in runs[name].said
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
    expect(page.locator("#feature-03-single-numbers--straight-bets tbody tr")).to_have_count(36)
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
ROW = "#feature-04-splits--splits--40"


def is_uncovered(locator):
    """Tell whether an element is in view, with nothing stuck over it."""
    return locator.evaluate(
        """node => {
            const box = node.getBoundingClientRect();
            return node.contains(document.elementFromPoint(box.x + 5, box.y + box.height / 2));
        }"""
    )


def first_cells(page):
    return page.locator(".examples tr[id]:visible td:first-child").all_inner_texts()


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


def test_the_filter_matches_whole_words_in_any_order(visit):
    page = visit("failed")
    for words, rows in [
        ("20\u201317 SPLIT", ["Split 17-20"] * 2),
        ("split 8 9", ["Split 8-9"]),
        ("Split 8-98", []),
        ("lacks got", ["Low"]),
    ]:
        page.fill("#words", words)
        assert first_cells(page) == rows
    page.fill("#words", "05-streets-corners-lines.feature")
    assert len(first_cells(page)) == 12 + 22 + 11
    page.fill("#words", "zero")
    expect(page.locator("#feature-03-single-numbers--straight-bets")).to_be_hidden()
    page.fill("#words", "Odd")
    assert set(page.locator("mark").all_inner_texts()) == {"Odd", "odd"}
    page.fill("#words", "winning bet stake")
    marks = page.locator("#req-bet-win-amount .statement mark").all_inner_texts()
    assert marks == ["winning", "bet", "stake", "bet"]
    page.fill("#words", "baccarat")
    expect(page.locator("#shown")).to_have_text("Nothing matches.")


def test_the_filter_is_first_and_its_results_are_next(visit):
    page = visit("green", **PHONE)
    page.keyboard.press("Tab")
    expect(page.locator("#words")).to_be_focused()
    page.evaluate("scrollTo(0, 20000)")
    expect(page.locator("a[href='#top']")).to_be_in_viewport()
    page.keyboard.type("corner")
    expect(page.locator("mark").first).to_be_in_viewport()


@pytest.mark.parametrize("by_click", [True, False])
def test_a_link_clears_the_filter_and_back_restores_it(visit, by_click):
    page = visit("green")
    page.fill("#words", "split")
    page.evaluate("scrollTo(0, 900)")
    page.wait_for_function("() => history.state.y === 900")
    if by_click:
        page.click("nav >> text=Spinning")
    else:
        page.evaluate("location.hash = 'feature-02-spinning'")
    expect(page.locator("#feature-02-spinning h3")).to_be_in_viewport()
    page.go_back()
    expect(page.locator("#words")).to_have_value("split")
    expect(page.locator("#feature-02-spinning")).to_be_hidden()
    assert page.evaluate("scrollY") == 900


def test_only_what_is_not_passing(visit):
    page = visit("failed")
    page.check("#not-passing")
    assert "Low" in first_cells(page)
    expect(page.locator("main .passed:visible, nav .passed:visible")).to_have_count(0)
    expect(page.locator(".cloth")).to_be_visible()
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
    wrong = page.locator(".cloth .wrong")
    at_first = [f"{name}✗" for name in [1, 7, 19, "Low"]]
    assert wrong.all_text_contents() == at_first
    expect(page.locator(".marker")).to_have_attribute("data-bet", "Line 31-32-33-34-35-36")
    page.click(".cloth [data-number='1']")
    assert wrong.all_text_contents() == at_first
    expect(page.locator("#chosen")).to_contain_text("Low lacks 1")
    page.click(".cloth [data-bet=Low]")
    assert wrong.all_text_contents() == ["1missing", "19extra", "Low✗"]
    page.keyboard.press("Escape")
    assert wrong.all_text_contents() == at_first


def test_the_table_shows_every_kind_of_fault_in_a_bet(visit):
    page = visit("unpaid", **PHONE)
    page.select_option("#bet", "Red")
    assert page.locator("#chosen dd").all_inner_texts()[3:] == [
        "18 in 38 (47.4%)",
        "10 ✗ should be 20",
    ]
    page.select_option("#bet", "Split 3-4")
    expect(page.locator("#chosen")).to_contain_text("should not be on the table")
    page.keyboard.press("Escape")
    expect(page.locator(".marker[data-bet='Split 2-5']")).to_be_visible()
    expect(page.locator(".wrong[data-number='20']")).to_have_count(0)
    page.locator(".faults li", has_text="Split 3-4").get_by_role("button").click()
    assert is_uncovered(page.locator(".cloth .wrong").first)


def test_print_drops_the_controls_and_keeps_the_document(visit):
    page = visit("green")
    page.emulate_media(media="print")
    expect(page.locator("input:visible, select:visible")).to_have_count(0)
    expect(page.locator(".feature:visible")).to_have_count(len([*ROOT.glob("features/*.feature")]))
