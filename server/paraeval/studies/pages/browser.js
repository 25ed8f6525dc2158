// A list that is filtered, ordered and drawn a page at a time, so its length costs next to nothing.

const PAGE_LENGTH = 25;
const MOST_BARS = 160;
const ORDERS = {
  highest: (a, b) => b.value - a.value,
  lowest: (a, b) => a.value - b.value,
  largest: (a, b) => Math.abs(b.value) - Math.abs(a.value),
  worst: (a, b) => a.own - b.own,
  given: () => 0,
};

/**
 * `values` has a number for each entry, which orders them, and `owns` may have a second. `isKept`
 * and `textsOf` take an entry's place, `filters` names the state that `isKept` reads, and `tally`
 * may say more after the count.
 */
function browse({ noun, values, owns = [], isKept, filters, textsOf, cardOf, tally }) {
  const pattern = searchPattern(state.q);
  const entries = values
    .map((value, at) => ({ value, own: owns[at], at }))
    .filter(
      ({ at }) => isKept(at) && (!pattern || textsOf(at).some((text) => hasHit(text, pattern))),
    )
    .sort(ORDERS[state.order]);
  const pages = Math.max(1, Math.ceil(entries.length / PAGE_LENGTH));
  const page = Math.min(Math.max(parseInt(state.page) || 1, 1), pages);
  const start = (page - 1) * PAGE_LENGTH;

  const unfiltered = Object.fromEntries(["q", ...filters].map((name) => [name, defaults[name]]));
  const isFiltered = Object.keys(unfiltered).some((name) => state[name] !== defaults[name]);
  const count = `${isFiltered ? `${grouped(entries.length)} of ` : ""}${counted(values.length, noun)}`;
  fill(one("#count span"), make("b", count), entries.length > 0 && tally?.(entries));
  Object.assign(one("#clear"), { hidden: !isFiltered, onclick: () => choose(unfiltered) });
  const markedBy = one("#marked-by");
  if (markedBy) {
    markedBy.hidden = state.metric === data.matchedBy;
    fill(one(".chosen", markedBy), state.metric);
  }
  drawOverview(entries, start);
  fill(
    one("#list"),
    entries.slice(start, start + PAGE_LENGTH).map((entry) => cardOf(entry, pattern)),
  );
  drawPager(page, pages);
}

const leaning = (value) => (value > 0 ? "above" : value < 0 ? "below" : "level");

function card(item, verdict, value, content) {
  const heading = make(
    "h3",
    make("bdi.item", item),
    make(`span.verdict.${leaning(value)}`, verdict),
  );
  return make("article", heading, content);
}

/** The whole list at a glance, with a bar for every few entries. A click goes to a bar's page. */
function drawOverview(entries, start) {
  const step = Math.ceil(entries.length / MOST_BARS);
  const largest = entries.reduce((most, { value }) => Math.max(most, Math.abs(value)), 0);
  const bars = [];
  for (let at = 0; largest && entries.length > PAGE_LENGTH && at < entries.length; at += step) {
    const isShown = at + step > start && at < start + PAGE_LENGTH;
    const bar = make(`span.${leaning(entries[at].value)}${isShown ? ".shown" : ""}`);
    bar.style.setProperty("--size", Math.abs(entries[at].value) / largest);
    bar.onclick = () => choose({ page: Math.floor(at / PAGE_LENGTH) + 1 });
    bars.push(bar);
  }
  fill(one("#overview"), bars);
}

function drawPager(page, pages) {
  const link = (title, target) => {
    const turn = () => {
      choose({ page: target });
      goTo("#count");
    };
    return Object.assign(button("turn", turn, title), { disabled: target === page });
  };
  fill(
    one("#pager"),
    pages > 1 && [
      link("First", 1),
      link("Previous", Math.max(page - 1, 1)),
      make("span", `${page} of ${pages}`),
      link("Next", Math.min(page + 1, pages)),
      link("Last", pages),
    ],
  );
}
