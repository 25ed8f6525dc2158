// Where the gap between the two chosen systems comes from. Every figure is from `analyse`.

const problemTitle = (kind) => kind.replaceAll("_", " ");
const FEWEST_CASES = 10;
const NO_FILTERS = { q: "", problem: "", whose: "", group: "", length: "", wording: "", segment: "" };

function showSegments(changes) {
  choose({ ...NO_FILTERS, ...changes });
  goTo("#segments");
}

/** A part as seen from A, with positive numbers where A has more. */
function fromA(part, isABaseline) {
  if (!isABaseline) return { ...part, a: part.system, b: part.baseline };
  return {
    ...part,
    a: part.baseline,
    b: part.system,
    difference: -part.difference,
    contribution: -part.contribution,
    interval: part.interval?.map((end) => -end).reverse(),
  };
}

function drawGap([a, b]) {
  const gap = data.gaps[pairKey([a, b])];
  one("#gap").hidden = a === b;
  one("#no-gap").hidden = Boolean(gap);
  for (const each of all("[data-parts]")) each.hidden = !gap?.[each.dataset.parts].length;
  if (!gap) return;
  const isABaseline = gap.baseline === data.systems[a];
  const partsOf = (name) => gap[name].map((part) => fromA(part, isABaseline));
  const draw = (name, units, filterOf) => {
    // The words come with the baseline's best last, and A's best are to be first.
    const parts = filterOf === byWords && isABaseline ? partsOf(name).reverse() : partsOf(name);
    fill(one(`[data-parts=${name}] > .drawn`), partTable(parts, units, filterOf));
  };
  const scores = { noun: "segments", scale: 1, decimals: gap.decimals, sign: data.metrics[0].sign };
  const words = { noun: "times", scale: 100, decimals: 1, sign: 1 };
  drawWhole(partsOf("whole")[0], [a, b], gap.decimals);
  draw("problems", { ...scores, titleOf: problemTitle }, ({ label }) => {
    return { problem: label, whose: "gravest", order: "largest" };
  });
  draw("lengths", scores, ({ label }) => ({ length: label }));
  draw("groups", scores, ({ label }) => ({ group: label }));
  draw("frequencies", words);
  draw("words", words, byWords);
  draw("phrases", words, byWords);
  const leftOut = `Left out, as they contribute the least: ${grouped(gap.groupsLeftOut)}.`;
  fill(one("#groups-left-out"), gap.groupsLeftOut > 0 && leftOut);
}

function byWords({ count, label }) {
  const wording = `${count} ${label}`;
  return Object.hasOwn(data.wordings, wording) ? { wording } : null;
}

const intervalText = (interval, show) => `[${interval.map(show).join(", ")}]`;

function drawWhole({ difference, interval }, pair, decimals) {
  const [metric, [a, b]] = [make("bdi", data.metrics[0].name), pair.map(systemName)];
  const range = interval && ` ${intervalText(interval, (end) => formatted(end, decimals))}`;
  const gap = [make("b", signed(difference, decimals)), make("span.faint", range)];
  fill(
    one("#whole-gap"),
    sentence`In the mean ${metric} of the segments, ${a} minus ${b} is ${gap}.`,
  );
  const test = data.metrics[0].tests[pairKey(pair)];
  const leavesOutZero = Boolean(interval) && (interval[0] > 0 || interval[1] < 0);
  one("#despite-chance").hidden = !(test?.winner === null && leavesOutZero);
  one("#despite-zero").hidden = !(test && test.winner !== null && interval && !leavesOutZero);
}

/** `filterOf` turns a part into the filters that show its segments. */
function partTable(parts, { noun, scale, decimals, sign, titleOf = String }, filterOf) {
  const ends = parts.flatMap((part) => [part.difference, ...(part.interval ?? [])]);
  const reach = Math.max(...ends.map(Math.abs));
  const addsUp = noun === "segments";
  const show = (value) => formatted(scale * value, decimals);
  const rows = parts.map((part) => {
    const title = make("bdi", titleOf(part.label));
    const filters = filterOf?.(part);
    const link = filters && button("link", () => showSegments(filters), title);
    const [low, high] = part.interval ?? [0, 0];
    const isClear = part.count >= FEWEST_CASES && (low > 0 || high < 0);
    const side = leaning(isClear ? sign * part.difference : 0);
    return [
      make("th", link ?? title),
      numberCells("td", grouped(part.count)),
      make(`td.number.verdict.${side}`, signed(scale * part.difference, decimals)),
      make(`td.plot.${side}`, intervalBar(part, reach, show)),
      addsUp && numberCells("td", signed(part.contribution, decimals)),
      numberCells("td", show(part.a), show(part.b)),
    ];
  });
  const header = [
    make("th"),
    numberCells("th", noun, "A − B"),
    make("th", "interval"),
    addsUp && numberCells("th", "contribution"),
    numberCells("th", make("span.system.above", "A"), make("span.system.below", "B")),
  ];
  return table(header, rows);
}

function intervalBar({ difference, interval }, reach, show) {
  const bar = make("div.interval");
  const [low, high] = interval ?? [difference, difference];
  for (const [name, value] of Object.entries({ value: difference, low, high, zero: 0 })) {
    bar.style.setProperty(`--${name}`, `${50 + (50 * value) / (reach || 1)}%`);
  }
  return interval ? Object.assign(bar, { role: "img", title: intervalText(interval, show) }) : bar;
}
