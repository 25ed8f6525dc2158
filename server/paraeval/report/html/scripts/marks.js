// Drawing a text with its matches marked. A span is `{ start, end }`, and a match has two.

const TIERS = JSON.parse(one("#tiers").textContent).map(([name, [title]]) => ({ name, title }));
const matchesOf = new WeakMap();

/** Read what `packed_matches` in `matches.py` wrote. */
function unpackMatches(packed, hypothesis, reference) {
  const span = (text, start, length) => {
    return { start, end: start + length, text: text.slice(start, start + length) };
  };
  return Array.from({ length: packed.length / 6 }, (_, number) => {
    const row = packed.slice(6 * number, 6 * number + 6);
    return {
      hypothesis: span(hypothesis, row[0], row[1]),
      reference: span(reference, row[2], row[3]),
      tier: TIERS[row[4]],
      credit: row[5] / 100,
    };
  });
}

/** Cut `start` to `end` wherever one of `items`' spans begins or ends. Each piece lists its items. */
function pieces(start, end, items, spanOf) {
  const clamp = (at) => Math.min(Math.max(at, start), end);
  const spans = items.map((item) => [clamp(spanOf(item).start), clamp(spanOf(item).end)]);
  const cuts = [...new Set([start, end, ...spans.flat()])].sort((a, b) => a - b);
  const places = new Map(cuts.map((cut, place) => [cut, place]));
  const found = cuts.slice(1).map((cut, place) => ({ start: cuts[place], end: cut, items: [] }));
  spans.forEach(([from, to], number) => {
    for (let at = places.get(from); at < places.get(to); at++) found[at].items.push(items[number]);
  });
  return found;
}

/**
 * `side` is "hypothesis" or "reference". Where matches overlap, a piece shows the one with the most
 * credit but belongs to all, so none loses its partner. `accents` are spans with a `kind`, a class.
 */
function markedText(text, side, matches, accents = []) {
  const spanOf = (item) => item[side] ?? item;
  const nodes = [];
  let mark = null;
  for (const { start, end, items } of pieces(0, text.length, [...matches, ...accents], spanOf)) {
    const kinds = items.filter((item) => item.kind).map((item) => item.kind);
    const words = text.slice(start, end);
    const node = kinds.length ? make(["span", ...kinds].join("."), words) : words;
    const own = items.filter((item) => item.tier).sort((a, b) => b.credit - a.credit);
    const before = matchesOf.get(mark) ?? [];
    if (own.length !== before.length || own.some((match, at) => match !== before[at])) {
      mark = own.length ? newMark(own) : null;
      if (mark) nodes.push(mark);
    }
    if (mark) mark.append(node);
    else nodes.push(node);
  }
  // A text is one stop for the Tab key, and the arrow keys move within it.
  const first = nodes.find((node) => matchesOf.has(node));
  if (first) first.tabIndex = 0;
  return nodes;
}

function newMark(matches) {
  const mark = make(`mark.match.${matches[0].tier.name}`);
  mark.style.setProperty("--credit", matches[0].credit ?? 1);
  mark.tabIndex = -1;
  matchesOf.set(mark, matches);
  return mark;
}
