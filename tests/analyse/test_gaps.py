"""Where the gap between two systems comes from."""

import asyncio
import random
from statistics import fmean

import numpy as np
import pytest
from scipy import stats

import paraeval
from paraeval.runtime.limits import Limits
from paraeval_client import AsyncClient
from paraeval_client.errors import InputError, LimitError

NOUNS = "harbour teacher window garden engine letter bridge doctor river market".split()  # noqa: SIM905
SEGMENTS = 120


@pytest.fixture(scope="module")
def corpus():
    """`old` always says "moon" for "solar eclipse", and in the news it leaves outputs empty."""
    draw = random.Random(0)
    references = [
        f"The {' and the '.join(draw.sample(NOUNS, 1 + at % 4))} saw the "
        f"{'solar eclipse' if at % 3 == 0 else 'parade'}."
        for at in range(SEGMENTS)
    ]
    old = [text.replace("solar eclipse", "moon") for text in references]
    old = ["" if at < 60 and at % 5 == 1 else text for at, text in enumerate(old)]
    new = [
        text.replace("parade", "tractor") if at % 20 == 2 else text
        for at, text in enumerate(references)
    ]
    return {
        "systems": {"old": old, "new": new, "copy": old},
        "references": references,
        "metrics": ["paraeval-mt++", "chrf"],
        "groups": {"domain": ["news"] * 60 + ["chat"] * 60, "year": [2024, 2025] * 60},
    }


@pytest.fixture(scope="module")
def analysis(corpus):
    return paraeval.analyse(**corpus)


def test_the_parts_add_up_to_the_difference_of_the_scores(corpus, analysis):
    old, new = (
        paraeval.score(hypotheses=corpus["systems"][name], references=corpus["references"])
        for name in ("old", "new")
    )
    difference = new["paraeval-mt++"].score - old["paraeval-mt++"].score
    gap = analysis.gaps[0]
    assert (gap.baseline, gap.system, gap.metric) == ("old", "new", "paraeval-mt++")
    for parts in [[gap.whole], gap.problems, gap.lengths, *gap.groups.values()]:
        assert sum(part.count for part in parts) == SEGMENTS
        assert sum(part.contribution for part in parts) == pytest.approx(difference)
    news = gap.groups["domain"][0]
    assert (news.label, news.baseline) == (
        "news",
        pytest.approx(fmean(old["paraeval-mt++"].segments[:60])),
    )
    assert [part.label for part in gap.groups["year"]] == ["2024", "2025"]


def test_problems_and_lengths_name_their_segments(analysis):
    gap = analysis.gaps[0]
    assert analysis.systems[0].problems["empty"] == list(range(2, 61, 5))
    assert (gap.problems[0].label, gap.problems[0].count, gap.problems[0].baseline) == (
        "empty",
        12,
        0,
    )
    assert [part.label for part in gap.lengths] == [
        "5–6 words",
        "8–9 words",
        "11–12 words",
        "14–15 words",
    ]
    assert all(analysis.lengths.count(part.label) == part.count for part in gap.lengths)


def test_the_words_and_phrases_that_one_system_gets_right(corpus, analysis):
    gap = analysis.gaps[0]
    assert {part.label for part in gap.words[:2]} == {"solar", "eclipse"}
    for best in (gap.words[0], gap.phrases[0]):
        assert (best.count, best.baseline, best.system) == (40, 0, 1)
        assert 0.8 < best.interval.low < 1
    assert "solar" in gap.phrases[0].label
    words = sum(len(text.split()) for text in corpus["references"])
    assert sum(part.count for part in gap.frequencies) == words


def test_a_word_seen_twice_proves_nothing():
    references = ["They saw the eclipse.", "We missed the eclipse."] + ["It rained."] * 30
    old = [text.replace("eclipse", "tractor") for text in references]
    [gap] = paraeval.analyse(systems={"old": old, "new": references}, references=references).gaps
    [word] = gap.words
    assert (word.label, word.difference) == ("eclipse", 1)
    assert word.interval.low < 0


def test_intervals_are_those_of_scipys_bootstrap(corpus, analysis):
    old, new = (np.array(each.metrics["paraeval-mt++"].segments) for each in analysis.systems[:2])
    gap = analysis.gaps[0]
    for part, rows in [(gap.whole, slice(None)), (gap.groups["domain"][1], slice(60, None))]:
        theirs = stats.bootstrap([(new - old)[rows]], np.mean, method="percentile", random_state=0)
        low, high = theirs.confidence_interval
        assert part.interval == pytest.approx((low, high), abs=0.12 * (high - low))


def test_a_system_has_no_gap_to_its_copy(analysis):
    gap = analysis.gaps[1]
    assert (gap.system, gap.whole.difference, gap.whole.interval) == ("copy", 0, (0, 0))
    assert gap.words == gap.phrases == []


def test_all_pairs_with_another_baseline_and_outside_scores(corpus):
    scores = {"errors": {name: [len(name)] * SEGMENTS for name in corpus["systems"]}}
    options = {"metrics": None, "scores": scores, "baseline": "copy", "all_pairs": True}
    gaps = paraeval.analyse(**corpus | options, resamples=0).gaps
    assert [(g.baseline, g.system, g.whole.difference, g.whole.interval) for g in gaps] == [
        ("copy", "old", -1, None),
        ("copy", "new", -1, None),
        ("old", "new", 0, None),
    ]


def test_chunks_and_threads_change_nothing(corpus, analysis, monkeypatch):
    monkeypatch.setattr("paraeval.engine.chunks.CHUNK_CHARACTERS", 500)
    assert paraeval.analyse(**corpus, engine=paraeval.Engine(threads=3)) == analysis


def test_both_clients_give_what_the_function_gives(corpus, client):
    request = corpus | {"glossary": {"Parade": "parade", "Fluss": ["river", "stream"]}}
    expected = paraeval.analyse(**request)
    assert client.analyse(**request) == expected
    assert asyncio.run(AsyncClient(client.address).analyse(**request)) == expected
    assert expected.to_pandas()["empty"].tolist() == [12, 0, 12]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"systems": {}}, "needs systems"),
        ({"references": None}, "references or sources"),
        ({"systems": {"a": ["x"], "b": ["x", "y"]}}, "a has 1, b has 2"),
        ({"references": ["x"]}, "120 hypotheses but references for 1"),
        ({"groups": {"domain": ["x"]}}, "has 1 labels"),
        ({"language": "de"}, "seem to be in en"),
        ({"baseline": "newest"}, "choose from old, new, copy"),
    ],
)
def test_a_faulty_request_is_refused(corpus, change, message):
    with pytest.raises(InputError, match=message):
        paraeval.analyse(**corpus | change)


@pytest.mark.parametrize("limit", [{"words": 5}, {"segments": 200}, {"cells": 1000}])
def test_the_limits_hold_whatever_the_metrics(corpus, limit):
    engine = paraeval.Engine(limits=Limits(**limit))
    with pytest.raises(LimitError, match=f"PARAEVAL_MAX_{next(iter(limit)).upper()}"):
        paraeval.analyse(**corpus | {"metrics": ["chrf"]}, engine=engine)
