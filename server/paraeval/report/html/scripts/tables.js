// Sorting tables, and keeping their headings in view.

function sortBy(heading) {
  const body = heading.closest("table").tBodies[0];
  const numeric = heading.classList.contains("number");
  const current = heading.getAttribute("aria-sort");
  const descending = current ? current === "ascending" : numeric;
  const text = (row) => row.cells[heading.cellIndex].textContent;
  const order = numeric
    ? (a, b) => text(a) - text(b)
    : (a, b) => text(a).localeCompare(text(b), undefined, { numeric: true });
  for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
  fill(body, [...body.rows].sort(descending ? (a, b) => order(b, a) : order));
}

document.addEventListener("click", (event) => {
  if (event.target.matches(".sortable th button")) sortBy(event.target.parentNode);
});

// Inside a box that can scroll, a heading sticks to the box. So a table that fits does without one,
// and its heading sticks to the window.
const fitting = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    const box = target.closest(".scrolls");
    box.classList.toggle("fits", one("table", box).offsetWidth <= box.offsetWidth);
  }
});

function fitTables() {
  fitting.disconnect();
  for (const each of all(".scrolls, .scrolls table")) fitting.observe(each);
}

fitTables();
