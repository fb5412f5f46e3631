// Whenever the page loads with a link, or a link is followed, its target is shown and scrolled into view.
// Back and Forward are no such thing: each entry in the history keeps its filter and its place.
const named = (hash) => byId(decodeURIComponent(hash.slice(1)));
// A link to a row that has gone leads to its scenario.
const targetOf = (hash) => named(hash) ?? named(hash.replace(/--(row|was)-.*$/, ""));

function keepView() {
  history.replaceState({ words: words.value, notPassing: notPassing.checked, place: scrollY }, "");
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
}

function showTarget() {
  const target = targetOf(location.hash);
  if (target?.closest("[hidden]")) {
    form.reset();
    applyFilter();
  }
  target?.scrollIntoView();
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

if (history.state) restoreFilter();
if (performance.getEntriesByType("navigation")[0]?.type !== "back_forward") {
  showTarget();
  // After a reload, the browser goes back to its old place as late as the load event.
  addEventListener("load", () => requestAnimationFrame(showTarget));
}
