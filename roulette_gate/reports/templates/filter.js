// An item is a requirement, a scenario, a row, a heading or a problem. A group shows if any of its
// items does. A row's words include those of its outline, which are marked data-context.
{
  const byId = (id) => document.getElementById(id);
  const [form, words, notPassing, main] = [byId("filter"), byId("words"), byId("not-passing"), document.querySelector("main")];
  const WORD = /[\p{L}\p{M}\p{N}]+/gu;
  const wordsIn = (text) => text.toLowerCase().match(WORD) ?? [];

  function textNodes(root) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const nodes = [];
    while (walker.nextNode()) if (!walker.currentNode.parentElement.closest(".functions")) nodes.push(walker.currentNode);
    return nodes;
  }
  const vocabularies = new Map();
  function vocabulary(node) {
    if (!vocabularies.has(node)) vocabularies.set(node, new Set(textNodes(node).flatMap((text) => wordsIn(text.data))));
    return vocabularies.get(node);
  }
  const has = (parts, word) => parts.some((part) => vocabulary(part).has(word));

  const groups = [...document.querySelectorAll("[data-group]")];
  const contexts = new Map(groups.map((group) => [group, [...group.children].filter((child) => "context" in child.dataset)]));
  const items = [...document.querySelectorAll("[data-item]")].map((node) => {
    const within = [];
    for (let up = node.parentElement; up; up = up.parentElement) if (contexts.has(up)) within.push(up);
    const detail = node.nextElementSibling?.matches(".detail") ? [node.nextElementSibling] : [];
    const [own, context] = [[node, ...detail], within.flatMap((group) => contexts.get(group))];
    return { node, within, own, context, parts: [...own, ...context], file: node.closest("[data-file]")?.dataset.file.toLowerCase() ?? "" };
  });

  function mark(part, wanted) {
    for (const node of textNodes(part)) {
      for (const found of [...node.data.matchAll(WORD)].reverse()) {
        if (!wanted.includes(found[0].toLowerCase())) continue;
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
    const wanted = wordsIn(typed);
    const fileName = /\.feature|^\d+-\p{L}/u.test(typed) && typed.replace(/:\d+$/, "");
    const isActive = Boolean(typed) || notPassing.checked;
    const [filled, marked] = [new Set(), new Set()];
    const shown = items.filter(({ node, within, own, context, parts, file }) => {
      // In a row, a number must be the row's own: "split 17 20" is not each split that pays 17:1 on 20.
      const hasWords = wanted.every((word) => has(/\d/.test(word) ? own : parts, word)) || wanted.every((word) => has(context, word));
      const isFound = !typed || (wanted.length > 0 && hasWords) || (fileName && file.includes(fileName));
      const isShown = isFound && (!notPassing.checked || ["failed", "open"].includes(node.dataset.item));
      node.hidden = !isShown && !("heading" in node.dataset);
      if (isShown) within.forEach((group) => filled.add(group));
      if (isShown && typed && hasWords) parts.forEach((part) => marked.add(part));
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

  // Each entry in the history keeps its filter and its place.
  const remember = () => history.replaceState({ words: words.value, notPassing: notPassing.checked, y: scrollY }, "");
  const targetOf = (hash) => byId(decodeURIComponent(hash.slice(1)));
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
    } else if (clearFor(targetOf(location.hash))) {
      targetOf(location.hash).scrollIntoView();
    }
  }
  let pause;
  history.scrollRestoration = "manual";
  addEventListener("popstate", arrive);
  addEventListener("hashchange", remember);
  addEventListener("scroll", () => {
    clearTimeout(pause);
    pause = setTimeout(remember, 100);
  });
  document.addEventListener("click", ({ target }) => {
    const link = target.closest("a[href]");
    if (link) remember();
    if (link?.getAttribute("href").startsWith("#")) clearFor(targetOf(link.hash));
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => {
    apply();
    scrollTo(0, 0);
    remember();
  });
  form.hidden = false;

  // What sticks to the top must not cover a link's target, so the style sheet is told its height.
  const stuck = [byId("bar"), ...document.querySelectorAll(".scenario[data-group] > .title")];
  const tell = (node, height) => height && node.parentElement.style.setProperty(node.id ? "--bar" : "--title", `${height}px`);
  const tellAll = () => stuck.map((node) => [node, node.offsetHeight]).forEach((pair) => tell(...pair));
  tellAll();
  const observer = new ResizeObserver(tellAll);
  stuck.forEach((node) => observer.observe(node));
  if (history.state) arrive();
}
