"""Scraps of awkward text, which reach the edges of the kernels' arrays under CI's bounds checks."""

import random

import pytest

import paraeval
from paraeval.metrics.registry import METRICS, NEURAL

SCRAPS = [
    *["not", "never", "n't", "un-", "unable", "the", "by", "was", "he", "from", "to", "nicht"],
    *".,!?-–$%()\"'<>\n \u200b\xad",
    *["...", "5", "-5", ".5", "1,000", "3-1", "twenty", "million", "km", "U.S.", "Mr.", "<b>"],
    *[
        "ing",
        "s",
        "ies",
        "café",
        "十",
        "二",
        "不",
        "万",
        "ß",
        "plant",
        "factory",
        "e-mail",
        "email",
    ],
]
PLAIN_WORDS = {"en": "", "de": "Das Werk ist geschlossen, weil ", "zh": "这家工厂去年就已经关闭了"}
OPTIONS = ["chrf:word_order=2", "rougeLsum:stem=true", "rougeW:compat=rouge155,stem=true"]


def texts(rng):
    sizes = rng.choices([0, 1, 2, 3, 5, 9, 30], k=300)
    return ["".join(rng.choice(SCRAPS) + rng.choice(["", " "]) for _ in range(n)) for n in sizes]


@pytest.mark.parametrize("spec", [*sorted(METRICS.keys() - NEURAL - {"meteor"}), *OPTIONS])
def test_a_score_does_not_depend_on_the_neighbouring_texts(spec):
    rng = random.Random(0)
    hypotheses, endings = texts(rng), texts(rng)
    references = [f"{own} the {ending}" for own, ending in zip(hypotheses, endings, strict=True)]
    spec += f"{',' if ':' in spec else ':'}language=en"
    forwards, backwards = (
        paraeval.score(
            hypotheses=hypotheses[::step],
            references=references[::step],
            sources=references[::step],
            metrics=[spec],
        )[spec].segments[::step]
        for step in (1, -1)
    )
    assert forwards == backwards


@pytest.mark.parametrize("language", ["en", "de", "zh"])
def test_what_analyse_points_at_lies_in_its_own_text(language):
    rng = random.Random(0)
    # The scraps are mostly English, and would be refused under another language.
    outputs, references = texts(rng), [PLAIN_WORDS[language] * 3 + text for text in texts(rng)]
    analysis = paraeval.analyse(systems={"a": outputs}, references=references, language=language)
    spans = [
        (outputs[finding.segment - 1], span)
        for finding in analysis.systems[0].findings
        for span in finding.hypothesis
    ]
    assert spans and all(text[span.start : span.end] == span.text for text, span in spans)
