// Each entry in the browser's history keeps its filter, its place and its focus.
const tabStops = [...document.querySelectorAll("a, input")];
const named = (hash) => byId(decodeURIComponent(hash.slice(1)));
// A link to a row that has gone leads to its scenario.
const targetOf = (hash) => named(hash) ?? named(hash.replace(/--row-.*$/, ""));

function remember(focused = document.activeElement) {
  const state = { words: words.value, notPassing: notPassing.checked, y: scrollY, focus: tabStops.indexOf(focused) };
  history.replaceState(state, "");
}

function clearFilterFor(target) {
  if (!target?.closest("[hidden]")) return false;
  form.reset();
  applyFilter();
  return true;
}

function arrive() {
  const { state } = history;
  if (state) {
    words.value = state.words;
    notPassing.checked = state.notPassing;
    applyFilter();
    scrollTo(0, state.y);
    setTimeout(() => tabStops[state.focus]?.focus({ preventScroll: true })); // after the browser has moved it
  } else if (clearFilterFor(targetOf(location.hash)) || !named(location.hash)) {
    targetOf(location.hash)?.scrollIntoView();
  }
}

let scrollPause;
history.scrollRestoration = "manual";
addEventListener("popstate", arrive);
addEventListener("hashchange", () => remember());
addEventListener("scroll", () => {
  clearTimeout(scrollPause);
  scrollPause = setTimeout(remember, 100);
});
form.addEventListener("input", () => remember());
document.addEventListener("click", ({ target }) => {
  const link = target.closest("a[href]");
  if (link) remember(link);
  if (link?.getAttribute("href").startsWith("#")) clearFilterFor(targetOf(link.hash));
});
arrive();
