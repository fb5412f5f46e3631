// An item is a requirement, a scenario, a row, a heading or a problem. A group shows if any of its
// items does. A row's words include those of its outline, which are marked data-context.
{
  const byId = (id) => document.getElementById(id);
  const [form, words, notPassing, main] = [byId("filter"), byId("words"), byId("not-passing"), document.querySelector("main")];
  const WORD = /[\p{L}\p{M}\p{N}]+/gu;
  const wordsIn = (text) => text.toLowerCase().match(WORD) ?? [];
  const isNumber = (word) => /^\d+$/.test(word);

  function textNodes(root) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const nodes = [];
    while (walker.nextNode()) if (!walker.currentNode.parentElement.closest(".functions")) nodes.push(walker.currentNode);
    return nodes;
  }
  // A part's words, each between spaces. A bar keeps a phrase from running out of its cell.
  const texts = new Map();
  function textOf(part) {
    if (!texts.has(part)) texts.set(part, textNodes(part).map((text) => ` ${wordsIn(text.data).join(" ")} `).join("|"));
    return texts.get(part);
  }
  // A word is found by its beginning, and a number only whole.
  const sought = (word) => ` ${word}${isNumber(word) ? " " : ""}`;
  const has = (parts, text) => parts.some((part) => textOf(part).includes(text));

  const groups = [...document.querySelectorAll("[data-group]")];
  const contexts = new Map(groups.map((group) => [group, [...group.children].filter((child) => "context" in child.dataset)]));
  const items = [...document.querySelectorAll("[data-item]")].map((node) => {
    const within = [];
    for (let up = node.parentElement; up; up = up.parentElement) if (contexts.has(up)) within.push(up);
    const detail = node.nextElementSibling?.matches(".detail") ? [node.nextElementSibling] : [];
    const [own, context] = [[node, ...detail], within.flatMap((group) => contexts.get(group))];
    const parts = [...own, ...context];
    const titles = within.flatMap((group) => [...group.querySelectorAll(":scope > [data-heading] :is(h3, h4)")]);
    const tags = parts.flatMap((part) => [...part.querySelectorAll(".id")]).map((tag) => tag.textContent.toLowerCase().replace(/^(?!@)/, "@req:"));
    return { node, within, own, context, parts, titles, tags, file: node.closest("[data-file]")?.dataset.file.toLowerCase() ?? "" };
  });
  const allTags = new Set(items.flatMap((item) => item.tags));

  // Returns the items that fit what was typed, by the strictest reading that finds any.
  function search(typed) {
    const [tags, wanted] = [[], []];
    for (const term of typed.split(/\s+/)) {
      if (term.startsWith("@") || allTags.has(`@req:${term}`) && term.includes("-")) tags.push(term.replace(/^(?!@)/, "@req:"));
      else wanted.push(...wordsIn(term));
    }
    const tagged = items.filter((item) => tags.every((tag) => item.tags.some((own) => (allTags.has(tag) ? own === tag : own.startsWith(tag)))));
    const inPlace = (item, texts) =>
      // In a row, a number must be the row's own: "split 17 20" is not each split that pays 17:1 on 20.
      texts.every((text) => has(/\d/.test(text) ? item.own : item.parts, text)) ||
      [item.context, ...item.titles.map((title) => [title])].some((parts) => texts.every((text) => has(parts, text)));
    const fileName = /\.feature|^\d+-\p{L}/u.test(typed) && typed.replace(/:\d+$/, "");
    const apart = wanted.map(sought);
    const readings = [
      (item) => fileName && item.file.includes(fileName),
      (item) => wanted.some(isNumber) && inPlace(item, [` ${wanted.slice(0, -1).join(" ")}`.trimEnd() + apart.at(-1)]),
      (item) => (wanted.length || tags.length) && inPlace(item, apart),
      (item) => wanted.length && inPlace(item, [...apart.slice(0, -1), ` ${wanted.at(-1)}`]),
    ];
    return [new Set(readings.map((fits) => tagged.filter(fits)).find((found) => found.length)), wanted];
  }

  function mark(part, wanted) {
    for (const node of textNodes(part)) {
      for (const found of [...node.data.matchAll(WORD)].reverse()) {
        if (node.parentElement.matches("mark") || !wanted.some((word) => ` ${found[0].toLowerCase()} `.startsWith(sought(word)))) continue;
        const word = node.splitText(found.index);
        word.splitText(found[0].length);
        const highlight = document.createElement("mark");
        word.replaceWith(highlight);
        highlight.append(word);
      }
    }
  }

  function apply() {
    for (const old of main.querySelectorAll("mark")) old.replaceWith(...old.childNodes);
    main.normalize();
    const typed = words.value.trim().toLowerCase();
    const [found, wanted] = typed ? search(typed) : [null, []];
    const isActive = Boolean(typed) || notPassing.checked;
    const [filled, marked] = [new Set(), new Set()];
    const shown = items.filter((item) => {
      const { node, within, parts, titles } = item;
      const isShown = (!typed || found.has(item)) && (!notPassing.checked || ["failed", "open"].includes(node.dataset.item));
      node.hidden = !isShown && !("heading" in node.dataset);
      if (isShown) within.forEach((group) => filled.add(group));
      if (isShown && wanted.length) [...parts, ...titles].forEach((part) => marked.add(part));
      return isShown;
    });
    for (const part of marked) mark(part, wanted);
    for (const group of groups) group.hidden = isActive && !filled.has(group);
    for (const part of main.querySelectorAll(".unfiltered")) part.hidden = isActive && (Boolean(typed) || !part.matches(".faulty"));
    for (const part of document.querySelectorAll(".fine")) part.hidden = notPassing.checked;
    document.body.classList.toggle("filtered", isActive);
    const nothing = typed ? "Nothing matches." : "Nothing is failing.";
    byId("shown").value = !isActive ? "" : shown.length ? `${shown.length} of ${items.length} entries` : nothing;
  }

  // Each entry in the history keeps its filter, its place and its focus.
  const stops = [...document.querySelectorAll("a, input")];
  const remember = (focused = document.activeElement) =>
    history.replaceState({ words: words.value, notPassing: notPassing.checked, y: scrollY, focus: stops.indexOf(focused) }, "");
  // A link to a row that has gone leads to its scenario.
  const targetOf = (hash) => [hash, hash.replace(/--(row-.*|\d+)$/, "")].map((id) => byId(decodeURIComponent(id.slice(1)))).find(Boolean);
  function clearFor(target) {
    if (!target?.closest("[hidden]")) return false;
    form.reset();
    apply();
    return true;
  }
  function arrive() {
    const { state } = history;
    if (state) {
      [words.value, notPassing.checked] = [state.words, state.notPassing];
      apply();
      scrollTo(0, state.y);
      setTimeout(() => stops[state.focus]?.focus({ preventScroll: true })); // after the browser has moved it
    } else if (clearFor(targetOf(location.hash)) || !byId(decodeURIComponent(location.hash.slice(1)))) {
      targetOf(location.hash)?.scrollIntoView();
    }
  }
  let pause;
  history.scrollRestoration = "manual";
  addEventListener("popstate", arrive);
  addEventListener("hashchange", () => remember());
  addEventListener("scroll", () => {
    clearTimeout(pause);
    pause = setTimeout(remember, 100);
  });
  document.addEventListener("click", ({ target }) => {
    const link = target.closest("a[href]");
    if (link) remember(link);
    if (link?.getAttribute("href").startsWith("#")) clearFor(targetOf(link.hash));
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => {
    apply();
    scrollTo(0, 0);
    remember();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === words || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    words.focus({ preventScroll: true });
  });
  form.hidden = false;

  // What sticks to the top must not cover a link's target, so the style sheet is told its height.
  const stuck = [byId("bar"), ...document.querySelectorAll(".scenario[data-group] > .title")];
  const tell = (node, height) => height && node.parentElement.style.setProperty(node.id ? "--bar" : "--title", `${height}px`);
  const tables = [...document.querySelectorAll(".examples > table")];
  function tellAll() {
    const tooWide = tables.map((table) => table.offsetWidth > table.parentElement.clientWidth);
    stuck.map((node) => [node, node.offsetHeight]).forEach((pair) => tell(...pair));
    tables.forEach((table, n) => table.parentElement.classList.toggle("wide", tooWide[n])); // it scrolls, and breaks no word
  }
  tellAll();
  const observer = new ResizeObserver(tellAll);
  stuck.forEach((node) => observer.observe(node));
  arrive();
}
