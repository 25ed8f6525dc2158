// The page of `correlate`: the outputs, by how far the chosen metric is from people.

const [people, ...metrics] = data.judges;
const chosenMetric = () => metrics.find(({ name }) => name === state.metric);

function outputCard({ at, value }, pattern) {
  const output = data.outputs[at];
  const scores = data.judges.map((judge) => {
    const isCompared = judge === people || judge === chosenMetric();
    const percentile = isCompared && ` (percentile ${formatted(judge.percentiles[at], 0)})`;
    const score = make("b", formatted(judge.scores[at], judge.decimals));
    return make(
      isCompared ? "span" : "span.faint",
      make("bdi", judge.name),
      " ",
      score,
      percentile,
    );
  });
  const label = output.systems.map((name, place) => [place > 0 && ", ", make("bdi", name)]);
  const shown = { ...output, label: label.length ? label : "output" };
  const hasTexts = textsOf(at).some(Boolean);
  return card(output.item, `gap ${signed(value, 0)}`, value, [
    make("p.scores", !hasTexts && make("span", label), scores),
    hasTexts && segmentTexts(output, [shown], pattern),
  ]);
}

function textsOf(at) {
  const { text, source, references } = data.outputs[at];
  return [text, source, ...references];
}

follow(() => {
  const { percentiles } = chosenMetric();
  browse({
    noun: "output",
    values: percentiles.map((percentile, at) => percentile - people.percentiles[at]),
    isKept: (at) => !state.system || data.outputs[at].systems.includes(state.system),
    filters: ["system"],
    textsOf,
    cardOf: outputCard,
  });
});
