// An item is a requirement, a scenario, a row or a problem. A group shows if any of its items does.
{
  const form = document.getElementById("filter");
  const words = document.getElementById("words");
  const notPassing = document.getElementById("not-passing");
  const plain = (text) => text.toLowerCase().replace(/[\u2010-\u2015]/g, "-").replace(/\s+/g, " ");
  const textOf = (node) => plain([...node.children].map((part) => part.textContent).join(" ") + " " + node.textContent);

  const groups = new Map();
  for (const node of document.querySelectorAll("[data-group]")) {
    const heading = node.firstElementChild;
    groups.set(node, heading.matches("[data-heading]") ? plain(heading.textContent) : "");
  }
  const items = [...document.querySelectorAll("[data-item]")].map((node) => {
    const within = [];
    for (let up = node.parentElement; up; up = up.parentElement) if (groups.has(up)) within.push(up);
    return { node, within, text: textOf(node) };
  });

  function apply() {
    const wanted = plain(words.value).trim();
    const active = Boolean(wanted) || notPassing.checked;
    const filled = new Set();
    let shown = 0;
    for (const { node, within, text } of items) {
      const found = text.includes(wanted) || within.some((group) => groups.get(group).includes(wanted));
      node.hidden = !found || (notPassing.checked && node.dataset.item === "passed");
      if (!node.hidden) {
        shown += 1;
        within.forEach((group) => filled.add(group));
      }
    }
    for (const group of groups.keys()) group.hidden = active && !filled.has(group);
    for (const section of document.querySelectorAll(".unfiltered")) section.hidden = active;
    const summary = shown ? `Showing ${shown} of ${items.length} entries.` : "Nothing matches.";
    document.getElementById("matches").value = active ? summary : "";
  }

  form.hidden = false;
  form.addEventListener("input", apply);
  form.addEventListener("submit", (event) => event.preventDefault());
  // A link to something that is filtered out clears the filter.
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='#']");
    if (link && document.getElementById(link.getAttribute("href").slice(1)).closest("[hidden]")) {
      form.reset();
      apply();
    }
  });
}
