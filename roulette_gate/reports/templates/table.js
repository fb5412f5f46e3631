// Everything shown here is read from the list of bets, which also serves without a script.
if (document.getElementById("bets")) {
  const section = document.getElementById("table");
  const select = document.getElementById("bet");
  const panel = document.getElementById("chosen");
  const boxes = section.querySelectorAll(".cloth button");
  const texts = (row) => [...row.cells].map((cell) => cell.textContent);
  const [head, ...rows] = document.getElementById("bets").rows;
  const bets = new Map(rows.map((row) => [texts(row)[0], row]));
  const list = (numbers) => numbers?.split(" ") ?? [];
  const make = (tag, ...content) => {
    const node = document.createElement(tag);
    node.append(...content);
    return node;
  };

  function light(covers, wanted, chosen) {
    for (const box of boxes) {
      const name = box.dataset.number ?? box.dataset.bet;
      const [has, should] = [covers.includes(name), wanted.includes(name)];
      box.setAttribute("aria-pressed", has || name === chosen);
      box.classList.toggle("wrong", has !== should);
      box.lastChild.textContent = has === should ? "" : has ? "extra" : "missing";
    }
    section.classList.add("choosing");
  }

  function showBet(name) {
    const row = bets.get(name);
    const { covers, wanted = covers, fault } = row?.dataset ?? {};
    select.value = row ? name : "";
    light(list(covers), list(wanted), name);
    if (!row) return panel.replaceChildren(make("p", `This wheel has no bet named ${name}.`));
    const values = texts(row);
    const facts = texts(head).map((title, i) => make("div", make("dt", title), make("dd", values[i])));
    panel.replaceChildren(make("dl", ...facts), fault ? make("p", `✗ ${fault}.`) : "");
  }

  function showNumber(number) {
    const paid = rows.filter((row) => list(row.dataset.covers).includes(number)).map(texts);
    const lit = [number, ...paid.map(([name]) => name)];
    select.value = "";
    light(lit, lit);
    const chips = paid.map(([name, , odds]) => {
      const chip = make("button", `${name} (${odds})`);
      chip.className = "chip";
      chip.dataset.bet = name;
      return chip;
    });
    panel.replaceChildren(make("p", make("b", number), ` pays ${paid.length} bets:`), ...chips);
  }

  const kinds = new Map();
  for (const [name, { dataset }] of bets) {
    if (!kinds.has(dataset.kind)) kinds.set(dataset.kind, select.appendChild(make("optgroup")));
    kinds.get(dataset.kind).label = dataset.kind;
    kinds.get(dataset.kind).append(new Option(dataset.fault ? `${name} ✗` : name, name));
  }
  const start = [...boxes].map((box) => [box, box.className, box.lastChild.textContent]);
  select.addEventListener("change", () => {
    if (select.value) return showBet(select.value);
    for (const [box, className, mark] of start) {
      box.removeAttribute("aria-pressed");
      [box.className, box.lastChild.textContent] = [className, mark];
    }
    section.classList.remove("choosing");
    panel.replaceChildren();
  });
  section.addEventListener("click", ({ target }) => {
    const { number, bet } = target.closest("button")?.dataset ?? {};
    if (number) showNumber(number);
    if (bet) showBet(bet);
    if (bet && !target.closest(".cloth")) select.focus(); // the chip is gone, or far from the cloth
  });
  for (const box of boxes) box.disabled = false;
  for (const part of section.querySelectorAll(".scripted")) part.hidden = false;
}
