// One segment's texts: its source, its references, and the outputs that are matched with them.

const LONGEST_OPEN_SOURCE = 700;

/**
 * An output has a `label` and a `text`. It may have a metric's packed `matches`, `accents` for its
 * text, `lacks` for the first reference, `remarks` to go below it, and an `owner` for its matches.
 */
function segmentTexts({ source, references }, outputs, pattern) {
  const line = (label, text, side, matches, accents = []) => {
    const marked = markedText(text, side, matches, [...accents, ...hitsIn(text, pattern)]);
    return [make("dt", label), Object.assign(make("dd", marked), { dir: "auto" })];
  };
  const matched = outputs.map((output) => {
    const { index, matches } = bestMatches(output, references);
    return { index, matches: matches.map((match) => ({ ...match, owner: output.owner })) };
  });
  const first = references.findIndex((text) => text.trim());
  const referenceLines = references.map((text, index) => {
    const own = matched.filter((each) => each.index === index);
    const lacks = index === first ? outputs.flatMap((output) => output.lacks ?? []) : [];
    if (!own.length && !lacks.length && !hasHit(text, pattern)) return null;
    const label = references.length > 1 ? `reference ${index + 1}` : "reference";
    return line(
      label,
      text,
      "reference",
      own.flatMap((each) => each.matches),
      lacks,
    );
  });
  const outputLines = outputs.map(({ label, text, accents, remarks = [] }, at) => {
    const [term, marked] = line(label, text, "hypothesis", matched[at].matches, accents);
    if (!text.trim()) fill(marked, make("i.faint", "empty"));
    return [term, marked, remarks.length > 0 && make("dd.remarks", remarks)];
  });
  const sourceLine = source && line("source", source, "reference", []);
  if (source.length > LONGEST_OPEN_SOURCE) fold(sourceLine[1], source, pattern);
  const isUnexplained = data.matchedBy && outputs.some((output) => !output.matches);
  return [
    make("dl.texts", sourceLine, referenceLines, outputLines),
    isUnexplained && make("p.unexplained", "Some marks here show shared words only."),
  ];
}

/** The matches with the reference that suits the output best, and that reference's `index`. */
function bestMatches({ text, matches }, references) {
  if (matches) {
    const [index, packed] = matches;
    return { index, matches: unpackMatches(packed, text, references[index]) };
  }
  const found = references.map((reference, index) => ({
    index,
    matches: sharedWords(text, reference),
  }));
  const filled = found.filter(({ index }) => references[index].trim());
  return filled.sort((a, b) => b.matches.length - a.matches.length)[0] ?? { matches: [] };
}

function fold(element, text, pattern) {
  const details = make("details", make("summary", counted(text.length, "character")), [
    ...element.childNodes,
  ]);
  fill(element, Object.assign(details, { open: hasHit(text, pattern) }));
}
