// Pointing at a match or a dot, with a mouse, a finger or the keyboard, shows what goes with it.

const POINTABLE = "mark.match, [data-caption]";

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
  const { hypothesis, reference, tier, credit } = matches[0];
  const words = [
    make("q", make("bdi", hypothesis.text)),
    " for ",
    make("q", make("bdi", reference.text)),
  ];
  const earned = credit === undefined ? "" : `, credit ${formatted(credit, 2)}`;
  return [
    all("mark.match", mark.closest(".texts")).filter(isPartner),
    [words, `: ${tier.title}${earned}`],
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
