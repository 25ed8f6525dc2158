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
  const parts = document.createDocumentFragment();
  for (const child of children.flat(Infinity)) if (child) parts.append(child);
  element.replaceChildren(parts);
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

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

function formatted(value, decimals, signDisplay = "negative") {
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  return value.toLocaleString("en", { ...digits, signDisplay, useGrouping: false });
}

const signed = (value, decimals) => formatted(value, decimals, "exceptZero");
