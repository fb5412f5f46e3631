// Everything shown here is read from the list of bets, which also serves without a script.
if (document.getElementById("bets")) {
  const LEAST_SHOWN = 120; // pixels of the panel
  const section = document.getElementById("table");
  const select = document.getElementById("bet");
  const panel = document.getElementById("chosen");
  const boxes = [...section.querySelectorAll(".layout button:not(.marker)")];
  const start = boxes.map((box) => [box, box.className, box.lastChild.textContent]);
  const nameOf = (box) => box.dataset.number ?? box.dataset.bet;
  const texts = (row) => [...row.cells].map((cell) => cell.textContent);
  const [head, ...rows] = document.getElementById("bets").rows;
  const bets = new Map(rows.map((row) => [texts(row)[0], row]));
  const list = (numbers) => numbers.split(" ").filter(Boolean);
  const isWrong = (row) => Boolean(row.dataset.fault);
  const make = (tag, properties, ...content) => {
    const node = Object.assign(document.createElement(tag), properties);
    node.append(...content);
    return node;
  };
  const faultOf = (row) => make("p", { className: "why failed" }, `✗ ${row.dataset.fault}.`);

  function clear() {
    for (const [box, className, mark] of start) {
      box.removeAttribute("aria-pressed");
      box.className = className;
      box.lastChild.textContent = mark;
    }
    select.value = "";
    section.classList.remove("choosing", "one-bet");
    panel.replaceChildren();
  }

  function choose(lit, ...content) {
    clear();
    for (const box of boxes) box.setAttribute("aria-pressed", lit.includes(nameOf(box)));
    section.classList.add("choosing");
    panel.replaceChildren(make("button", { className: "close", ariaLabel: "Clear the choice" }, "×"), ...content);
    showPanel();
  }

  // On a phone the panel lies below a tall layout. Show both if they fit, and the panel in any case.
  function showPanel() {
    const hiddenPart = () => {
      const { top, height } = panel.getBoundingClientRect();
      return top + Math.min(height, LEAST_SHOWN) - innerHeight;
    };
    if (hiddenPart() > 0) section.querySelector(".layout").scrollIntoView();
    if (hiddenPart() > 0) scrollBy(0, hiddenPart());
  }

  function showBet(name) {
    const row = bets.get(name);
    if (!row) return choose([name], make("p", {}, `This wheel has no bet named ${name}.`));
    const { fault, covers, wanted = covers } = row.dataset;
    const facts = texts(head).map((title, i) => make("div", {}, make("dt", {}, title), make("dd", {}, texts(row)[i])));
    choose([name, ...list(covers)], fault ? faultOf(row) : "", make("dl", {}, ...facts));
    select.value = name;
    section.classList.add("one-bet");
    for (const box of boxes) {
      const isCovered = list(covers).includes(box.dataset.number);
      const isWanted = list(wanted).includes(box.dataset.number);
      let mark = fault && nameOf(box) === name ? "✗" : "";
      if (isCovered !== isWanted) mark = isCovered ? "extra" : "missing";
      box.classList.toggle("wrong", Boolean(mark));
      box.lastChild.textContent = mark;
    }
  }

  function showNumber(number) {
    const paid = rows.filter((row) => list(row.dataset.covers).includes(number));
    const due = rows.filter((row) => list(row.dataset.wanted ?? "").includes(number));
    const chips = paid.map((row) => {
      const [name, , odds] = texts(row);
      const chip = make("button", { className: "chip" }, `${name} (${odds})${isWrong(row) ? " ✗" : ""}`);
      chip.dataset.bet = name;
      return chip;
    });
    const faults = [...new Set([...paid, ...due])].filter((row) => row.dataset.fault).map(faultOf);
    const lit = [number, ...paid.map((row) => texts(row)[0])];
    const pays = ` pays ${paid.length} ${paid.length === 1 ? "bet" : "bets"}${paid.length ? ":" : "."}`;
    choose(lit, ...faults, make("p", {}, make("b", {}, number), pays), ...chips);
  }

  const kinds = new Map();
  for (const [name, row] of bets) {
    const { kind } = row.dataset;
    if (!kinds.has(kind)) kinds.set(kind, select.appendChild(make("optgroup", { label: kind })));
    kinds.get(kind).append(new Option(isWrong(row) ? `${name} ✗` : name, name));
  }
  select.addEventListener("change", () => (select.value ? showBet(select.value) : clear()));
  document.addEventListener("keydown", ({ key }) => key === "Escape" && clear());
  section.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    const { number, bet } = button?.dataset ?? {};
    const isOffLayout = !target.closest(".layout");
    if (button?.matches(".close")) clear();
    if (number) showNumber(number);
    if (bet) showBet(bet);
    if (bet && (isOffLayout || button.matches(".marker"))) {
      // The button is gone, or far from the layout: go to what it shows.
      const kinds = [".wrong[data-number]", ".wrong", "[aria-pressed=true]"];
      const box = kinds.map((kind) => section.querySelector(`.layout ${kind}`)).find(Boolean);
      box?.focus({ preventScroll: true });
      if (isOffLayout) section.querySelector(".layout").scrollIntoView();
      showPanel();
    }
  });
  for (const box of section.querySelectorAll(".layout button")) box.disabled = false;
  for (const part of section.querySelectorAll(".scripted")) part.hidden = false;
}
