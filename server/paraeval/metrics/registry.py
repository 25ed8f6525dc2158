"""The text metrics on offer. A module is imported only when its metric is asked for."""

from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from paraeval_client.errors import InputError

if TYPE_CHECKING:
    from paraeval.metrics.contract import Metric


class Entry(NamedTuple):
    location: str
    """`module:Class`, below `paraeval.metrics`."""
    description: str
    is_neural: bool = False
    """Whether it needs the `neural` extra and a download. A server offers it only if asked."""


METRICS = {
    "paraeval-mt++": Entry("plus:PlusMT", "graded paraphrase F score for translations"),
    "paraeval-summ++": Entry("plus:PlusSummary", "graded paraphrase recall for summaries"),
    "paraeval-mt-deep": Entry(
        "deep.translation:DeepMT", "a neural score of meaning for translations", True
    ),
    "paraeval-qe": Entry(
        "deep.translation:QualityEstimate", "the same from the source, with no reference", True
    ),
    "paraeval-mt": Entry("published:ParaEvalMT", "ParaEval's clipped precision, as published"),
    "paraeval-summ": Entry("published:ParaEvalSummary", "ParaEval's recall, as published"),
    "bleu": Entry("standard.bleu:Bleu", "word n-gram precision, as in sacrebleu"),
    "chrf": Entry("standard.chrf:Chrf", "character n-gram F score, as in sacrebleu"),
    "ter": Entry("standard.ter:Ter", "translation edit rate, as in sacrebleu"),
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
        "support.faithfulness:Faithfulness", "chance that a source supports a summary"
    ),
    "summary-form": Entry(
        "support.summary_form:SummaryForm", "whether a text is prose of a summary's size"
    ),
    "paraeval-summ-deep": Entry("deep.summary:DeepSummary", "content conveyed, unit by unit", True),
    "faithfulness-deep": Entry(
        "support.faithfulness:DeepFaithfulness",
        "that chance, judged by an inference model too",
        True,
    ),
    "bertscore": Entry("deep.bertscore:BertScore", "cosines of tokens, as in bert-score", True),
}
NEURAL = [name for name, entry in METRICS.items() if entry.is_neural]


def metric_class(name: str) -> "type[Metric[Any]]":
    if name not in METRICS:
        raise InputError(f"unknown metric {name!r}; choose from {', '.join(METRICS)}")
    module, _, attribute = METRICS[name].location.partition(":")
    found: type[Metric[Any]] = getattr(import_module(f"paraeval.metrics.{module}"), attribute)
    return found
