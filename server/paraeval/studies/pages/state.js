// What the reader has chosen. It is kept in the address, so Back, reloading and links all work.
// A control sets the entry that has its `name`, and the value it begins with is that entry's default.

const controls = all("select[name], input[name]");
const defaults = {
  ...Object.fromEntries(controls.map(({ name, value }) => [name, value])),
  // These two have no control.
  page: "1",
  wording: "",
};
const state = {};
let draw;

/** Call `drawPage` now, and whenever the state changes. */
function follow(drawPage) {
  draw = drawPage;
  addEventListener("popstate", readAddress);
  readAddress();
}

function readAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  for (const name in defaults) state[name] = given.get(name) ?? defaults[name];
  for (const control of controls) {
    const isOffered =
      !control.options || [...control.options].some(({ value }) => value === state[control.name]);
    if (!isOffered) state[control.name] = defaults[control.name];
    if (control.value !== state[control.name]) control.value = state[control.name];
  }
  pointAt(null);
  draw();
  fitTables();
}

/** Any change but one of `page` goes back to the first page. */
function choose(changes, isTyped = false) {
  const entries = Object.entries({ ...state, page: defaults.page, ...changes });
  const chosen = entries.filter(
    ([name, value]) => name in defaults && `${value}` !== defaults[name],
  );
  // The letters of one search make one step in the history.
  const step = isTyped && history.state?.isTyped ? "replaceState" : "pushState";
  history[step]({ isTyped }, "", `#${new URLSearchParams(chosen)}`);
  readAddress();
}

for (const control of controls) {
  control.oninput = () => choose({ [control.name]: control.value }, !control.options);
}

// A link to a section must not replace the state in the address.
for (const link of all("nav a")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    goTo(link.hash);
  });
}

/** The keyboard's place moves along with the view. */
function goTo(selector) {
  const target = Object.assign(one(selector), { tabIndex: -1 });
  target.focus({ preventScroll: true });
  target.scrollIntoView();
}
