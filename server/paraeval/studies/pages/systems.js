// The page of `compare` and `analyse`: its controls, and its list of segments.

function segmentCard({ at, value }, pattern) {
  const [pair, metric, segment] = [chosenPair(), chosenMetric(), data.segments[at]];
  const score = (system) => formatted(metric.segments[system][at], metric.segmentDecimals);
  const heading = pair.length === 1 ? "" : difference(value, pair, metric);
  const item = segment.item !== `${segment.number}` && `item ${segment.item}`;
  const title = [`segment ${segment.number}`, item, segment.group].filter(Boolean).join(" · ");
  if (!segment.outputs.length) {
    const scores = pair.map((system) => make("span", systemName(system), " ", score(system)));
    return card(title, heading, value, make("p.scores", scores));
  }
  const outputs = pair.map((system) => segment.outputs[system]);
  const own = pair.length === 1 ? [[]] : ownWords(outputs[0].text, outputs[1].text);
  const shown = pair.map((system, side) => ({
    ...outputs[side],
    label: [make("span.score", score(system)), systemName(system)],
    owner: pair.length > 1 && { name: data.systems[system], side: ["above", "below"][side] },
    accents: [...own[side], ...faultsIn(outputs[side], "faults")],
    lacks: faultsIn(outputs[side], "lacks"),
    remarks: outputs[side].problems.map(({ kind, note }) => {
      return make(
        "span.problem",
        make("span.pill.worse", problemTitle(kind)),
        " ",
        make("bdi", note),
      );
    }),
  }));
  const wording = chosenWording();
  const marked = pattern ?? (wording && anyOf(wording.spellings, true));
  return card(title, heading, value, segmentTexts(segment, shown, marked));
}

/** The row of the tables of words and phrases that was opened, if any. */
const chosenWording = () => Object.hasOwn(data.wordings, state.wording) && data.wordings[state.wording];

function faultsIn({ problems }, side) {
  return problems.flatMap((problem) => problem[side]).map((span) => ({ ...span, kind: "fault" }));
}

function isKept(at, worded) {
  const segment = data.segments[at];
  const isAmong = (label) => !state[label] || state[label] === segment[label];
  // Digits are a segment's number, as the terminal prints it, and anything else is an item's name.
  const sought = state.segment.trim();
  const isSought = /^\d+$/.test(sought) ? +sought === segment.number : sought === segment.item;
  return (
    (!sought || isSought) &&
    (!worded || worded.has(segment.number)) &&
    isAmong("group") &&
    isAmong("length") &&
    (!state.problem || hasChosenProblem(segment))
  );
}

function hasChosenProblem({ outputs }) {
  const [a, b = a] = chosenPair();
  const systems = { a: [a], b: [b] }[state.whose] ?? [a, b];
  const kinds = systems.flatMap((system) => outputs[system].problems.map(({ kind }) => kind));
  if (state.problem === "any") return kinds.length > 0;
  if (state.problem === "none") return kinds.length === 0;
  const gravest = data.problemKinds.find((kind) => kinds.includes(kind));
  return state.whose === "gravest" ? gravest === state.problem : kinds.includes(state.problem);
}

function difference(value, [a, b], metric) {
  const margin = formatted(Math.abs(value), metric.segmentDecimals);
  return value ? [systemName(value > 0 ? a : b), ` is better by ${margin}`] : "the same score";
}

function textsOf(at) {
  const { source, references, outputs } = data.segments[at];
  return [source, ...references, ...chosenPair().map((system) => outputs[system]?.text ?? "")];
}

function tally(entries) {
  const [metric, [a, b]] = [make("bdi", state.metric), chosenPair().map(systemName)];
  const [wins, losses, ties] = [1, -1, 0].map((sign) => {
    return grouped(entries.filter(({ value }) => Math.sign(value) === sign).length);
  });
  const verdict = sentence`${a} is better on ${wins}, ${b} on ${losses}, and neither on ${ties}`;
  const wording = chosenWording();
  const times = wording && counted(wording.segments.length, "time");
  return [
    wording && sentence`, for the ${times} that the references have ${make("q", make("bdi", wording.label))}`,
    b && sentence`. By ${metric}, ${verdict}.`,
  ];
}

function drawSegments([a, b], { segments, sign }) {
  const worded = chosenWording() && new Set(chosenWording().segments);
  browse({
    noun: "segment",
    values: segments[a].map((score, at) => sign * (score - (segments[b]?.[at] ?? 0))),
    owns: segments[a].map((score) => sign * score),
    isKept: (at) => isKept(at, worded),
    filters: Object.keys(NO_FILTERS),
    textsOf,
    cardOf: segmentCard,
    tally,
  });
}

for (const lead of all(".lead")) lead.onclick = () => choose({ metric: lead.dataset.metric });
for (const count of all("#problems button")) {
  const { system, problem } = count.dataset;
  count.onclick = () => {
    const b = state.b === system ? state.a : state.b;
    showSegments({ a: system, b, problem, whose: "a", order: "worst" });
  };
}
// A segment that is asked for must not be hidden by another filter.
one("[name=segment]").oninput = ({ target }) => choose({ ...NO_FILTERS, segment: target.value }, true);
one("#swap")?.addEventListener("click", () => choose({ a: state.b, b: state.a }));

let drawnPair;
follow(() => {
  for (const lead of all(".lead")) lead.ariaPressed = lead.dataset.metric === state.metric;
  for (const standing of all(".standing"))
    standing.hidden = standing.dataset.metric !== state.metric;
  if (drawnPair !== chosenPair().join()) {
    drawnPair = chosenPair().join();
    drawVerdicts(chosenPair());
    if (one("#gap")) drawGap(chosenPair());
  }
  drawSegments(chosenPair(), chosenMetric());
});
