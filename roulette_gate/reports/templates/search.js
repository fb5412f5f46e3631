// An item is a requirement, a scenario, a row, a heading or a problem. It lies within groups.
// A row's words include those of its outline, which are marked data-context.
const WORD = /[\p{L}\p{M}\p{N}]+/gu;
const wordsIn = (text) => text.toLowerCase().match(WORD) ?? [];
const isNumber = (word) => /^\d+$/.test(word);
const asTag = (text) => text.toLowerCase().replace(/^(?!@)/, "@req:");

function textNodes(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) {
    if (!walker.currentNode.parentElement.closest(".functions, .margin")) nodes.push(walker.currentNode);
  }
  return nodes;
}

// A part's words, each between spaces. A bar keeps a phrase from running out of its cell.
const textsOfParts = new Map();
function textOf(part) {
  if (!textsOfParts.has(part)) {
    const pieces = textNodes(part).map((text) => ` ${wordsIn(text.data).join(" ")} `);
    textsOfParts.set(part, pieces.join("|"));
  }
  return textsOfParts.get(part);
}

// A word is found by its beginning, and a number only whole.
const sought = (word) => ` ${word}${isNumber(word) ? " " : ""}`;
const has = (parts, text) => parts.some((part) => textOf(part).includes(text));

const groups = [...document.querySelectorAll("[data-group]")];
const contexts = new Map(groups.map((group) => [group, [...group.querySelectorAll(":scope > [data-context]")]]));
const titlesOf = new Map(
  groups.map((group) => [group, [...group.querySelectorAll(":scope > [data-heading] [data-title]")]]),
);

function itemOf(node) {
  const within = [];
  for (let up = node.parentElement; up; up = up.parentElement) {
    if (contexts.has(up)) within.push(up);
  }
  const own = node.nextElementSibling?.matches(".detail") ? [node, node.nextElementSibling] : [node];
  const context = within.flatMap((group) => contexts.get(group));
  const parts = [...own, ...context];
  const titles = within.flatMap((group) => titlesOf.get(group));
  const tags = parts.flatMap((part) => [...part.querySelectorAll(".id")]).map((tag) => asTag(tag.textContent));
  const file = node.closest("[data-file]")?.dataset.file.toLowerCase() ?? "";
  return { node, within, own, context, parts, titles, tags, file };
}

const items = [...document.querySelectorAll("[data-item]")].map(itemOf);
const allTags = new Set(items.flatMap((item) => item.tags));

function parseQuery(typed) {
  const tags = [];
  const wanted = [];
  for (const term of typed.split(/\s+/)) {
    const isRequirement = allTags.has(asTag(term)) && term.includes("-");
    if (term.startsWith("@") || isRequirement) tags.push(asTag(term));
    else wanted.push(...wordsIn(term));
  }
  return { tags, wanted };
}

const hasTag = (item, tag) => item.tags.some((own) => (allTags.has(tag) ? own === tag : own.startsWith(tag)));

function holds(item, texts) {
  // In a row, a number must be the row's own: "split 17 20" is not each split that pays 17:1 on 20.
  if (texts.every((text) => has(/\d/.test(text) ? item.own : item.parts, text))) return true;
  return texts.every((text) => has(item.context, text));
}

// A whole title asks for all that lies under it. A single word finds only what holds that word.
function isUnder(item, wanted) {
  const isTitle = (title) => wordsIn(title.dataset.title).join(" ") === wanted.join(" ");
  return wanted.length > 1 && item.titles.some(isTitle);
}

// Returns the items that fit what was typed, by the strictest reading that finds any.
function search(typed) {
  const { tags, wanted } = parseQuery(typed);
  const tagged = items.filter((item) => tags.every((tag) => hasTag(item, tag)));
  const fileName = /\.feature|^\d+-\p{L}/u.test(typed) && typed.replace(/:\d+$/, "");
  const apart = wanted.map(sought);
  const asPhrase = ` ${wanted.slice(0, -1).join(" ")}`.trimEnd() + apart.at(-1);
  const halfTyped = [...apart.slice(0, -1), ` ${wanted.at(-1)}`];
  const readings = [
    (item) => fileName && item.file.includes(fileName),
    (item) => wanted.some(isNumber) && (isUnder(item, wanted) || holds(item, [asPhrase])),
    (item) => (wanted.length || tags.length) && (isUnder(item, wanted) || holds(item, apart)),
    (item) => wanted.length && holds(item, halfTyped),
  ];
  const found = readings.map((fits) => tagged.filter(fits)).find((fitting) => fitting.length);
  return { found: new Set(found), wanted };
}
