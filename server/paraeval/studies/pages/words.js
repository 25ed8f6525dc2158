// The words that two texts share. These only guide the eye, and no score depends on them.

const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });

function wordsOf(text) {
  return [...segmenter.segment(text)]
    .filter(({ isWordLike }) => isWordLike)
    .map(({ segment, index }) => {
      return {
        start: index,
        end: index + segment.length,
        text: segment,
        key: segment.toLowerCase().normalize(),
      };
    });
}

/** Give words a `partner` in the other list, longer runs first, so that each "the" finds its own. */
function pairWords(words, others) {
  for (const length of [3, 2, 1]) {
    const waiting = Map.groupBy(freeRuns(others, length).reverse(), keyOfRun);
    for (const run of freeRuns(words, length)) {
      const candidates = waiting.get(keyOfRun(run)) ?? [];
      while (isFree(run) && candidates.length) {
        const other = candidates.pop();
        if (isFree(other))
          run.forEach((word, at) => ([word.partner, other[at].partner] = [other[at], word]));
      }
    }
  }
  return [words, others];
}

const isFree = (run) => run.every((word) => !word.partner);
const keyOfRun = (run) => run.map((word) => word.key).join(" ");

function freeRuns(words, length) {
  return words
    .slice(length - 1)
    .map((_, at) => words.slice(at, at + length))
    .filter(isFree);
}

/** Matches without a credit, for an output that no metric has explained. */
function sharedWords(hypothesis, reference) {
  const [words] = pairWords(wordsOf(hypothesis), wordsOf(reference));
  const shared = words.filter((word) => word.partner);
  return shared.map((word) => ({ hypothesis: word, reference: word.partner, tier: TIERS[0] }));
}

/** For each of two texts, the words that the other lacks. */
function ownWords(first, second) {
  return pairWords(wordsOf(first), wordsOf(second)).map((words) => {
    return words
      .filter((word) => !word.partner)
      .map(({ start, end }) => ({ start, end, kind: "own" }));
  });
}
