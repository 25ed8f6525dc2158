"""A Hugging Face model for natural language inference."""

from itertools import islice
from pathlib import Path

from paraeval.metrics.support.judge.checker import Checker
from paraeval.metrics.support.judge.judge import Judge, Judgment, Statement
from paraeval.metrics.support.recognisers.alignment import Aligner
from paraeval.metrics.support.recognisers.recogniser import Account, Pairs, SlowRecogniser
from paraeval.models.encoder import Encoder
from paraeval.models.pinned import Pretrained
from paraeval.text.batch import Batch
from paraeval.text.spans import span_of
from paraeval_client.results.entailment import Finding, Reason


class Neural(SlowRecogniser):
    """Inference models learn from single sentences, and reject most hypotheses of several.

    So the judge of claims reads each claim beside its evidence, and the least entailed one decides.
    """

    def __init__(self, source: Path) -> None:
        self._model = Encoder(Pretrained(source.as_posix(), classifier=True))
        checker = Checker(self._model, str(source), is_fitted=False)
        self._judge = Judge(Aligner(None, "en"), lambda _: [checker])

    @property
    def settings(self) -> dict[str, object]:
        model = self._model.checksum
        return {"recogniser": "neural", "model": model, "marks": "text", "unit": "judged-claim"}

    def accounts(self, texts: Batch, hypotheses: Batch, pairs: Pairs) -> list[Account]:
        sources, stated = self._judge.sources(texts), []
        for text, own, is_worded in zip(
            *pairs, self.have_words(texts, hypotheses, pairs), strict=True
        ):
            said, source = hypotheses.texts[own], sources[text]
            whole = Statement((0, len(said)), said, source.language, source)
            stated.append((self._judge.statements(said, source) or [whole]) if is_worded else [])
        judgments, accounts = self._judge.judge([each for own in stated for each in own]), []
        for text, own, claims in zip(*pairs, stated, strict=True):
            judged = zip(claims, islice(judgments, len(claims)), strict=True)
            found = (
                self._account(*each, hypotheses.texts[own], texts.texts[text]) for each in judged
            )
            accounts.append(
                min(found, key=lambda each: each.probability, default=Account(0.0, [], []))
            )
        return accounts

    def _account(self, claim: Statement, judgment: Judgment, hypothesis: str, text: str) -> Account:
        shares = judgment.answer.labels.tolist() if judgment.answer else []
        claimed = span_of(hypothesis, claim.span)
        findings = [Finding("passage", claimed, span_of(text, each)) for each in judgment.evidence]
        return Account(judgment.chance, list(map(Reason, self._model.labels, shares)), findings)
