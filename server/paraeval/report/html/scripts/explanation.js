// The page of `explain`: the hypothesis above each of its references.

/** Give each match its words' reasons, and make a one-sided entry for each word outside them. */
function withWords(matches, side, { text, words }) {
  const matched = new Map();
  for (const { [side]: span } of matches) {
    for (let at = span.start; at < span.end; at++) matched.set(at, span);
  }
  const lone = [];
  for (const word of words) {
    const own = { ...word, text: text.slice(word.start, word.end) };
    const span = matched.get(word.start);
    if (span) (span.words ??= []).push(own);
    else lone.push({ [side]: { ...own, words: [own] }, tier: NO_MATCH });
  }
  return [...matches, ...lone];
}

for (const texts of all(".texts[data-index]")) {
  const pair = data[texts.dataset.index];
  const matches = unpackMatches(pair.matches, pair.hypothesis.text, pair.reference.text);
  ["hypothesis", "reference"].forEach((side, at) => {
    const costliest = pair[side].costliest.map((span) => ({ ...span, kind: "fault" }));
    const marks = withWords(matches, side, pair[side]);
    fill(all("dd", texts)[at], markedText(pair[side].text, side, marks, costliest));
  });
}
