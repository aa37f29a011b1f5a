// Sorts the table in a frame by the heading that is clicked. A column goes by its cells'
// `data-value` or number, highest first, unless its heading has `data-by-text` or `data-first`.
function connectTable(frame) {
  const table = frame.querySelector("table");
  const rows = [...table.tBodies[0].rows]; // equal rows always keep this order
  table.tHead.addEventListener("click", ({ target }) => {
    const heading = target.closest("th");
    if (!heading) return;
    const opposite = { ascending: "descending", descending: "ascending" }[heading.getAttribute("aria-sort")];
    const direction = opposite ?? heading.dataset.first ?? "descending";
    table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", direction);
    table.tBodies[0].replaceChildren(); // taking rows out one at a time is slow
    table.tBodies[0].append(...sortRows(rows, heading, direction === "ascending" ? 1 : -1));
  });
  // In a frame that scrolls, headings cannot stick to the window, so it scrolls only if it must.
  const fit = () => frame.classList.toggle("wide", table.offsetWidth > frame.offsetWidth);
  fit();
  addEventListener("resize", fit);
  table.tHead.addEventListener("click", fit);
}

// Rows with no value come last in either direction.
function sortRows(rows, heading, sign) {
  const isText = "byText" in heading.dataset;
  const compare = isText ? new Intl.Collator(undefined, { numeric: true }).compare : (a, b) => a - b;
  const keyed = rows.map((row) => {
    const cell = row.cells[heading.cellIndex];
    return { row, key: isText ? cell.textContent : parseFloat(cell.dataset.value ?? cell.textContent) };
  });
  const known = keyed.filter(({ key }) => !Number.isNaN(key));
  const unknown = keyed.filter(({ key }) => Number.isNaN(key));
  known.sort((a, b) => sign * compare(a.key, b.key));
  return [...known, ...unknown].map(({ row }) => row);
}
