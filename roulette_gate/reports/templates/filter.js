// Shows the items that the filter asks for. A group shows if any of its items does.
const byId = (id) => document.getElementById(id);
const form = byId("filter");
const words = byId("words");
const notPassing = byId("not-passing");
const main = document.querySelector("main");

function highlight(part, wanted) {
  const isWanted = (word) => wanted.some((each) => ` ${plain(word)} `.startsWith(sought(each)));
  for (const node of textNodes(part)) {
    for (const found of [...node.data.matchAll(WORD)].reverse()) {
      if (node.parentElement.matches("mark") || !isWanted(found[0])) continue;
      const word = node.splitText(found.index);
      word.splitText(found[0].length);
      const mark = document.createElement("mark");
      word.replaceWith(mark);
      mark.append(word);
    }
  }
}

function clearHighlights() {
  for (const old of main.querySelectorAll("mark")) old.replaceWith(...old.childNodes);
  main.normalize();
}

function highlightAll(shown, wanted) {
  for (const part of new Set(shown.flatMap((item) => item.parts))) highlight(part, wanted);
}

function showOnly(shown, isActive) {
  const kept = new Set(shown);
  const filled = new Set(shown.flatMap((item) => item.within));
  for (const item of items) item.node.hidden = !kept.has(item) && !("heading" in item.node.dataset);
  for (const group of groups) group.hidden = isActive && !filled.has(group);
}

function answer(shown, typed, isActive) {
  if (!typed && words.value.trim()) return "Type a word or a number: punctuation is ignored.";
  if (!isActive) return "";
  if (shown.length) return `${shown.length} of ${items.length} entries`;
  return typed ? "Nothing matches." : "Nothing is failing.";
}

function applyFilter() {
  clearHighlights();
  const typed = wordsOf(words.value);
  const isActive = Boolean(typed) || notPassing.checked;
  const found = typed ? search(typed) : items;
  const isNotPassing = (item) => ["failed", "open"].includes(item.node.dataset.item);
  const shown = notPassing.checked ? found.filter(isNotPassing) : found;
  showOnly(shown, isActive);
  if (typed) highlightAll(shown, typed.split(" "));
  for (const part of main.querySelectorAll(".unfiltered")) {
    part.hidden = Boolean(typed) || (notPassing.checked && !part.matches(".faulty"));
  }
  for (const part of document.querySelectorAll(".fine")) part.hidden = notPassing.checked;
  document.body.classList.toggle("filtered", isActive);
  byId("shown").value = answer(shown, typed, isActive);
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", () => {
  applyFilter();
  scrollTo(0, 0);
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === words || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  words.focus({ preventScroll: true });
});
form.hidden = false;
