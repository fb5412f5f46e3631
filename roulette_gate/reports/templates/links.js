// Whenever the page loads with a link, or a link is followed, its target is shown and scrolled into view.
// Back and Forward are no such thing: each entry in the history keeps its filter and its place.
function named(hash) {
  try {
    return byId(decodeURIComponent(hash.slice(1)));
  } catch {
    return null; // no anchor is written like #100%
  }
}

// A link to a row that has gone leads to its scenario.
const targetOf = (hash) => named(hash) ?? named(hash.replace(/--(row|was)-.*$/, ""));

let isKeepingView = false; // to the browser, that too is a navigation
function keepView() {
  isKeepingView = true;
  history.replaceState({ words: words.value, notPassing: notPassing.checked, place: scrollY }, "");
  isKeepingView = false;
}

function restoreFilter() {
  words.value = history.state.words;
  notPassing.checked = history.state.notPassing;
  applyFilter();
}

// Firefox restores the place before the filter, and so on a page of another length.
function restoreView() {
  restoreFilter();
  scrollTo(0, history.state.place);
  reportIfGone();
}

function reportIfGone() {
  byId("gone").hidden = !location.hash || Boolean(targetOf(location.hash));
}

function showTarget() {
  const target = targetOf(location.hash);
  if (target?.closest("[hidden]")) {
    form.reset();
    applyFilter();
  }
  target?.scrollIntoView();
  reportIfGone();
  if (!byId("gone").hidden) scrollTo(0, 0);
  keepView();
}

form.addEventListener("input", keepView);
addEventListener("scrollend", keepView);
// Only a new entry has no state yet. A link to where the page is already makes none.
addEventListener("popstate", () => (history.state ? restoreView() : showTarget()));
document.addEventListener("click", ({ target }) => {
  const link = target.closest("a[href^='#']");
  if (link?.hash === location.hash) showTarget();
  else if (link) keepView();
});

// If such a link comes from outside the page, Firefox sends no event but this one.
window.navigation?.addEventListener("navigate", ({ navigationType, destination }) => {
  const isSameLink = navigationType !== "traverse" && destination.url === location.href;
  if (isSameLink && !isKeepingView) requestAnimationFrame(showTarget);
});

if (history.state) restoreFilter();
if (performance.getEntriesByType("navigation")[0]?.type !== "back_forward") {
  showTarget();
  // After a reload, the browser goes back to its old place as late as the load event.
  addEventListener("load", () => requestAnimationFrame(showTarget));
}
