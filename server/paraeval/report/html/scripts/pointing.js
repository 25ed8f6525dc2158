// Pointing at a match or a dot, with a mouse, a finger or the keyboard, shows what goes with it.

const POINTABLE = "mark[data-side], [data-caption]";

function pointAt(target) {
  for (const each of all(".partner")) each.classList.remove("partner");
  const [partners, caption] = !target
    ? [[], ""]
    : matchesOf.has(target)
      ? ofMark(target)
      : ofDot(target);
  for (const each of partners) each.classList.add("partner");
  fill(one("#caption"), caption);
}

function ofMark(mark) {
  const matches = matchesOf.get(mark);
  const isPartner = (other) => matchesOf.get(other).some((match) => matches.includes(match));
  const bestOfEach = [...Map.groupBy(matches, ({ owner }) => owner).values()].map(([best]) => best);
  return [
    all("mark[data-side]", mark.closest(".texts")).filter(isPartner),
    bestOfEach.map((match) => describe(match, mark.dataset.side)),
  ];
}

/** The credit and the reasons are those of the words on the `side` that is pointed at. */
function describe(match, side) {
  const quoted = (span) => span && make("q", make("bdi", span.text));
  const [own, other] = [match[side], match[side === "reference" ? "hypothesis" : "reference"]];
  const { credit, words = [] } = own;
  const lost = words.filter(({ why }) => why);
  return [
    make(
      "span",
      match.owner && [make("bdi", match.owner.name), ": "],
      quoted(own),
      other && [side === "reference" ? " matched by " : " for ", quoted(other)],
      `: ${match.tier.title}`,
      credit !== undefined && `, credit ${formatted(credit, 2)}`,
    ),
    lost.map((word) => make("span", words.length > 1 ? [quoted(word), " lost: "] : "Lost: ", word.why)),
  ];
}

/** The same system is shown in every plot. */
function ofDot(dot) {
  const partners = all("[data-caption]").filter((other) => other.dataset.name === dot.dataset.name);
  return [partners, [make("bdi", dot.dataset.name), `: ${dot.dataset.caption}`]];
}

function moveFocus(event) {
  const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  if (!step || event.altKey || event.metaKey || !event.target.matches(POINTABLE)) return;
  const parent = event.target.parentNode;
  const siblings = all(POINTABLE, parent);
  const next =
    siblings[siblings.indexOf(event.target) + (parent.matches(":dir(rtl)") ? -step : step)];
  event.preventDefault();
  if (!next) return;
  for (const each of siblings) each.tabIndex = each === next ? 0 : -1;
  next.focus();
}

for (const type of ["mouseover", "focusin"]) {
  document.addEventListener(type, (event) => pointAt(event.target.closest(POINTABLE)));
}
document.addEventListener("focusout", () => pointAt(null));
document.addEventListener("keydown", moveFocus);
