"""Source texts, from every way in to a metric that reads them."""

import asyncio
import random
from dataclasses import replace
from types import SimpleNamespace

import pytest

import paraeval
from paraeval.engine import chunks
from paraeval.runtime.limits import Limits
from paraeval_client import Accumulator, AsyncClient, parts
from paraeval_client.errors import InputError, LimitError
from paraeval_client.integrations.transformers import ComputeMetrics
from paraeval_client.integrations.trl import Reward
from tests.sources.metrics import PREPARED

HYPOTHESES = ["a b x y", "a b x y", "c"]
REFERENCES = [["x", "y a"], "b", "z"]
SOURCES = ["a b c", "a", "a b c"]
COPIED, ADDED = [0.5, 0.25, 1.0], [0.5, 0.25, 0.0]
TEXTS = {"hypotheses": HYPOTHESES, "references": REFERENCES, "sources": SOURCES}
BOTH = ["copied", "added"]


def test_each_metric_reads_what_it_needs(scorer):
    results = scorer.score(**TEXTS, metrics=[*BOTH, "chrf"])
    assert (results["copied"].segments, results["copied"].score) == (COPIED, 4 / 9)
    assert (results["added"].segments, results["added"].score) == (ADDED, 3 / 9)
    for spec, unread in [("copied", "references"), ("chrf", "sources")]:
        assert scorer.score(**TEXTS | {unread: None}, metrics=[spec])[spec] == results[spec]
    needs = {metric.name: metric.needs for metric in scorer.list_metrics()}
    assert [needs[name] for name in results] == [
        ("sources",),
        ("references", "sources"),
        ("references",),
    ]


@pytest.mark.parametrize(
    ("spec", "changed", "message"),
    [
        ("copied", {"sources": None}, "copied needs sources"),
        ("added", {"sources": None}, "added needs sources"),
        ("added", {"references": None}, "added needs references"),
        ("chrf", {"references": None}, "chrf needs references"),
        ("copied", {"sources": SOURCES[:2]}, "3 hypotheses but 2 sources"),
        ("copied", {"sources": "abc"}, "sources must be a list"),
        ("copied", {"sources": ["a", None, "b"]}, r"sources\[1\] is NoneType"),
        ("copied", {"sources": ["今天天气很好"] * 3}, "most sources are in a script"),
    ],
)
def test_a_missing_or_wrong_input_is_named(scorer, spec, changed, message):
    with pytest.raises(InputError, match=message):
        scorer.score(**TEXTS | changed, metrics=[spec])


def test_sources_have_their_own_limit(scorer):
    long = {"hypotheses": ["meeting", "x"], "metrics": ["copied"]}
    assert scorer.score(**long, sources=["meeting " * 100_000] * 2)["copied"].segments == [1, 0]
    with pytest.raises(LimitError, match=r"sources\[1\] has 2,000,001 characters.*MAX_SOURCE_CH"):
        scorer.score(**long, sources=["a", "a" * (Limits.source_characters + 1)])


@pytest.mark.parametrize("seed", range(3))
def test_any_cutting_gives_the_same_scores_and_prepares_a_source_once(client, monkeypatch, seed):
    draw = random.Random(seed)

    def text(words):
        return " ".join(draw.choices("abcdefghijklmnop", k=draw.randint(1, words)))

    texts = {
        "hypotheses": [text(8) for _ in range(200)],
        "references": [[text(8) for _ in range(draw.randint(1, 3))] for _ in range(200)],
        "sources": draw.choices([text(30) for _ in range(12)], k=200),
    }
    specs = [*BOTH, "chrf"]
    total, copied = Accumulator(), []
    for row in range(200):
        alone = paraeval.score(**{k: v[row : row + 1] for k, v in texts.items()}, metrics=specs)
        total.add(alone)
        copied += alone["copied"].segments
    monkeypatch.setattr(chunks, "CHUNK_CHARACTERS", 150)
    monkeypatch.setattr(parts, "PART_CHARACTERS", 900)
    PREPARED.clear()
    results = paraeval.Engine(threads=4).score(**texts, metrics=specs)
    assert dict.fromkeys(texts["sources"], 1) == PREPARED
    assert results["copied"].segments == copied
    assert {k: replace(v, segments=[]) for k, v in results.items()} == total.results(paraeval)
    assert client.score(**texts, metrics=specs) == results
    registered = client.register(references=texts["references"], sources=texts["sources"])
    assert (
        client.score(hypotheses=texts["hypotheses"], references=registered, metrics=specs)
        == results
    )


def test_registered_sets_hold_sources(client, scorer):
    def segments(spec, **given):
        return scorer.score(hypotheses=HYPOTHESES[::-1], metrics=[spec], **given)[spec].segments

    both = client.register(references=REFERENCES, sources=SOURCES).take([2, 1, 0])
    alone = client.register(sources=SOURCES).take([2, 1, 0])
    plain = client.register(references=REFERENCES).take([2, 1, 0])
    assert len({both.id, alone.id, plain.id, client.register(sources=["a"] * 3).id}) == 4
    assert segments("copied", sources=alone) == COPIED[::-1]
    assert segments("copied", references=both, sources=["c", "z", "z"]) == [1, 0, 0]
    for given in [
        {"references": both},
        {"references": replace(both, id="evicted")},
        {"references": both, "sources": both},
        {"references": plain, "sources": alone},
        {"references": plain, "sources": SOURCES[::-1]},
        {"references": REFERENCES[::-1], "sources": alone},
    ]:
        assert segments("added", **given) == ADDED[::-1]
    with pytest.raises(InputError, match="added needs references"):
        segments("added", sources=alone)
    with pytest.raises(InputError, match="added needs sources"):
        segments("added", references=plain)
    with pytest.raises(InputError, match="3 rows but 1 sources"):
        client.register(references=REFERENCES, sources=["a"])


def test_streams_and_asyncio(client):
    batch = TEXTS | {"metrics": BOTH}
    wanted = paraeval.score(**batch)
    assert list(client.stream([batch] * 2)) == [wanted] * 2
    assert asyncio.run(AsyncClient(client.address).score(**batch)) == wanted


def test_matrices_and_selection(scorer):
    sides = {"hypotheses": ["a b", "a b"], "references": ["a", "b", "a b"], "metric": "added"}
    assert scorer.pairwise(**sides, sources=["a", "b"]) == [[0, 0.5, 0.5], [0.5, 0, 0.5]]
    assert scorer.pairwise(**sides, sources="z") == [[0.5, 0.5, 1]] * 2
    with pytest.raises(InputError, match="needs sources"):
        scorer.pairwise(**sides)
    with pytest.raises(InputError, match="reads no references"):
        scorer.pairwise(**sides | {"metric": "copied"}, sources="a")
    candidates = {"hypotheses": ["x y", "a y", "a b"], "sources": "a b"}
    assert scorer.mbr(**candidates, metric="copied").expected_scores == [0, 0.5, 1]
    assert scorer.mbr(**candidates, metric="added").hypothesis == "x y"


def test_explanations_point_into_the_source_as_given(scorer):
    source = "cafe\u0301 shut"
    copied = scorer.explain(hypothesis="it shut", sources=source, metric="copied")
    assert (copied.score, copied.source, copied.references) == (0.5, source, [source])
    assert [(each.reference.start, each.reference.text) for each in copied.matches] == [(6, "shut")]
    added = scorer.explain(hypothesis="it shut", references="it", sources=source, metric="added")
    assert (added.score, added.references, added.words[0].span.start) == (0.5, ["it"], 6)


def test_studies(scorer):
    systems = {"one": HYPOTHESES, "two": ["a", "a", "a"]}
    compared = scorer.compare(
        systems=systems, sources=iter(SOURCES), metrics=["copied"], resamples=0
    )
    assert [each.metrics["copied"].score for each in compared.systems] == [4 / 9, 1]
    for spec, human, references in [("copied", COPIED, None), ("added", ADDED, REFERENCES)]:
        texts = TEXTS | {"references": references}
        study = scorer.correlate(**texts, human=human, metrics=[spec], resamples=0)
        assert study.metrics[spec].segments == human


def test_rewards(scorer):
    assert Reward("copied", scorer=scorer)(completions=HYPOTHESES, source=SOURCES) == COPIED
    reward = Reward("added", source_column="article", scorer=scorer)
    given = {"completions": HYPOTHESES, "references": REFERENCES}
    assert reward(**given, article=[SOURCES[0], None, SOURCES[2]]) == [0.5, None, 0.0]
    with pytest.raises(InputError, match="no column 'article'.*source_column"):
        reward(**given)


def test_a_reward_of_several_metrics_reads_the_columns_of_all(scorer):
    reward = Reward({"copied": 2, "added": 1}, scorer=scorer)
    given = {"completions": HYPOTHESES, "references": [*REFERENCES[:2], None]}
    assert reward(**given, source=SOURCES) == [1.5, 0.75, None]


def test_compute_metrics_finds_each_row_s_source():
    tokenizer = SimpleNamespace(decode=lambda ids, **_: bytes(ids).decode())

    def evaluation(inputs=None):
        predictions, labels = ([list(t.encode()) for t in ts] for ts in (HYPOTHESES, "xbz"))
        return SimpleNamespace(predictions=predictions, label_ids=labels, inputs=inputs)

    given = {"references": REFERENCES[::-1], "sources": SOURCES[::-1]}
    compute = ComputeMetrics(tokenizer, BOTH, **given)
    assert compute(evaluation()) == {"copied": 4 / 9, "added": 3 / 9}
    compute = ComputeMetrics(tokenizer, ["copied"])
    assert compute(evaluation([list(text.encode()) for text in SOURCES])) == {"copied": 4 / 9}
    with pytest.raises(InputError, match="include_for_metrics"):
        compute(evaluation())


@pytest.mark.torch
def test_torchmetrics():
    from paraeval_client.integrations.torchmetrics import CorpusScore

    metric = CorpusScore("copied")
    metric.update(HYPOTHESES[:1], sources=SOURCES[:1])
    metric.update(HYPOTHESES[1:], sources=SOURCES[1:])
    assert metric.compute().item() == pytest.approx(4 / 9)


def test_batch_scorer():
    columns = {"hypothesis": [*HYPOTHESES, "a"], "text": [*SOURCES, None]}
    scorer = paraeval.BatchScorer(metrics=["copied"], source_column="text")
    assert scorer(columns) == {"copied": [*COPIED, None]}
