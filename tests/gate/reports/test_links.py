"""Links into the page, in Chromium and in Firefox.

A reload is location.reload(): a driver's own refresh does not restore the place as a reader's does.
"""

import shutil

import pytest

from .browsers import chromium_tab, firefox_tab

pytestmark = [pytest.mark.xdist_group("whole"), pytest.mark.usefixtures("untraced")]

SCENARIO = "feature-09-paying-a-bet--a-red-bet-of-25-wins-50"
ROW = "feature-04-splits--splits--row-split-16-19-16-19"


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def tab(request, tmp_path_factory):
    is_firefox = request.param == "firefox"
    with firefox_tab(tmp_path_factory.mktemp("firefox")) if is_firefox else chromium_tab() as tab:
        yield tab


@pytest.fixture
def page(tab, whole, tmp_path):
    file = tmp_path / "index.html"
    shutil.copy(whole.out / "index.html", file)
    tab.open(file.as_uri())
    return file


def click(tab, selector):
    tab.evaluate(f'document.querySelector("{selector}").click()')
    tab.settle()


def follow(tab, anchor):
    click(tab, f"a[href='#{anchor}']")


def go_to(tab, anchor):
    """As from the address bar, or from a link in another program."""
    address, _, _ = tab.evaluate("location.href").partition("#")
    tab.go_to(f"{address}#{anchor}")
    tab.settle()


def filter_by(tab, words):
    tab.evaluate(f"document.getElementById('words').value = '{words}'")
    tab.evaluate("document.getElementById('filter').dispatchEvent(new Event('input'))")
    tab.settle()


def is_in_view(tab, anchor):
    box = tab.evaluate(f"document.getElementById('{anchor}').getBoundingClientRect().toJSON()")
    return box["height"] > 0 and 0 <= box["top"] < tab.evaluate("innerHeight") / 2


def state(tab):
    return tab.evaluate("[document.getElementById('words').value, Math.round(scrollY)]")


def test_a_reload_shows_the_target_though_the_list_of_bets_has_closed(tab, page):
    click(tab, "#table summary")
    follow(tab, ROW)
    assert is_in_view(tab, ROW)
    tab.navigate("location.reload()")
    assert is_in_view(tab, ROW)


def test_a_reload_shows_the_target_though_a_newer_run_has_renamed_what_is_above(tab, page):
    below = "feature-09-paying-a-bet--longer-odds-pay-more"
    click(tab, "#table summary")
    follow(tab, below)
    page.write_bytes(page.read_bytes().replace(SCENARIO.encode(), b"renamed"))
    tab.navigate("location.reload()")
    assert tab.evaluate("document.getElementById('renamed') !== null")
    assert is_in_view(tab, below)


@pytest.mark.parametrize("again", ["link", "reload", "from outside"])
def test_the_last_link_still_arrives_once_a_filter_hides_its_target(tab, page, again):
    follow(tab, SCENARIO)
    filter_by(tab, "corner 1 5")
    assert not is_in_view(tab, SCENARIO)
    if again == "link":
        follow(tab, SCENARIO)
    elif again == "reload":
        tab.navigate("location.reload()")
    else:
        go_to(tab, SCENARIO)
    assert (is_in_view(tab, SCENARIO), state(tab)[0]) == (True, "")


def test_a_link_to_a_row_that_has_gone_leads_to_its_scenario(tab, page):
    tab.open(f"{page.as_uri()}#{ROW}-99")
    tab.settle()
    assert is_in_view(tab, "feature-04-splits--splits")


@pytest.mark.parametrize("anchor", [f"{SCENARIO}-renamed", "100%"])
def test_a_link_to_what_has_gone_says_so(tab, page, anchor):
    is_said = "document.getElementById('gone').checkVisibility()"
    assert not tab.evaluate(is_said)
    tab.open(f"{page.as_uri()}#{anchor}")
    assert tab.evaluate(is_said)
    go_to(tab, SCENARIO)
    assert (tab.evaluate(is_said), is_in_view(tab, SCENARIO)) == (False, True)


def test_back_and_forward_keep_their_place_and_their_filter(tab, page):
    filter_by(tab, "split")
    tab.evaluate("scrollTo(0, 900)")
    follow(tab, "feature-02-spinning")
    assert (is_in_view(tab, "feature-02-spinning"), state(tab)[0]) == (True, "")
    tab.evaluate("scrollBy(0, 2000)")
    tab.settle()
    later = state(tab)
    for move, hash, kept in (
        ("back", "", ["split", 900]),
        ("forward", "#feature-02-spinning", later),
    ):
        tab.evaluate(f"history.{move}()")
        tab.wait_for(f"location.hash === '{hash}'")
        tab.settle()
        assert state(tab) == kept


def test_back_keeps_a_filter_that_hides_the_target(tab, page):
    follow(tab, ROW)
    filter_by(tab, "corner")
    follow(tab, "feature-02-spinning")
    tab.evaluate("history.back()")
    tab.wait_for(f"location.hash === '#{ROW}'")
    tab.settle()
    assert (state(tab), is_in_view(tab, ROW)) == (["corner", 0], False)


@pytest.mark.parametrize("words", ["split", "corner"], ids=["target shown", "target hidden"])
def test_back_from_another_page_keeps_the_place_and_the_filter(tab, page, words):
    page.with_name("other.html").write_text("<p>Coverage")
    follow(tab, ROW)
    filter_by(tab, words)
    tab.evaluate("scrollTo(0, 900)")
    tab.wait_for(
        "history.state.place === 900"
    )  # a busy Firefox may leave before a scroll has ended
    tab.navigate("location.assign('other.html')")
    tab.evaluate("(setTimeout(() => history.back()), 0)")
    tab.wait_for("document.readyState === 'complete' && location.hash !== '' && scrollY > 0")
    tab.settle()
    assert state(tab) == [words, 900]
