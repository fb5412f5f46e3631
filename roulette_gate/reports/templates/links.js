// Each entry in the browser's history keeps its filter. The browser itself restores the place.
const named = (hash) => byId(decodeURIComponent(hash.slice(1)));
// A link to a row that has gone leads to its scenario.
const targetOf = (hash) => named(hash) ?? named(hash.replace(/--row-.*$/, ""));

function keepFilter() {
  history.replaceState({ words: words.value, notPassing: notPassing.checked }, "");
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
  } else if (clearFilterFor(targetOf(location.hash)) || !named(location.hash)) {
    targetOf(location.hash)?.scrollIntoView();
  }
}

addEventListener("popstate", arrive);
addEventListener("hashchange", keepFilter);
form.addEventListener("input", keepFilter);
document.addEventListener("click", ({ target }) => {
  const link = target.closest("a[href^='#']");
  if (!link) return;
  keepFilter();
  clearFilterFor(targetOf(link.hash));
});
arrive();
