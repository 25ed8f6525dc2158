// The page of `explain`: the hypothesis above each of its references.

all(".texts").forEach((texts, index) => {
  const { hypothesis, references } = data;
  const matches = unpackMatches(data.matches[index], hypothesis, references[index]);
  const [above, below] = all("dd", texts);
  fill(above, markedText(hypothesis, "hypothesis", matches));
  fill(below, markedText(references[index], "reference", matches));
});
