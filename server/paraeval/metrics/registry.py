"""The built-in metrics and their spellings. A module is imported only when it is asked for."""

import re
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from paraeval_client.specs import written_parts

if TYPE_CHECKING:
    from paraeval.metrics.contract import Metric


class Entry(NamedTuple):
    location: str
    """`module:Class`, below `paraeval.metrics`."""
    description: str
    is_neural: bool = False
    """Whether it needs the `neural` extra and a download. A server offers it only if asked."""


METRICS = {
    "paraeval-mt++": Entry("plus:PlusMT", "translations, quickly: a reward or a validation score"),
    "paraeval-summ++": Entry("plus:PlusSummary", "how much of a reference a summary covers"),
    "paraeval-mt-deep": Entry(
        "deep.translation:DeepMT", "translations, closer to people, with errors marked", True
    ),
    "paraeval-qe": Entry(
        "deep.translation:QualityEstimate", "translations that have no reference", True
    ),
    "paraeval-mt": Entry("published:ParaEvalMT", "the 2006 method; paraeval-mt++ improves on it"),
    "paraeval-summ": Entry(
        "published:ParaEvalSummary", "the 2006 method; paraeval-summ++ improves on it"
    ),
    "bleu": Entry("standard.bleu:Bleu", "word n-gram precision, as in sacrebleu"),
    "chrf": Entry("standard.chrf:Chrf", "character n-gram F score, as in sacrebleu"),
    "ter": Entry("standard.ter:Ter", "edit rate, as in sacrebleu"),
    "meteor": Entry(
        "standard.meteor:Meteor", "unigram F score with stems and synonyms, as in nltk"
    ),
    **{f"rouge{n}": Entry("standard.rouge:RougeN", f"overlap of {n}-grams") for n in range(1, 5)},
    "rougeL": Entry("standard.rouge:RougeL", "longest common subsequence"),
    "rougeLsum": Entry(
        "standard.rouge:RougeLsum", "union of each sentence's longest common subsequences"
    ),
    "rougeW": Entry("standard.rouge:RougeW", "weighted longest common subsequence"),
    "rougeS4": Entry("standard.rouge:RougeS", "overlap of skip-bigrams"),
    "rougeSU4": Entry("standard.rouge:RougeS", "overlap of skip-bigrams and unigrams"),
    "entailment": Entry(
        "support.entailment:Entailment", "probability that one text entails the other"
    ),
    "faithfulness": Entry(
        "support.faithfulness:Faithfulness", "the plain faults of an English summary"
    ),
    "summary-form": Entry(
        "support.summary_form:SummaryForm", "whether a text is prose of a summary's size"
    ),
    "paraeval-summ-deep": Entry("deep.summary:DeepSummary", "content conveyed, unit by unit", True),
    "faithfulness-deep": Entry(
        "support.faithfulness:DeepFaithfulness",
        "whether a summary is true to its source",
        True,
    ),
    "bertscore": Entry("deep.bertscore:BertScore", "cosines of tokens, as in bert-score", True),
}
NEURAL = [name for name, entry in METRICS.items() if entry.is_neural]
USUAL = ("paraeval-mt++", "paraeval-mt-deep", "paraeval-qe", "paraeval-summ++", "faithfulness-deep")
"""What most people need."""


def _key(name: str) -> str:
    return re.sub(r"[-_\s]", "", name).lower()


_SPELLINGS = {_key(name): (name, "") for name in METRICS} | {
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
    written, options = written_parts(spec)
    name, implied = _SPELLINGS.get(_key(written), (written, ""))
    return name, ",".join(filter(None, [implied, options]))


def metric_name(spec: str) -> str:
    return split_spec(spec)[0]


def metric_class(name: str) -> "type[Metric[Any]]":
    module, _, attribute = METRICS[name].location.partition(":")
    found: type[Metric[Any]] = getattr(import_module(f"paraeval.metrics.{module}"), attribute)
    return found
