// A query is its words alone. It is read in three ways, and the first that finds anything counts:
//   1. as a requirement's tag or a file's name   @req:house-edge, 04-splits.feature
//   2. as words in any order, where numbers that were typed together stay together   red 1-3
//   3. as words and numbers in any order         17 360, for the row | 17 | 10 | 360 |
// Numbers beside a kind of bet must name such a bet, or stand as typed. So "Dozen 4" finds nothing.
const KIND = "split|street|corner|line|dozen|column";
const BET_NUMBER = "(?:3[0-6]|[12]?\\d)\\b";
const BET_NUMBERS = `${BET_NUMBER}(?: ${BET_NUMBER})*`;
const KIND_FIRST = new RegExp(`\\b(?<kind>${KIND}) (?<numbers>${BET_NUMBERS})`);
const KIND_LAST = new RegExp(`\\b(?<numbers>${BET_NUMBERS}) (?<kind>${KIND})\\b`);
const WORD_OR_NUMBERS = /\d+\b(?: \d+\b)*|\S+/g;

// A word is found by its beginning, and a number only whole.
const sought = (words) => ` ${words}${/\d$/.test(words) ? " " : ""}`;
const has = (item, words) => item.parts.some((part) => textOf(part).whole.includes(sought(words)));

function isNamed(item, query) {
  const file = query.replace(/(?<= feature) \d+$/, ""); // as a message gives it, with its line
  const isItsFile = file.endsWith(" feature") && ` ${item.file}`.endsWith(` ${file}`);
  return isItsFile || (query.startsWith("req ") && item.tags.includes(query));
}

// "Split 5" is each split that has 5 in its name. In "Split 1-2 10", the 10 may stand anywhere.
function hasBet(item, { kind, numbers }) {
  const typed = numbers.split(" ");
  const pieces = item.parts.flatMap((part) => textOf(part).pieces);
  const names = pieces.join("|").matchAll(new RegExp(` ${kind} ((?:\\d+ )+)`, "g"));
  const fits = ([, name]) => {
    const own = name.trim().split(" ");
    return typed.every((number, place) => (place < own.length ? own.includes(number) : has(item, number)));
  };
  const hasAsTyped = typed.length > 1 && has(item, kind) && has(item, numbers); // as in "street 11 to 1"
  return hasAsTyped || [...names].some(fits);
}

function search(query) {
  const bet = query.match(KIND_FIRST) ?? query.match(KIND_LAST);
  const rest = bet ? query.replace(bet[0], ",") : query;
  const isWhole = (item) => has(item, query) || (query.includes(" ") && item.title === query);
  const hasAll = (pattern) => {
    const terms = (rest.match(pattern) ?? []).filter((term) => term !== ",");
    return (item) => isWhole(item) || (terms.every((term) => has(item, term)) && (!bet || hasBet(item, bet.groups)));
  };
  for (const reading of [(item) => isNamed(item, query), hasAll(WORD_OR_NUMBERS), hasAll(/\S+/g)]) {
    const found = items.filter(reading);
    if (found.length) return found;
  }
  return [];
}
