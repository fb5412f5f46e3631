// An item is a requirement, a scenario, a row, a heading or a problem. It lies within groups.
// A row's words include those of its outline, which are marked data-context.
const WORD = /\d{1,3}(?:,\d{3})+(?!\d)|[\p{L}\p{M}\p{N}]+/gu;
const JOINED_NUMBERS = /\d+(?:[\p{Pd}/]\d+)+/gu;
const TERM = new RegExp(`${JOINED_NUMBERS.source}|${WORD.source}`, "gu");
const KIND_AND_NUMBERS = /\b(split|street|corner|line|dozen|column) +(\d+(?:[ \p{Pd}/]+\d+)*)(?![\w:])/u;
const plain = (word) => word.toLowerCase().replaceAll(",", ""); // 20,000 is 20000
const wordsIn = (text) => (text.match(WORD) ?? []).map(plain);
const termsIn = (text) => (text.match(TERM) ?? []).map((term) => wordsIn(term).join(" "));
const isNumber = (word) => /^\d[\d ]*$/.test(word);
const isLoneNumber = (word) => /^\d+$/.test(word);
const asTag = (text) => text.toLowerCase().replace(/^(?!@)/, "@req:");

function textNodes(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) {
    if (!walker.currentNode.parentElement.closest(".functions")) nodes.push(walker.currentNode);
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

// A word is found by its beginning, and a number only whole. So are joined numbers, such as 1-2.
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
    else wanted.push(...termsIn(term));
  }
  return { tags, wanted };
}

const hasTag = (item, tag) => item.tags.some((own) => (allTags.has(tag) ? own === tag : own.startsWith(tag)));

function holds(item, texts) {
  // In a row, a number must be the row's own: "split 17 20" is not each split that pays 17:1 on 20.
  if (texts.every((text) => has(/\d/.test(text) ? item.own : item.parts, text))) return true;
  return texts.every((text) => has(item.context, text));
}

// Any part of a Rule's title asks for all that lies under it. So does the whole of a Feature's.
function isUnder(title, texts, wanted) {
  if (title.closest(".rule")) return texts.every((text) => has([title], text));
  return wanted.length > 1 && wordsIn(title.dataset.title).join(" ") === wanted.join(" ");
}

// "20-17" finds 17-20, unless the page has it as it was typed.
function search(typed) {
  const bet = typed.match(KIND_AND_NUMBERS);
  if (bet) return namingABet(bet[1], wordsIn(bet[2]), typed.replace(bet[0], "").trim());
  const inOrder = (joined) => wordsIn(joined).sort((a, b) => a - b).join("-");
  const asTyped = strictestMatch(typed);
  return asTyped.found.size ? asTyped : strictestMatch(typed.replace(JOINED_NUMBERS, inOrder));
}

// "Split 5" finds each split that has 5 in its name, and "Dozen 4" finds nothing.
function namingABet(kind, numbers, otherWords) {
  const names = new RegExp(` ${kind}((?: \\d+)+) `, "g");
  const hasTheNumbers = ([, own]) => numbers.every((number) => wordsIn(own).includes(number));
  const namesIt = (part) => [...textOf(part).matchAll(names)].some(hasTheNumbers);
  const others = otherWords ? search(otherWords) : { found: items, wanted: [] };
  const found = [...others.found].filter((item) => item.parts.some(namesIt));
  return { found: new Set(found), wanted: [kind, ...numbers, ...others.wanted] };
}

// Returns the items that fit what was typed, by the strictest reading that finds any.
function strictestMatch(typed) {
  const { tags, wanted } = parseQuery(typed);
  const tagged = items.filter((item) => tags.every((tag) => hasTag(item, tag)));
  const fileName = /\.feature|^\d+-\p{L}/u.test(typed) && typed.replace(/:\d+$/, "");
  const apart = wanted.map(sought);
  const asPhrase = ` ${wanted.slice(0, -1).join(" ")}`.trimEnd() + apart.at(-1);
  const halfTyped = [...apart.slice(0, -1), ` ${wanted.at(-1)}`];
  const fits = (item, texts) => holds(item, texts) || item.titles.some((title) => isUnder(title, texts, wanted));
  const readings = [
    (item) => fileName && item.file.includes(fileName),
    (item) => wanted.some(isLoneNumber) && fits(item, [asPhrase]),
    (item) => (wanted.length || tags.length) && fits(item, apart),
    (item) => wanted.length && fits(item, halfTyped),
  ];
  const found = readings.map((reading) => tagged.filter(reading)).find((fitting) => fitting.length);
  return { found: new Set(found), wanted: wanted.flatMap(wordsIn) };
}
