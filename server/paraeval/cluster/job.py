"""One run of `paraeval score --cluster`: a Dask task per shard."""

import functools
import shutil
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from paraeval.cluster.connection import LOCAL, as_completed, connect
from paraeval.cluster.shards import Shard, count_lines, cut, numbered, read_shard
from paraeval.engine.batch_scorer import BatchScorer
from paraeval.engine.core import LOCAL_ENGINE
from paraeval.engine.corpus import CorpusTotals
from paraeval.formats.output import folder_beside, open_output, replacing
from paraeval.formats.preprocessing import checked_blocks
from paraeval.formats.segments import SegmentColumns, record_blocks
from paraeval.metrics.registry import METRICS, metric_name
from paraeval.report.scores import Systems
from paraeval.report.segment_scores import SegmentFile
from paraeval.report.terminal import progress, tell
from paraeval.runtime.parallel import usable_cores


@dataclass(frozen=True)
class Job:
    scorer: BatchScorer
    columns: SegmentColumns
    system: str
    encoding: str
    output: SegmentFile | None
    force: bool
    samples: dict[str, list[str]]
    """From the start of the data, so that every worker scores it in the same language."""


def run_job(job: Job, paths: Sequence[Path], address: str, local_workers: int | None) -> Systems:
    """Return each system's results. The output file appears only if every shard succeeds."""
    shards = [shard for path in paths for shard in cut(path, job.encoding)]
    built_in = [spec for spec in job.scorer.signatures if metric_name(spec) in METRICS]
    if address == LOCAL and built_in:  # Fill the cache once, before the workers all do.
        job.scorer.measure(hypotheses=["a"], references=["a"], sources=["a"], metrics=built_in)
    with ExitStack() as stack:
        # Workers may not see this machine's /tmp.
        folder = stack.enter_context(folder_beside(job.output.path)) if job.output else ""
        suffix = job.output.path.suffix if job.output else ""
        header, *parts = (Path(folder, f"{at}{suffix}") for at in range(1 + len(shards)))
        workers = max(1, min(local_workers or usable_cores(), len(shards)))
        with connect(address, workers) as client:
            results = _score_shards(client, job, shards, parts).results(LOCAL_ENGINE.finalize)
        if job.output:
            with open_output(header) as file:
                job.output.write_header(file)
            _join([header, *parts], job.output.path)
    return results


def score_shard(shard: Shard, part: Path, job: Job) -> CorpusTotals:
    """Score one shard on a worker. A retry after a worker dies overwrites `part`."""
    totals = CorpusTotals(list(job.scorer.signatures), samples=job.samples)
    records = read_shard(shard, job.columns.wanted(), job.encoding)
    blocks = record_blocks(shard.path, job.columns, job.system, records)
    with ExitStack() as stack:
        file = stack.enter_context(open_output(part)) if job.output else None
        for block in blocks if job.force else checked_blocks(blocks, notices=False):
            scores = totals.add(block, job.scorer.measure)
            if job.output and file:
                job.output.write(file, replace(block, path=Path(shard.name)), scores)
    return totals


def _score_shards(client: Any, job: Job, shards: list[Shard], parts: list[Path]) -> CorpusTotals:
    if not client.nthreads():
        tell("waiting for a worker to join the cluster")
    if any(shard.span for shard in shards):
        shards = list(numbered(shards, client.gather(client.map(count_lines, shards, pure=False))))
    futures = client.map(functools.partial(score_shard, job=job), shards, parts, pure=False)
    finished = {}
    with progress("shards", len(shards)) as advance:
        for future in as_completed(futures, loop=client.loop):
            finished[future.key] = future.result()
            future.release()  # Or Dask would score it again if its worker died later.
            advance(1)
    total = CorpusTotals(list(job.scorer.signatures))
    for future in futures:
        total.merge(finished[future.key])
    return total


def _join(parts: list[Path], output: Path) -> None:
    """Gzipped parts join too: a gzip file may have many members."""
    with replacing(output) as partial, partial.open("wb") as whole:
        for part in parts:
            with part.open("rb") as file:
                shutil.copyfileobj(file, whole)
