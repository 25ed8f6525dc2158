"""Pairs of phrases that share foreign phrases, and how far their translations overlap."""

import glob
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from paraeval.arrays import Floats, Ints
from paraeval.tables.build.database import connect
from paraeval.tables.build.phrase_pairs import WORD_BITS

DISCOUNT = 0.6
"""Taken from the count of each phrase with each pivot, since a pair seen once is often a slip."""
SMOOTHING = 1.0
WEIGHT_POWER = 0.8
"""A language's say about a pair is this power of the rarer phrase's uses in it."""
LEAST_SHARE = 0.004
"""A pivot that translates less of a phrase's uses than this is ignored."""
PHRASES_PER_PIVOT = 60
LEAST_OVERLAP = 0.03

_UNIT = 2**32  # Sums are in fixed point, so that their order makes no difference.
_STEPS = (
    """CREATE TABLE counted AS
    SELECT head, tail, lang, "pivot", sum(uses)::BIGINT AS uses FROM extracted GROUP BY ALL""",
    # A longer phrase that is this rare tells nothing, and most phrases are such.
    f"""CREATE TABLE phrases AS
    SELECT (row_number() OVER (ORDER BY head, tail) - 1)::INTEGER AS phrase, *,
        head & {(1 << WORD_BITS) - 1} AS first_word,
        coalesce(nullif(tail >> {WORD_BITS}, 0), nullif(tail, 0),
            nullif(head >> {WORD_BITS}, 0), head) AS last_word
    FROM (SELECT head, tail, sum(uses)::BIGINT AS uses FROM counted GROUP BY ALL)
    WHERE uses >= 3 OR head >> {WORD_BITS} = 0""",
    """CREATE TABLE known AS
    SELECT phrase, lang, "pivot", counted.uses
    FROM counted JOIN phrases USING (head, tail)""",
    "DROP TABLE counted",
    f"""CREATE TABLE by_language AS
    SELECT phrase, lang, sum(uses)::BIGINT AS uses, sum(uses) ** {WEIGHT_POWER} AS weight
    FROM known GROUP BY phrase, lang""",
    """CREATE TABLE pivots AS
    SELECT lang, "pivot", sum(uses)::BIGINT AS uses FROM known GROUP BY ALL HAVING count(*) > 1""",
    f"""CREATE TABLE edges AS
    SELECT phrase, lang, "pivot", known.uses, by_language.weight,
        (known.uses - {DISCOUNT}) / (by_language.uses + {SMOOTHING}) AS share,
        known.uses / phrases.uses AS to_pivot, known.uses / pivots.uses AS from_pivot,
        first_word, last_word, tail = 0 AS is_short, head = first_word AS is_word
    FROM known JOIN pivots USING (lang, "pivot") JOIN by_language USING (phrase, lang)
        JOIN phrases USING (phrase)
    WHERE known.uses >= {LEAST_SHARE} * by_language.uses
    QUALIFY row_number() OVER (PARTITION BY lang, "pivot" ORDER BY known.uses DESC, phrase)
        <= {PHRASES_PER_PIVOT}""",
    "DROP TABLE known",
)
# Long phrases that begin or end alike add nothing to the pair of their other words.
_PAIRS = f"""
    SELECT a.phrase AS a, b.phrase AS b,
        sum((a.to_pivot * b.from_pivot * {_UNIT})::BIGINT) / {_UNIT} AS forward,
        sum((b.to_pivot * a.from_pivot * {_UNIT})::BIGINT) / {_UNIT} AS backward,
        sum((sqrt(a.share * b.share) * least(a.weight, b.weight) * {_UNIT})::BIGINT) / {_UNIT}
            AS weighted,
        bit_count(bit_or(1::BIGINT << (a.lang % 62))) AS languages,
        sum(least(a.uses, b.uses))::BIGINT AS support
    FROM edges a JOIN edges b ON a.lang = b.lang AND a."pivot" = b."pivot" AND a.phrase < b.phrase
    WHERE a.is_short AND b.is_short OR a.first_word != b.first_word AND a.last_word != b.last_word
    GROUP BY a.phrase, b.phrase, a.is_word, b.is_word
    HAVING CASE WHEN a.is_word AND b.is_word THEN weighted >= {LEAST_OVERLAP}
        ELSE weighted >= 8 * {LEAST_OVERLAP} AND support >= 3 END
    ORDER BY a, b"""


class Pivoted(NamedTuple):
    words: Ints  # [phrases, LONGEST_PHRASE], word numbers from 1, then zeros
    uses: Ints  # [phrases]
    a: Ints  # [pairs], a phrase
    b: Ints  # [pairs], a later phrase
    forward: Floats  # [pairs], Bannard and Callison-Burch's p(b|a)
    backward: Floats  # [pairs], p(a|b)
    overlap: Floats  # [pairs], from 0 to 1
    languages: Ints  # [pairs], in which the two share a pivot
    support: Ints  # [pairs], uses that the two have in common, pivot by pivot


def pivot(extracted: Mapping[str, list[Path]], folder: Path) -> None:
    """Join the Parquet files of each pivot language, and save the pairs for `read_pivoted`.

    In one language, overlap is the Bhattacharyya coefficient of two phrases' translations. It is
    averaged over the languages that have both, so a pair that owes its link to one ambiguous
    foreign word loses by every other language.
    """
    with connect(folder) as database:
        for number, name in enumerate(sorted(extracted)):
            # DuckDB takes each path for a pattern, and a folder such as `a=b` for a column.
            patterns = [glob.escape(str(file)) for file in extracted[name]]
            files = database.read_parquet(patterns, hive_partitioning=False)
            files.project(f"*, {number}::SMALLINT AS lang").create_view(f"language{number}")
        views = " UNION ALL ".join(f"FROM language{number}" for number in range(len(extracted)))
        database.execute(f"CREATE VIEW extracted AS {views}")
        for step in _STEPS:
            database.execute(step)
        pairs: dict[str, Any] = database.sql(_PAIRS).fetchnumpy()
        phrases: dict[str, Any] = database.sql("FROM phrases ORDER BY phrase").fetchnumpy()
        uses: dict[str, Any] = database.sql("FROM by_language").fetchnumpy()
    overlap = pairs.pop("weighted") / _shared_weight(uses, len(phrases["uses"]), pairs)
    kept = overlap >= LEAST_OVERLAP
    halves = [divmod(phrases[half], 1 << WORD_BITS)[::-1] for half in ("head", "tail")]
    np.savez(
        folder / "pairs.npz",
        words=np.stack([*halves[0], *halves[1]], axis=1),
        uses=phrases["uses"],
        overlap=overlap[kept],
        **{name: column[kept] for name, column in pairs.items()},
    )


def read_pivoted(folder: Path) -> Pivoted:
    with np.load(folder / "pairs.npz") as arrays:
        return Pivoted(**arrays)


def _shared_weight(
    uses: Mapping[str, NDArray[Any]], phrases: int, pairs: Mapping[str, NDArray[Any]]
) -> Floats:
    """Sum, over languages, the weight that `_PAIRS` gives each, whether it overlaps or not."""
    total = np.zeros(len(pairs["a"]))
    for language in np.unique(uses["lang"]):
        weight, own = np.zeros(phrases), uses["lang"] == language
        weight[uses["phrase"][own]] = uses["weight"][own]
        total += np.minimum(weight[pairs["a"]], weight[pairs["b"]])
    return total
