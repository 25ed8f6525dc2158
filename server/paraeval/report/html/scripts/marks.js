// Drawing a text with its matches marked. A span is `{ start, end }`, and a match has two.

const TIERS = JSON.parse(one("#tiers").textContent).map(([name, [title]]) => ({ name, title }));
const NO_MATCH = { name: "lone", title: "no match" };
const matchesOf = new WeakMap();

/** Read what `packed_matches` in `matches.py` wrote. */
function unpackMatches(packed, hypothesis, reference) {
  const span = (text, start, length, credit) => {
    const end = start + length;
    return { start, end, text: text.slice(start, end), credit: credit / 100 };
  };
  return Array.from({ length: packed.length / 7 }, (_, number) => {
    const row = packed.slice(7 * number, 7 * number + 7);
    return {
      tier: TIERS[row[0]],
      hypothesis: span(hypothesis, ...row.slice(1, 4)),
      reference: span(reference, ...row.slice(4)),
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
    const own = items.filter((item) => item.tier).sort((a, b) => b[side].credit - a[side].credit);
    const before = matchesOf.get(mark) ?? [];
    if (own.length !== before.length || own.some((match, at) => match !== before[at])) {
      mark = own.length ? newMark(own, side) : null;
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

/** Where matches have an `owner`, a reference is coloured by whose they are and not by their kind. */
function newMark(matches, side) {
  const [{ tier, owner, [side]: span }] = matches;
  const isShared = matches.some((match) => match.owner !== owner);
  const byOwner = side === "reference" && owner;
  const colour = byOwner ? (isShared ? "by-both" : `by-one.${owner.side}`) : tier.name;
  const mark = make(tier === NO_MATCH ? "mark.lone" : `mark.match.${colour}`);
  mark.style.setProperty("--credit", byOwner ? 1 : (span.credit ?? 1));
  mark.dataset.side = side;
  mark.tabIndex = -1;
  matchesOf.set(mark, matches);
  return mark;
}
