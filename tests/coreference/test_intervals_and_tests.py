import numpy as np
import pytest
from scipy.stats import bootstrap, permutation_test

import paraeval
from benchmarks.suites.coreference import linked_mentions
from paraeval.report.annotations import print_notes
from paraeval_client.errors import LimitError
from paraeval_client.results.coreference import AnaphoraDocument, EntityMention

CHAIN = [(at, at) for at in range(10)]


def corpus(lengths):
    return {f"d{number:03}": [CHAIN[:length]] for number, length in enumerate(lengths)}


def mention_f1(lengths, axis=-1):
    return 2 * lengths.sum(axis) / (lengths + len(CHAIN)).sum(axis)


def test_the_interval_is_scipys_over_documents():
    lengths = np.random.default_rng(0).integers(1, 11, 100)
    result = paraeval.coref(key=corpus([10] * 100), response=corpus(lengths), resamples=4000)
    theirs = bootstrap([lengths], mention_f1, method="percentile", rng=0).confidence_interval
    assert result.estimates["mentions.f1"].interval == pytest.approx(theirs, abs=0.005)
    assert result.estimates["conll.f1"].score == pytest.approx(result.conll.f1)


def test_the_paired_test_is_scipys():
    better, worse = np.array([9, 8, 10, 7, 9, 4, 8]), np.array([5, 9, 6, 4, 7, 5, 3])
    result = paraeval.coref(key=corpus([10] * 7), response=corpus(better), baseline=corpus(worse))
    theirs = permutation_test(
        [better, worse], lambda a, b: mention_f1(a) - mention_f1(b), permutation_type="samples"
    )
    assert result.estimates["mentions.f1"].p_value == pytest.approx(theirs.pvalue)
    assert result.estimates["mentions.f1"].baseline == pytest.approx(mention_f1(worse))


def test_a_system_against_its_copy_gives_p_1():
    response = corpus([3, 5, 7])
    key, found = linked_mentions(300, wrong=0.3)
    for result in (
        paraeval.coref(key=corpus([10] * 3), response=response, baseline=response),
        paraeval.entity_discovery(key=key, response=found, baseline=found, resamples=30),
    ):
        assert {estimate.p_value for estimate in result.estimates.values()} == {1}


def test_across_documents_the_interval_holds_the_score_and_a_worse_system_is_told():
    key, good = linked_mentions(3000, wrong=0.2)
    _, bad = linked_mentions(3000, wrong=0.4)
    result = paraeval.entity_discovery(key=key, response=good, baseline=bad, resamples=100)
    for name in ("muc", "bcub", "ceafm", "ceafe", "typed_ceafm", "conll"):
        estimate = result.estimates[f"{name}.f1"]
        assert estimate.score == pytest.approx(getattr(result, name).f1)
        assert estimate.interval.low < estimate.score < estimate.interval.high
        assert estimate.p_value < 0.02


def test_without_links_between_documents_both_ways_of_drawing_give_one_interval():
    lengths = np.random.default_rng(0).integers(1, 11, 60)
    sides = {"key": corpus([10] * 60), "response": corpus(lengths)}
    listed = {
        side: [EntityMention(name, *span, name) for name in chains for span in chains[name][0]]
        for side, chains in sides.items()
    }
    within = paraeval.coref(**sides, resamples=2000).estimates
    across = paraeval.entity_discovery(**listed, resamples=500).estimates
    for name in ("muc.f1", "bcub.f1", "ceafe.f1", "lea.f1"):
        assert across[name].interval == pytest.approx(within[name].interval, abs=0.015)


@pytest.mark.parametrize("documents", [1, 9, 10])
def test_an_interval_needs_ten_documents(documents, capsys):
    key, response = corpus([10] * documents), corpus(range(1, documents + 1))
    result = paraeval.coref(key=key, response=response, resamples=100)
    assert (result.estimates["muc.f1"].interval is None) == (documents < 10)
    print_notes([result], details=True, more="")
    assert ("fewer than ten" in capsys.readouterr().out) == (documents < 10)


def test_a_draw_with_nothing_to_detect_is_not_a_failure():
    key = {
        "a": AnaphoraDocument(pleonastic=[(0, 0)]),
        **dict.fromkeys("bcdefghij", AnaphoraDocument()),
    }
    estimates = paraeval.anaphora(key=key, response=key, resamples=100).estimates
    assert {name: one.interval for name, one in estimates.items()} == {"pleonastic.f1": (1, 1)}


def test_resampling_past_the_limit_is_refused():
    key, response = linked_mentions(5000, wrong=0.2)
    with pytest.raises(LimitError, match="ask for at most"):
        paraeval.entity_discovery(key=key, response=response, resamples=100_000)
