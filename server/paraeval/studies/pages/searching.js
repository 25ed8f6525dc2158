// Searching texts, in any case. In quotation marks, a search finds whole words only.

const UNSPACED =
  "[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}]";
const LETTER = `[[\\p{L}\\p{M}\\p{N}]--${UNSPACED}]`;
const INSIDE_A_WORD = `(?<=${LETTER})(?=${LETTER})`;

/** Null if nothing is searched for. */
function searchPattern(query) {
  const quoted = query.trim().match(/^["“„](.+)["”“]$/s)?.[1];
  const words = (quoted ?? query).trim();
  return words ? anyOf([words], Boolean(quoted)) : null;
}

/** An accent may be part of its letter or a character of its own, and a quote straight or curly. */
function anyOf(phrases, isWhole) {
  const forms = phrases.flatMap((phrase) => [phrase.normalize("NFC"), phrase.normalize("NFD")]);
  const patterns = forms.map((form) => {
    return form
      .replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")
      .replace(/['‘’ʼ]/g, "['‘’ʼ]")
      .replace(/["“”„«»]/g, '["“”„«»]')
      .replace(/\s+/g, "\\s+");
  });
  const edge = isWhole ? `(?!${INSIDE_A_WORD})` : "";
  return new RegExp(`${edge}(?:${patterns.join("|")})${edge}`, "giv");
}

const hasHit = (text, pattern) => Boolean(pattern) && text.search(pattern) >= 0;

function hitsIn(text, pattern) {
  const hits = pattern ? [...text.matchAll(pattern)] : [];
  return hits.map((hit) => ({ start: hit.index, end: hit.index + hit[0].length, kind: "hit" }));
}
