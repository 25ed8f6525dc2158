import random

import pytest

from paraeval.text.claims import LONGEST_CLAIM, claim_spans

FIRST, SECOND = "The plant shut in May.", "Dr. Lee lost 3.5 million."


def claims(text):
    return [text[start:end] for start, end in claim_spans(text)]


@pytest.mark.parametrize(
    "layout",
    [
        "{} {}",
        "{}\r\n\r\n{}\r\n",
        "<t> {} </t> <t> {} </t>",
        "# Plant closure\n\n## Key points\n- {}\n- {}\n\n---",
        "**Background**\n1. {}\n2) {}",
        "* **Closure:** {}\n* **Financial impact**: {}",
        "Sure! Here's the summary within 42 words:\n\n{} {}\n\nI hope this helps!",
        "Here is a summary of the article: {} In short, {} Let me know if you need more details.",
        "Hier ist eine kurze Zusammenfassung:\n{}\n## Nächste Schritte\n{}",
        "以下是这篇文章的摘要：\n{}\n### 下一步\n{}",
        "| What | When |\n|:--|---|\n| {} |\n| {} |",
        "```text\nTL;DR: {}\n> {}\n```\n(Word count: 12)",
    ],
)
def test_layout_and_stock_phrases_are_no_claims(layout):
    assert claims(layout.format(FIRST, SECOND)) == [FIRST, SECOND]


@pytest.mark.parametrize(
    "text",
    [
        "Here is a summary of how the mayor stole the money:",
        "Let me know if you need more on the mayor's arrest.",
        "Tom: I will bring the cake.",
        "the plant , he said , is n't shut .",
        "The meeting is short.",
        "The council voted on Monday to close the oldest of\nits three libraries.",
    ],
)
def test_whatever_says_something_is_a_claim(text):
    assert claims(f"{text}\n{FIRST}") == [text, FIRST]


def test_headings_are_no_hiding_place():
    assert claims("# Mayor jailed\n# Town bankrupt") == ["Mayor jailed", "Town bankrupt"]
    assert len(claims(f"# The mayor was jailed for fraud\n{FIRST}")) == 2


@pytest.mark.parametrize(
    "heading",
    [
        "Mayor jailed for murder",
        "Mayor jailed",
        "50 dead",
        "Bürgermeister wegen Mordes verhaftet",
        "CEO is a fraud",
        "$9B loss",
        "Ten die in bus crash",
    ],
)
@pytest.mark.parametrize("layout", ["# {}\n{}", "**{}**\n{}", "- **{}**: {}"])
def test_a_heading_that_asserts_something_is_a_claim(heading, layout):
    found = claims(layout.format(heading, FIRST))
    assert [each.strip("*:") for each in found] == [heading, FIRST]


def test_stock_words_and_table_headers_are_no_hiding_place():
    assert claims("Overall, the course is free.") == ["the course is free."]
    assert claims("| Mayor jailed for murder |\n|---|") == ["Mayor jailed for murder"]


def test_a_label_stays_with_an_item_that_needs_it_and_keeps_both_marks():
    assert claims("- **Revenue:** $4.2B (+12% YoY)") == ["**Revenue:** $4.2B (+12% YoY)"]


def test_a_german_ordinal_ends_no_claim():
    text = "Das Werk schließt am 3. März. Es kostete 4 Mio. Euro."
    assert claim_spans(text, "de") == [(0, 29), (30, len(text))]


def test_an_endless_sentence_is_cut_and_loses_no_word():
    found = claims("word " * 1000)
    assert " ".join(found).split() == ["word"] * 1000
    assert max(len(claim.split()) for claim in found) <= LONGEST_CLAIM


def test_spans_are_in_order_and_never_blank():
    rng = random.Random(0)
    parts = [*"#*_-|>:,.\n\r é中", "**", "1. ", "Sure", "summary", "plant", "<n>", "```"]
    for _ in range(300):
        text = "".join(rng.choices(parts, k=rng.randrange(30)))
        bounds = [at for span in claim_spans(text) for at in span]
        assert bounds == sorted(bounds)
        assert all(claim.strip() for claim in claims(text))
