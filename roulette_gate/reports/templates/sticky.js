// What sticks to the top must not cover a link's target, so the style sheet is given its height.
const stuck = [document.getElementById("bar"), ...document.querySelectorAll(".scenario[data-group] > .title")];

// All is measured before anything is set, or the browser would lay the page out again for each.
function measure() {
  const heights = stuck.map((node) => node.offsetHeight);
  stuck.forEach((node, n) => {
    if (heights[n]) node.parentElement.style.setProperty(node.id ? "--bar" : "--title", `${heights[n]}px`);
  });
}

measure();
const observer = new ResizeObserver(measure);
stuck.forEach((node) => observer.observe(node));
