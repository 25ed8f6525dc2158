"""METEOR (Banerjee and Lavie 2005) as nltk computes it, which is not as the METEOR 1.5 jar does."""

import functools
from dataclasses import dataclass
from importlib.metadata import version
from types import SimpleNamespace
from typing import Any, ClassVar, Literal, NamedTuple

import numpy as np

from paraeval.arrays import Floats, Ints
from paraeval.metrics.contract import ONE, Metric, Pairing
from paraeval.metrics.shared.ngrams import each_reference
from paraeval.metrics.shared.overlap import Refs, needed_pairs
from paraeval.terms.stems import stem_word, stemmer_name
from paraeval.text.batch import Batch, running_totals
from paraeval.text.scripts import has_dotless_i, lower_dotless_i
from paraeval.text.sentences import sentence_spans
from paraeval.text.words import spell_words
from paraeval_client.errors import InputError

Tokenize = Literal["treebank", "unicode", "none"]

_SCORE, _SEGMENTS = range(2)
_CLOSERS = "])}>\"'»”’ "


class Spelt(NamedTuple):
    texts: list[list[str]]
    offsets: Ints  # [texts + 1], running token counts


@dataclass(frozen=True, kw_only=True)
class Meteor(Metric[Spelt]):
    """The mean of nltk's `meteor_score`. Options left at None follow the language."""

    word_limit: ClassVar[Literal["words", "slow_words"]] = "slow_words"

    refs: Refs = "best"
    tokenize: Tokenize | None = None
    synonyms: bool | None = None
    alpha: float = 0.9
    beta: float = 3.0
    gamma: float = 0.5

    def __post_init__(self) -> None:
        if not (0 <= self.alpha <= 1 and 0 <= self.gamma <= 1 and self.beta >= 0):
            raise InputError("meteor: alpha and gamma must be from 0 to 1, and beta 0 or more")
        if self.synonyms and not self._is_english:
            raise InputError(f"meteor: WordNet's synonyms are English, not {self.language}")

    def prepare(self, batch: Batch) -> Spelt:
        if has_dotless_i(self.language):
            batch = batch.rewritten(lower_dotless_i)
        return batch.shared(_tokenize, self._scheme)

    def compare(self, hypotheses: Spelt, references: Spelt, pairing: Pairing) -> Ints:
        from nltk.translate.meteor_score import single_meteor_score

        pairing = needed_pairs(pairing, self.refs)
        pairs, wordnet = each_reference(pairing), self._wordnet()
        synsets: Any = functools.cache(wordnet.synsets) if wordnet else lambda word: []
        score = functools.partial(
            single_meteor_score,
            stemmer=SimpleNamespace(stem=functools.partial(stem_word, language=self.language)),
            wordnet=SimpleNamespace(synsets=synsets),
            alpha=self.alpha,
            beta=self.beta,
            gamma=self.gamma,
        )
        scores = [
            round(score(references.texts[reference], hypotheses.texts[hypothesis]) * ONE)
            for hypothesis, reference in zip(pairs.hypotheses, pairs.references, strict=True)
        ]
        rows = np.ones((len(pairing.hypotheses), self.width), np.int64)
        if self.refs == "mean":
            rows[:, _SCORE] = np.add.reduceat(scores, pairing.offsets[:-1])
            rows[:, _SCORE] //= np.diff(pairing.offsets)
        else:
            rows[:, _SCORE] = np.maximum.reduceat(scores, pairing.offsets[:-1])
        return rows

    @property
    def width(self) -> int:
        return 2

    def score(self, totals: Ints) -> Floats:
        return totals[:, _SCORE] / ONE / np.maximum(totals[:, _SEGMENTS], 1)

    def details(self, total: Ints) -> dict[str, float]:
        return {}

    def word_offsets(self, prepared: Spelt) -> Ints:
        return prepared.offsets

    @property
    def unspaced_remedy(self) -> str | None:
        return None if self.tokenize else super().unspaced_remedy

    def settings(self) -> dict[str, object]:
        wordnet = self._wordnet()
        return {
            "variant": f"nltk-{version('nltk')}",
            **self.options(),
            "tokenize": self._scheme,
            "synonyms": f"wordnet-{wordnet.edition}" if wordnet else False,
            "stem": stemmer_name(self.language),
            **({"case": "turkic"} if has_dotless_i(self.language) else {}),
        }

    @property
    def _is_english(self) -> bool:
        return self.language in (None, "en")

    @property
    def _scheme(self) -> Tokenize:
        return self.tokenize or ("treebank" if self._is_english else "unicode")

    def _wordnet(self) -> Any:
        # nltk takes a second to import, which listing the metrics should not.
        from paraeval.text.wordnet import open_wordnet

        return open_wordnet() if self._is_english and self.synonyms is not False else None


def _tokenize(batch: Batch, scheme: Tokenize) -> Spelt:
    from nltk.tokenize import NLTKWordTokenizer

    if scheme == "treebank":
        texts = list(map(NLTKWordTokenizer().tokenize, map(_detach_full_stops, batch.texts)))
    elif scheme == "unicode":
        texts = spell_words(batch.texts)
    else:
        texts = list(map(str.split, batch.texts))
    return Spelt(texts, running_totals(map(len, texts)))


def _detach_full_stops(text: str) -> str:
    """The tokenizer detaches only a text's last. nltk finds the others with a downloaded model."""
    text = " ".join(text.split())
    if "." not in text[:-1]:
        return text
    sentences = []
    for start, end in sentence_spans(text):
        stop = start + len(text[start:end].rstrip(_CLOSERS)) - 1
        is_lone_stop = stop > start and text[stop] == "." != text[stop - 1]
        sentences += [text[start:stop], text[stop:end]] if is_lone_stop else [text[start:end]]
    return " ".join(sentences)
