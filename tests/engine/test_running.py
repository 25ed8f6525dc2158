"""Chunks, threads, processes and memory."""

import gc
import os
import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest

from paraeval.engine import Engine
from paraeval.engine.chunks import split
from paraeval.runtime.parallel import map_in_order
from paraeval_client.segments import flatten_references, sized_texts

METRICS = ["bleu", "chrf:word_order=2,lowercase=true", "ter"]


def corpus(segments, distinct_references):
    hypotheses = [f"The cat number {number} sat on a mat" for number in range(segments)]
    references = [
        [f"cat {number % distinct_references} sat on the mat", *["a cat"] * (number % 3)]
        for number in range(segments)
    ]
    return {"hypotheses": hypotheses, "references": references}


@pytest.mark.parametrize("distinct_references", [7, 300])
def test_chunks_put_each_score_in_its_place(distinct_references, monkeypatch):
    request = corpus(300, distinct_references)
    whole = Engine().score(**request, metrics=METRICS)
    monkeypatch.setattr("paraeval.engine.chunks.CHUNK_CHARACTERS", 1000)
    assert Engine(threads=2).score(**request, metrics=METRICS) == whole


def test_segments_that_share_a_reference_share_a_chunk():
    references = [f"reference {number:0100}" for number in range(3000)] * 4
    chunks = list(split(sized_texts(references, ""), flatten_references(references), 250_000))
    prepared = sum(len(chunk.references().texts.distinct) for chunk in chunks)
    assert len(chunks) > 4
    assert prepared < 3000 + len(chunks)


def test_one_engine_serves_many_threads():
    engine, requests = Engine(threads=2), [corpus(size, 50) for size in (1, 40, 3000) * 3]

    def work(request):
        return engine.score(**request, metrics=METRICS)

    with ThreadPoolExecutor(4) as callers:
        assert list(callers.map(work, requests)) == list(map(work, requests[:3])) * 3


def test_progress_adds_up():
    done = []
    engine = Engine(threads=2).watched(done.append)
    engine.score(**corpus(9000, 9000), metrics=["bleu"])
    assert len(done) > 1
    assert sum(done) == 9000
    done.clear()
    texts = corpus(500, 1)["hypotheses"]
    engine.matrix(texts, texts, "chrf")
    assert len(done) > 1
    assert sum(done) == 500 * 500


def test_a_slow_metric_can_be_stopped_after_a_few_long_pairs():
    done = []
    engine = Engine().watched(done.append)
    texts = [" ".join(f"w{text}-{word}" for word in range(100)) for text in range(30)]
    engine.matrix(texts, texts, "ter")
    engine.score(hypotheses=texts, references=texts, metrics=["bleu", "ter"])
    assert max(done) < 20


def test_a_watcher_that_raises_stops_the_work():
    def stop(done):
        raise TimeoutError

    with pytest.raises(TimeoutError):
        Engine(threads=2).watched(stop).score(**corpus(9000, 9000), metrics=["bleu"])


def test_the_pool_reads_only_a_little_ahead():
    items = iter(range(1000))
    outcomes = map_in_order(str, items, 2)
    assert [next(outcomes), next(outcomes)] == ["0", "1"]
    outcomes.close()
    assert next(items) < 10


def test_many_small_calls_keep_no_memory_even_without_the_collector():
    engine, specs = Engine(), [*METRICS, "ter:normalized=true"]

    def held_after(numbers):
        for number in numbers:
            engine.score(hypotheses=[f"cat {number}"], references=[f"dog {number}"], metrics=specs)
        return tracemalloc.get_traced_memory()[0]

    held_after(range(5))
    gc.disable()
    tracemalloc.start()
    try:
        before = held_after(range(100))
        growth = held_after(range(100, 400)) - before
    finally:
        tracemalloc.stop()
        gc.enable()
    assert growth < 10_000


def test_two_processes_fill_one_cache_folder_and_a_third_adds_nothing(tmp_path):
    code = (
        "from paraeval.text.batch import Batch; from paraeval.text.survey import survey\n"
        "print(survey(Batch(['', 'a cat', '我们'])))"
    )

    def start():
        environment = os.environ | {"PARAEVAL_CACHE": str(tmp_path)}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen([sys.executable, "-c", code], env=environment, text=True, **pipes)

    rivals = [job.communicate() for job in [start(), start()]]
    filled = sorted(tmp_path.rglob("*"))
    assert [*rivals, start().communicate()] == [("[0 1 2]\n", "")] * 3
    assert filled and filled == sorted(tmp_path.rglob("*"))
