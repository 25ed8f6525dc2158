import pickle

import dask.bag
import pyarrow
import pytest

import paraeval
from paraeval_client import Accumulator
from paraeval_client.errors import InputError

BATCH = {
    "hypothesis": ["the red fox ran", "good night", ""],
    "references": [["the red fox ran home", "a fox ran"], ["good night"], ["nothing"]],
}
METRICS = ["bleu", "rougeL"]


@pytest.fixture(scope="module")
def whole():
    return paraeval.score(
        hypotheses=BATCH["hypothesis"], references=BATCH["references"], metrics=METRICS
    )


@pytest.mark.parametrize("kind", [dict, pyarrow.table])
def test_a_pickled_scorer_maps_columns_to_scores(whole, kind):
    scorer = pickle.loads(pickle.dumps(paraeval.BatchScorer(metrics=METRICS)))
    assert scorer(kind(BATCH)) == {spec: result.segments for spec, result in whole.items()}
    assert scorer({"hypothesis": [], "references": []}) == {"bleu": [], "rougeL": []}


def test_parts_from_a_dask_pipeline_join_into_the_corpus_score(whole):
    scorer, total = paraeval.BatchScorer(metrics=METRICS), Accumulator()
    rows = dask.bag.from_sequence(list(zip(*BATCH.values(), strict=True)), npartitions=3)
    measured = rows.starmap(
        lambda text, wanted: scorer.measure(hypotheses=[text], references=[wanted])
    )
    for parts in measured.compute(scheduler="threads"):
        total.add(parts)
    assert total.results(paraeval)["bleu"].score == whole["bleu"].score


@pytest.mark.parametrize(
    ("batch", "cause"),
    [
        ({"prediction": ["a"], "references": ["a"]}, "no column 'hypothesis'"),
        ({"hypothesis": "a", "references": ["a"]}, "batched=True"),
        ({"hypothesis": ["har@@ bour", "fer@@ ry"], "references": ["a", "b"]}, "subword mark"),
    ],
)
def test_a_wrong_batch_is_refused(batch, cause):
    with pytest.raises(InputError, match=cause):
        paraeval.BatchScorer(metrics=["bleu"])(batch)
