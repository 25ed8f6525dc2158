// Where the gap between the two chosen systems comes from. Every figure is from `analyse`.

const problemTitle = (kind) => kind.replaceAll("_", " ");
const FEWEST_CASES = 10;
const NO_FILTERS = { q: "", problem: "", whose: "", group: "", length: "" };

function showSegments(changes) {
  choose({ ...NO_FILTERS, ...changes });
  goTo("#segments");
}

/** A part as seen from A, with positive numbers where A has more. */
function fromA(part, isABaseline) {
  const [a, b] = isABaseline ? part.values : part.values.toReversed();
  const [difference, contribution] = part.change.map((value) => (isABaseline ? -value : value));
  const interval = isABaseline ? part.interval?.map((end) => -end).reverse() : part.interval;
  return { label: part.label, count: part.count, a, b, difference, contribution, interval };
}

function drawGap([a, b]) {
  const [place, gap] = [one("#gap"), data.gaps[pairKey([a, b])]];
  if (!place) return;
  place.hidden = a === b;
  one("#no-gap").hidden = Boolean(gap);
  for (const each of all("[data-parts]", place))
    each.hidden = !gap?.parts[each.dataset.parts].length;
  fill(one("#whole-gap"));
  if (!gap) return;
  const partsOf = (name) => gap.parts[name].map((part) => fromA(part, gap.baseline === a));
  const draw = (name, parts, units, filterOf) => {
    const box = one(`[data-parts=${name}] .drawn`);
    if (box)
      fill(box, partTable(parts, units, filterOf, name === "problems" ? problemTitle : String));
  };
  const scores = { noun: "segments", scale: 1, decimals: gap.decimals, sign: data.metrics[0].sign };
  const words = { noun: "times", scale: 100, decimals: 1, sign: 1 };
  const bestFirst = (parts) => (gap.baseline === a ? parts.toReversed() : parts);
  drawWhole(partsOf("whole")[0], [a, b], gap.decimals);
  draw("problems", partsOf("problems"), scores, (problem) => ({ problem, whose: "gravest" }));
  draw("lengths", partsOf("lengths"), scores, (length) => ({ length }));
  draw("groups", partsOf("groups"), scores, (group) => ({ group }));
  draw("frequencies", partsOf("frequencies"), words);
  draw("words", bestFirst(partsOf("words")), words, (word) => ({ q: `"${word}"` }));
  draw("phrases", bestFirst(partsOf("phrases")), words, (phrase) => ({ q: `"${phrase}"` }));
  fill(
    one("#groups-left-out"),
    gap.groupsLeftOut > 0 && `Left out, as they contribute the least: ${gap.groupsLeftOut}.`,
  );
}

const intervalText = (interval, show) => `[${interval.map(show).join(", ")}]`;

function drawWhole({ difference, interval }, [a, b], decimals) {
  const range = interval && ` ${intervalText(interval, (end) => formatted(end, decimals))}`;
  fill(
    one("#whole-gap"),
    "In the mean of the segments' ",
    make("bdi", data.metrics[0].name),
    " scores, ",
    systemName(a),
    " minus ",
    systemName(b),
    " is ",
    make("b", signed(difference, decimals)),
    range && make("span.faint", range),
    ".",
  );
}

/** `filterOf` turns a part's label into the filters that show its segments. */
function partTable(parts, { noun, scale, decimals, sign }, filterOf, titleOf) {
  const reach = Math.max(
    ...parts.flatMap((part) => [part.difference, ...(part.interval ?? [])]).map(Math.abs),
  );
  const hasShares = noun === "segments";
  const show = (value) => formatted(scale * value, decimals);
  const rows = parts.map((part) => {
    const title = make("bdi", titleOf(part.label));
    const [low, high] = part.interval ?? [0, 0];
    const isClear = part.count >= FEWEST_CASES && (low > 0 || high < 0);
    const side = leaning(isClear ? sign * part.difference : 0);
    return [
      make(
        "th",
        filterOf ? button("link", () => showSegments(filterOf(part.label)), title) : title,
      ),
      numberCells("td", part.count.toLocaleString("en"), show(part.a), show(part.b)),
      make(`td.number.verdict.${side}`, signed(scale * part.difference, decimals)),
      make(`td.plot.${side}`, intervalBar(part, reach, show)),
      hasShares && numberCells("td", signed(part.contribution, decimals)),
    ];
  });
  const sides = [make("span.system.above", "A"), make("span.system.below", "B")];
  const header = [make("th"), numberCells("th", noun, ...sides, "A − B"), make("th", "interval")];
  return table([header, hasShares && numberCells("th", "contribution")], rows);
}

function intervalBar({ difference, interval }, reach, show) {
  const bar = make("div.interval");
  const [low, high] = interval ?? [difference, difference];
  for (const [name, value] of Object.entries({ value: difference, low, high, zero: 0 })) {
    bar.style.setProperty(`--${name}`, `${50 + (50 * value) / (reach || 1)}%`);
  }
  return interval ? Object.assign(bar, { role: "img", title: intervalText(interval, show) }) : bar;
}
