"""How one segment's score follows from its precision, recall and form against each reference."""

from paraeval.arrays import Floats
from paraeval.grading.weighing import FORM, PRECISION, RECALL, WEIGHTED_F
from paraeval.metrics.shared.overlap import Refs, Value

_COLUMNS = {"precision": PRECISION, "recall": RECALL, "f": WEIGHTED_F}


class Derivation:
    def __init__(self, values: Floats, value: Value, refs: Refs, recall_share: float) -> None:
        """`values` has a row of `rate`'s for each reference."""
        self._rows, self._value, self._share = values.tolist(), value, recall_share
        ranks = values[:, [_COLUMNS[value], WEIGHTED_F]].tolist()
        self.counted = [ranks.index(max(ranks))] if refs == "best" else range(len(ranks))

    def line(self) -> str:
        rows, column = [self._rows[at] for at in self.counted], _COLUMNS[self._value]
        if not any(row[column] for row in rows):
            return "score = 0, as no word earns credit"
        if len(rows) > 1:
            parts = " + ".join(f"{row[column]:#.4g}" for row in rows)
            meaning = f"the mean {self._value} over the references, each already × its form"
            return f"score = ({parts}) / {len(rows)}, {meaning}"
        [row] = rows
        form = f"already × form {row[FORM]:#.4g}"
        if self._value != "f":
            return f"score = {self._value} {row[column]:#.4g}, {form}"
        recall = f"{self._share:.4g} / recall {row[RECALL]:#.4g}"
        precision = f"{1 - self._share:.4g} / precision {row[PRECISION]:#.4g}"
        return f"score = 1 / ({recall} + {precision}), both {form}"

    def stakes(self, index: int) -> tuple[float, float]:
        """What the score lacks is these two, times what one reference's precision and recall lack.

        That is exact for F too, since 1 / F - 1 is linear in 1 / precision and 1 / recall.
        """
        stake = (index in self.counted) / len(self.counted)
        if self._value == "precision":
            return stake, 0.0
        row = self._rows[index]
        on_recall, on_precision = self._share * row[PRECISION], (1 - self._share) * row[RECALL]
        if self._value == "recall" or not on_precision:
            return 0.0, stake
        whole = on_recall + on_precision
        return stake * on_precision / whole, stake * on_recall / whole
