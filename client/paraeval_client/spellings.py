"""The other ways in which people write the metrics' names, such as `ROUGE-L` and `chrF++`."""

import re

_ROUGE = [f"rouge{variant}" for variant in ("1", "2", "3", "4", "L", "Lsum", "W", "S4", "SU4")]
_SOURCES = ["faithfulness", "faithfulness-deep", "summary-form"]
_PARAEVAL = [f"paraeval-{task}{kind}" for task in ("mt", "summ") for kind in ("", "++", "-deep")]
_OTHERS = ["bleu", "chrf", "ter", "meteor", "entailment", "bertscore"]


def _key(name: str) -> str:
    return re.sub(r"[-_\s]", "", name).lower()


_MEANINGS = {_key(name): (name, "") for name in (*_ROUGE, *_PARAEVAL, *_SOURCES, *_OTHERS)} | {
    "bleu4": ("bleu", ""),
    "sacrebleu": ("bleu", ""),
    "rougew1.2": ("rougeW", ""),
    # sacrebleu prints chrF's beta in its name, and a plus for each order of word n-grams.
    "chrf2": ("chrf", ""),
    **{
        f"chrf{beta}{'+' * order}": ("chrf", f"word_order={order}")
        for beta in ("", "2")
        for order in (1, 2)
    },
}


def split_spec(spec: str) -> tuple[str, str]:
    """Return a spec's metric under its own name, and its options with any that the name implies."""
    written, _, options = (part.strip() for part in spec.partition(":"))
    name, implied = _MEANINGS.get(_key(written), (written, ""))
    return name, ",".join(filter(None, [implied, options]))
