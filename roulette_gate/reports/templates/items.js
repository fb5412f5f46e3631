// An item is a requirement, a scenario, a row, a heading or a problem. It lies within groups.
// Its parts are its own nodes, those of its outline, which are marked data-context, its Rule's title,
// and the steps of its Backgrounds.
const WORD = /\d{1,3}(?:,\d{3})+(?!\d)|[\p{L}\p{M}\p{N}]+/gu;
const plain = (word) => word.toLowerCase().replaceAll(",", ""); // 20,000 is 20000

// Only letters and figures count, in the page and in a query. "11 to 1" is "11:1", and both are "11 1".
function wordsOf(text) {
  const words = (text.match(WORD) ?? []).map(plain).join(" ");
  return words.replace(/(?<=\d) to (?=\d)/g, " ");
}

function textNodes(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) {
    if (!walker.currentNode.parentElement.closest(".functions")) nodes.push(walker.currentNode);
  }
  return nodes;
}

// A part's words, each between spaces: as a whole, and piece by piece, where a cell is one piece.
const textsOfParts = new Map();
function textOf(part) {
  if (!textsOfParts.has(part)) {
    const pieces = textNodes(part).map((text) => text.data);
    const spaced = (text) => ` ${wordsOf(text)} `;
    textsOfParts.set(part, { whole: spaced(pieces.join(" ")), pieces: pieces.map(spaced) });
  }
  return textsOfParts.get(part);
}

const groups = [...document.querySelectorAll("[data-group]")];
const inEachGroup = (selector) => new Map(groups.map((group) => [group, [...group.querySelectorAll(selector)]]));
const contexts = inEachGroup(
  ":scope > [data-context], :scope.rule > [data-heading] [data-title], :scope > .background > .steps",
);
const featureTitles = inEachGroup(":scope.feature > [data-heading] [data-title]");

function itemOf(node) {
  const within = [];
  for (let up = node.parentElement; up; up = up.parentElement) {
    if (contexts.has(up)) within.push(up);
  }
  const own = node.nextElementSibling?.matches(".detail") ? [node, node.nextElementSibling] : [node];
  const parts = [...own, ...within.flatMap((group) => contexts.get(group))];
  const [title] = within.flatMap((group) => featureTitles.get(group));
  const ids = parts.flatMap((part) => [...part.querySelectorAll(".id")]);
  const tags = ids.map((id) => wordsOf(id.textContent.replace(/^(?!@)/, "@req:")));
  const file = wordsOf(node.closest("[data-file]")?.dataset.file ?? "");
  return { node, within, parts, tags, file, title: wordsOf(title?.dataset.title ?? "") };
}

const items = [...document.querySelectorAll("[data-item]")].map(itemOf);
