"""The Cold Start scorer: queries, assessments and a run in, the official report out."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Literal

from paraeval.runtime.limits import Limits
from paraeval.scorers.arguments import check_choice, composed
from paraeval.scorers.measures import counted
from paraeval.scorers.slots import aggregates
from paraeval.scorers.slots.counting import Row, label_rows
from paraeval.scorers.slots.knowledge_base import resolve
from paraeval.scorers.slots.pool import Match, Pool
from paraeval.scorers.slots.queries import entry_points
from paraeval.scorers.uncertainty import estimate
from paraeval_client.errors import InputError, InputTypeError
from paraeval_client.results.slots import Assessment, Query, QueryChoice, Run, SlotsResult

_Penalty = Literal["ignored", "wrong"]


def slots(
    *,
    queries: Sequence[Query],
    assessments: Sequence[Assessment],
    run: Run,
    query_ids: Sequence[QueryChoice] = (),
    match: Match = "exact",
    unassessed: _Penalty = "ignored",
    duplicates: _Penalty = "wrong",
    baseline: Run | None = None,
    resamples: int = 0,
    seed: int = 0,
    errors: bool = False,
    limits: Limits | None = None,
) -> SlotsResult:
    """Score a run or a knowledge base. The defaults are the official 2016 policy.

    With `match="string"` or `"caseless"`, a fill that nobody assessed takes the best judgement of
    the same filler elsewhere. Intervals and tests resample LDC queries.
    """
    check_choice("match", match, Match)
    check_choice("unassessed", unassessed, _Penalty)
    check_choice("duplicates", duplicates, _Penalty)
    penalties = {"nominal": "ignored", "unassessed": unassessed, "duplicate": duplicates}
    unpenalized = {label for label, penalty in penalties.items() if penalty == "ignored"}
    # Hop-1 ids are hashes of the fillers as they were written, so the pool composes those itself.
    queries, query_ids, assessments, run, baseline = composed(
        (queries, query_ids, assessments, run, baseline), as_written=("filler", "place")
    )
    entries = entry_points(queries, query_ids)
    units = sorted({entry.query for entry in entries.values() if entry.last_hop >= 0})
    ignored: Counter[str] = Counter()
    pool = Pool(assessments, entries, match, ignored)
    if not pool.answers:
        raise InputError("there are no assessments for the queries to be scored")

    def variants_of(rows: list[Row]) -> list[aggregates.Variant]:
        return aggregates.variants({row.key: row.counts(unpenalized) for row in rows}, entries)

    limits = limits or Limits.from_environment()
    rows = _rows(run, pool, ignored, limits)
    sf, best, mean = variants = variants_of(rows)
    counts = [aggregates.by_query(variants, units)]
    if baseline is not None:
        baseline_rows = _rows(baseline, pool, Counter(), limits)
        counts.append(aggregates.by_query(variants_of(baseline_rows), units))
    ignored.update(
        f"{fill.label}_fills" for row in rows for fill in row.fills if fill.label in unpenalized
    )
    two_hops = any(parent for _, parent in sf.keys)
    scores = partial(aggregates.scores, two_hops=two_hops)
    return SlotsResult(
        summary=aggregates.summary(counts[0].sum(axis=0), two_hops),
        sf_rows=sf.rows(),
        ldc_max_rows=best.rows(),
        ldc_mean_rows=mean.rows(),
        ignored=counted(ignored),
        estimates=estimate(scores, counts, resamples=resamples, seed=seed),
        errors=[error for row in rows for error in row.errors()] if errors else [],
    )


def _rows(run: Run, pool: Pool, ignored: Counter[str], limits: Limits) -> list[Row]:
    if not isinstance(run, Run):
        raise InputTypeError(f"a run must be a Run, not {type(run).__name__}")
    if run.fills and run.knowledge_base:
        raise InputError("a run has fills or a knowledge base, not both")
    fills = run.fills or resolve(run.knowledge_base, pool.entries, ignored, limits)
    return label_rows(fills, pool, ignored)
