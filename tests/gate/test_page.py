"""The page, in headless Chromium."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from roulette_gate.bundled import files

from .support import HEAD, OUTLINE, REGISTER, STEPS, edited, features, gate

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
    assert len(ids) == len(set(ids))
    assert [link for link in set(links) - set(ids) if not (runs[name].out / link).is_file()] == []


def test_it_reads_fully_without_javascript(visit):
    page = visit("green", java_script_enabled=False)
    expect(page.locator("#req-layout-outcome-count")).to_contain_text("Erratum")
    expect(page.locator("#req-guard-stake")).to_contain_text("Project decision")
    scenario = page.locator("#feature-09-paying-a-bet--a-red-bet-of-25-wins-50")
    expect(scenario).to_contain_text("passed")
    expect(page.locator("#feature-03-single-numbers--straight-bets tbody tr")).to_have_count(36)
    expect(page.locator("#filter")).to_be_hidden()
    page.click("summary")
    expect(page.locator("#bets tbody tr:visible")).to_have_count(153)


def test_a_problem_links_to_its_row_with_expected_and_got(visit):
    page = visit("failed")
    page.locator("#problems li", has_text="Low should").get_by_role("link").click()
    assert page.inner_text(":target").split() == ["Low", "1-18", "✗", "failed"]
    assert page.locator(":target + tr dd").all_text_contents() == [
        "Then Low pays 1:1 on 1-18",
        "Low should cover 1-18",
        "yours covers 2-19",
    ]
    expect(page.locator("#req-layout-outside")).to_contain_text("unmet")
    expect(page.locator("#req-guard-stake")).to_contain_text("not applicable")


def test_a_refused_run_shows_what_failed_and_what_never_ran(visit):
    page = visit("refused")
    expect(page.locator("#problems li")).to_have_count(3)
    steps = page.locator(".scenario").first.locator(".steps > li")
    expect(steps.nth(2)).to_contain_text("it pays 35:1")
    expect(steps.nth(3)).to_contain_text("not run")
    assert page.locator(".examples .badge").all_inner_texts() == ["✓ passed", "○ not run"]


def test_users_text_stays_text(visit):
    page = visit("refused")
    for selector in ".statement", ".prose", ".scenario h4":
        assert page.inner_text(selector) == HOSTILE
    page = visit("failed")
    page.click("[data-number='7']")
    page.locator("#chosen button", has_text="</script>").click()
    expect(page.locator("#chosen dd").first).to_contain_text("<img src=x")
    expect(page.locator("img")).to_have_count(0)


def test_the_filter(visit):
    page = visit("failed")
    rows = page.locator(".examples tr[id]:visible")
    page.fill("#words", "split 17\u201320")
    assert rows.locator("td:first-child").all_inner_texts() == ["Split 17-20"] * 2
    page.fill("#words", "even-money bets")
    expect(rows).to_have_count(6)
    page.check("#not-passing")
    assert rows.locator("td:first-child").all_inner_texts() == ["Low"]
    page.fill("#words", "baccarat")
    expect(page.locator("#matches")).to_have_text("Nothing matches.")
    page.click("nav >> text=Splits")
    expect(page.locator("#feature-04-splits")).to_be_in_viewport()


def test_the_table_from_the_keyboard(visit):
    page = visit("green")
    page.select_option("#bet", "Corner 1-2-4-5")
    assert lit(page) == ["1", "2", "4", "5"]
    assert page.locator("#chosen dd").all_inner_texts()[2:] == ["8:1", "4 in 38 (10.5%)", "90"]
    page.focus("#bet")
    for key in "Tab", "Tab", "Enter":
        page.keyboard.press(key)
    assert page.locator("#chosen button").all_inner_texts() == ["00 (35:1)", "Five Bet (6:1)"]
    page.locator("#chosen button").last.press("Enter")
    assert lit(page) == ["0", "00", "1", "2", "3"]


def test_the_table_shows_the_wrong_cells(visit):
    page = visit("failed")
    wrong = page.locator(".cloth .wrong")
    at_first = [f"{name}✗" for name in [1, 19, 31, 32, 33, 34, 35, 36, "Low"]]
    assert wrong.all_text_contents() == at_first
    page.click(".cloth [data-bet=Low]")
    assert wrong.all_text_contents() == ["1missing", "19extra"]
    page.select_option("#bet", "")
    assert wrong.all_text_contents() == at_first


def test_print_drops_the_controls_and_keeps_the_document(visit):
    page = visit("green")
    page.emulate_media(media="print")
    expect(page.locator("input:visible, select:visible")).to_have_count(0)
    expect(page.locator(".feature:visible")).to_have_count(
        len([*files.FEATURES.rglob("*.feature")])
    )
