// Finding and making elements. A string only ever becomes text, so users' markup is never run.

const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

/** `make("td.number", "1")` is `<td class="number">1</td>`. Children that are empty are skipped. */
function make(tagAndClasses, ...children) {
  const [tag, ...classes] = tagAndClasses.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  return fill(element, children);
}

function fill(element, ...children) {
  element.textContent = "";
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

function button(classes, onclick, ...children) {
  return Object.assign(make(`button.${classes}`, children), { type: "button", onclick });
}

/** The first cell of each row names it. `header` and `rows` hold cells that are already made. */
function table(header, rows) {
  const body = make(
    "tbody",
    rows.map((cells) => make("tr", cells)),
  );
  return make("div.scrolls", make("table", make("thead", make("tr", header)), body));
}

/** For a template whose values are elements, as in sentence`${make("b", "A")} leads.` */
const sentence = (words, ...parts) => words.map((text, at) => [text, parts[at]]);

const grouped = new Intl.NumberFormat("en").format;
const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

/** What rounds to zero has no sign. */
const formatted = (value, decimals) => Number(value.toFixed(decimals)).toFixed(decimals);
const signed = (value, decimals) =>
  (value.toFixed(decimals) > 0 ? "+" : "") + formatted(value, decimals);
