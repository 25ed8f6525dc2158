"""Sharing a model between callers. A plain function stands for the model, so no torch is needed."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paraeval.models.batching import Batcher
from paraeval.runtime.parallel import map_here


def run(batcher, texts):
    return [found for _, found in sorted(batcher.run(texts, list(map(len, texts))))]


@given(st.lists(st.text("ab", min_size=1, max_size=30)))
def test_every_item_gets_its_own_result_from_a_bounded_batch(texts):
    def model(batch):
        assert len(batch) == 1 or len(batch) * max(map(len, batch)) <= 20
        return [text.upper() for text in batch]

    assert run(Batcher(model, 20), texts) == [text.upper() for text in texts]


def while_busy(requests, fails=None):
    """Make the requests wait, in order, behind a first one. Return the batches and the outcomes."""
    batches, release = [], threading.Event()

    def model(batch):
        release.wait()
        batches.append(batch)
        if fails in batch:
            raise MemoryError
        return [text.upper() for text in batch]

    batcher, futures = Batcher(model, 20), []
    with ThreadPoolExecutor(len(requests)) as callers:
        for texts in requests:
            futures.append(callers.submit(run, batcher, texts))
            while len(batcher._waiting) < len(futures):
                release.wait(0.001)
        release.set()
    return batches, [future.exception() or future.result() for future in futures]


def test_waiting_callers_of_like_length_share_a_batch():
    batches, outcomes = while_busy([["x" * 20], ["abc"], ["y" * 10], ["de"], ["fgh"]])
    assert batches == [["x" * 20], ["abc", "de", "fgh"], ["y" * 10]]
    assert outcomes == [["X" * 20], ["ABC"], ["Y" * 10], ["DE"], ["FGH"]]


def test_a_short_request_does_not_wait_for_the_whole_of_a_long_one():
    batches, _ = while_busy([["x" * 20] * 5, ["abc"]])
    assert batches.index(["abc"]) == 1


def test_a_failed_batch_fails_only_the_caller_that_ran_it():
    _, outcomes = while_busy([["x" * 20], ["bad"], ["abc"]], fails="bad")
    assert isinstance(outcomes[1], MemoryError)
    assert outcomes[2] == ["ABC"]


def test_work_stops_between_batches_when_the_caller_has_gone():
    done = []

    def check():
        if done:
            raise TimeoutError

    batcher = Batcher(lambda batch: done.append(batch) or batch, 1)
    with pytest.raises(TimeoutError):
        list(map_here(lambda texts: run(batcher, texts), [list("abc")], check))
    assert len(done) == 1
    assert run(batcher, list("abc")) == list("abc")
