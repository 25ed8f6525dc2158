// The two systems that the reader has chosen, and how they stand on each metric.

/** The places of A and B among the systems. With one system, there is no B. */
const chosenPair = () =>
  [state.a, state.b].map((name) => data.systems.indexOf(name)).filter((at) => at >= 0);
const chosenMetric = () => data.metrics.find(({ name }) => name === state.metric);
const pairKey = (pair) => `${Math.min(...pair)} ${Math.max(...pair)}`;

function systemName(system) {
  return make(`bdi.system.${system === chosenPair()[0] ? "above" : "below"}`, data.systems[system]);
}

const numberCells = (tag, ...contents) => contents.map((content) => make(`${tag}.number`, content));

function drawVerdicts([a, b]) {
  if (b === undefined) return;
  if (a === b) return fill(one("#verdicts"), make("p", "Choose two different systems."));
  const header = [
    make("th", "metric"),
    make("th", "verdict"),
    numberCells("th", systemName(a), systemName(b), "A − B", "Holm p"),
  ];
  const rows = data.metrics.map(({ name, scores, decimals, tests }) => {
    const test = tests[pairKey([a, b])];
    const figures = [
      formatted(scores[a], decimals),
      formatted(scores[b], decimals),
      signed(scores[a] - scores[b], decimals),
    ];
    return [
      make("th", make("bdi", name)),
      make("td", verdict(test)),
      numberCells("td", ...figures, test?.p),
    ];
  });
  fill(one("#verdicts"), table(header, rows));
}

function verdict(test) {
  if (!test) return make("span.faint", "not tested");
  if (test.winner === null) return make("span.faint", "could be chance");
  return [systemName(test.winner), " is significantly better"];
}
