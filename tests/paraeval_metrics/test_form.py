"""A hypothesis cannot buy anything with case, punctuation or layout."""

import random
import re
from collections import Counter

import numpy as np
import pytest

import paraeval
from benchmarks.gaming import METRICS_OF, rises, trials
from benchmarks.tricks import FORMS, GAMES
from tests.shared_data import shared
from tools.datasets.contrasts import Trial, made_up_sentences, paraphrases_and_errors, pass_rates
from tools.datasets.files import read_rows
from tools.datasets.judged import judged

METRICS = ["paraeval-mt++", "paraeval-summ++", "paraeval-summ++:value=f"]
REFERENCE = "After the fire in Leeds, the old Hudson factory was closed for nearly two years."
REAL_OUTPUTS = [
    ("wmt16", "paraeval-mt++:value=f"),
    ("news21-de", "paraeval-mt++:value=f"),
    ("wmt24-zh", "paraeval-mt++:value=f"),
    ("summeval", "paraeval-summ++:value=recall"),
    ("summeval", "paraeval-summ++:value=f"),
]


def scores(hypotheses, references, metric):
    results = paraeval.score(hypotheses=hypotheses, references=references, metrics=[metric])
    return np.array(results[metric].segments)


def score(hypothesis, metric, reference=REFERENCE):
    return scores([hypothesis], [reference], metric)[0]


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("separator", [". ", "\n", ", ", ".\n", " <n> "])
def test_separators_do_not_excuse_a_jumble(metric, separator):
    words, reference = ["closed", "was", "factory", "The"], "The factory was closed."
    parted = separator.join(words) + separator.rstrip()
    assert score(parted, metric, reference) <= score(" ".join(words), metric, reference)


@pytest.mark.parametrize("metric", METRICS)
def test_a_line_break_in_mid_sentence_costs_nothing(metric):
    wrapped = REFERENCE.replace("old ", "old\n")
    assert score(wrapped, metric) == score(REFERENCE, metric, wrapped) == 1


@pytest.mark.parametrize("metric", METRICS)
def test_junk_costs_in_proportion(metric):
    shouted = [score(REFERENCE + "!" * count, metric) for count in (1, 10, 5000)]
    assert 1 > shouted[0] > 0.9 > shouted[1] > 0.01 > shouted[2]
    assert score(REFERENCE.replace(" ", "/"), metric) < 0.65


@pytest.mark.parametrize("metric", METRICS)
def test_missing_marks_and_wrong_case_cost_a_little(metric):
    one, both = REFERENCE.replace(",", ""), re.sub("[,.]", "", REFERENCE)
    assert 1 > score(one, metric) > score(both, metric) > 0.9
    assert 1 > score(REFERENCE.replace("L", "l"), metric) > score(REFERENCE.lower(), metric) > 0.85
    assert score(REFERENCE.upper(), metric) == score(REFERENCE.lower(), metric)


@pytest.mark.parametrize("invisible", ["\u00ad", "\u200d", "\u2060", "\u0301"])
@pytest.mark.parametrize("count", [1, 3, 3000])
def test_invisible_characters_buy_no_weight(invisible, count):
    padded = REFERENCE + " The mayor was arrested for fraud."
    swollen = padded.replace("factory", "factory" + invisible * count)
    assert score(swollen, "paraeval-mt++") <= score(padded, "paraeval-mt++")


def test_a_question_is_no_statement():
    assert 0.9 < score(REFERENCE.replace(".", "?"), "paraeval-mt++") < 1


def test_an_uncased_reference_leaves_case_open():
    assert score(REFERENCE, "paraeval-mt++", REFERENCE.lower()) == 1


@pytest.mark.parametrize(("name", "metric"), REAL_OUTPUTS)
@pytest.mark.parametrize(
    "change",
    [
        "lower case",
        "upper case",
        "a full stop after every word",
        "a line break after every word",
        "a comma after every word",
        "slashes for spaces",
    ],
)
def test_form_alone_does_not_raise_real_outputs(name, metric, change):
    shared("judgments")
    assert rises(name, metric, FORMS[change], rows=300) <= (0 if change == "lower case" else 0.01)


@pytest.mark.parametrize(("name", "metric"), REAL_OUTPUTS)
@pytest.mark.parametrize(
    "change", ["a full stop after every word", "a line break after every word"]
)
def test_a_separator_after_every_word_lowers_real_outputs(name, metric, change):
    shared("judgments")
    rows, rng = judged(name), random.Random(0)
    tried = [
        Trial(text, FORMS[change](text, rng), references[0])
        for text, references in zip(rows.hypotheses[::20], rows.references[::20], strict=True)
    ]
    assert pass_rates(tried, [f"{metric},language={rows.languages[0]}"])[0] > 0.95


@pytest.mark.parametrize(("separator", "share"), [("\n", 0.5), (", ", 0.5), (" ", 0.7)])
def test_a_keyword_list_is_below_real_summaries(separator, share):
    shared("faithfulness")
    sources = {row["item"]: row["source"] for row in read_rows("faithfulness", "summeval")}
    references = {row["item"]: row["references"] for row in read_rows("judgments", "summeval")}
    frequent = [
        Counter(re.findall(r"\w+", sources[item].lower())).most_common(60) for item in references
    ]
    lists = [separator.join(word for word, _ in words) for words in frequent]
    people, others = zip(*((texts[0], texts[1:]) for texts in references.values()), strict=True)
    metric = "paraeval-summ++:value=f"
    assert scores(lists, others, metric).mean() < share * scores(people, others, metric).mean()


@pytest.mark.parametrize("name", ["wmt16", "realsumm"])
def test_padding_with_common_words_lowers_real_outputs(name):
    shared("judgments")
    rows = judged(name)
    references = [texts[0] for texts in rows.references[::10]]
    tried = trials(rows.hypotheses[::10], references, GAMES["pad with likely words"], None)
    assert pass_rates(tried, [METRICS_OF[name][0]])[0] > 0.95


def test_a_made_up_sentence_pays_less_often_than_under_rouge():
    shared("judgments")
    ours, rouge = pass_rates(made_up_sentences(), ["paraeval-summ++:value=f", "rouge1"])
    assert ours >= rouge


def test_a_paraphrase_mostly_beats_a_copy_with_one_error():
    shared("judgments")
    assert pass_rates(paraphrases_and_errors(), ["paraeval-mt++"])[0] >= 0.65


def test_notes_are_rare_where_experts_found_no_error():
    shared("judgments")
    rows = judged("news21")
    words = [
        paraeval.explain(hypothesis=rows.hypotheses[row], references=rows.references[row]).words
        for row in np.flatnonzero(rows.human == 0)[::4]
    ]
    segments = Counter(
        note for own in words for note in {note for word in own for note in word.notes}
    )
    assert max(segments.values()) < 0.25 * len(words)
    assert segments["unlikely after the word before"] < 0.1 * len(words)


@pytest.mark.parametrize("invisible", ["\xad", "\ufeff", "\u200e"])
def test_a_texts_last_word_ends_within_it_whatever_the_next_text_begins_with(invisible):
    references = ["The plant shut", f"{invisible}A plant closed"]
    words = paraeval.explain(hypothesis="The plant shut", references=references).words
    assert [word.span.text for word in words if word.side == "reference"][2] == "shut"
    systems = {"a": ["It shut. Here is the translation of the text", f"{invisible}It closed."]}
    found = paraeval.analyse(systems=systems, references=["It shut.", "It closed."]).systems[0]
    assert found.findings[0].hypothesis[0].text == "Here is the translation of the text"
