// What sticks to the top must not cover a link's target, so the style sheet is given its height.
const stuck = [document.getElementById("bar"), ...document.querySelectorAll(".scenario[data-group] > .title")];
const tables = [...document.querySelectorAll(".examples > table")];

// All is measured before anything is set, or the browser would lay the page out again for each.
function measure() {
  const heights = stuck.map((node) => node.offsetHeight);
  const tooWide = tables.map((table) => table.offsetWidth > table.parentElement.clientWidth);
  stuck.forEach((node, n) => {
    if (heights[n]) node.parentElement.style.setProperty(node.id ? "--bar" : "--title", `${heights[n]}px`);
  });
  tables.forEach((table, n) => table.parentElement.classList.toggle("wide", tooWide[n])); // so it breaks no word
}

measure();
const observer = new ResizeObserver(measure);
stuck.forEach((node) => observer.observe(node));
