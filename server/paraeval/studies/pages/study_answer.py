"""The one answer with which the page of a correlation study opens."""

from paraeval.studies.correlate.study_tables import LEVEL_TITLES, STATISTIC_TITLES, ranked_metrics
from paraeval_client.results.studies import SingleStudy


def study_answer(study: SingleStudy, human: str) -> list[str]:
    """Which metric agrees best, and how surely: by the WMT tasks, or else at the finest level."""
    level = next((own for own in ("item", "group") if own in study.ranked_by), "pooled")
    statistic = study.ranked_by.get(level, "pearson")
    if study.tasks:
        where, measure = "Over all tasks", "a weighted mean of"
        values, ranks = study.tasks[0].values, study.tasks[0].ranks
    else:
        where, measure = LEVEL_TITLES[level], STATISTIC_TITLES[statistic]
        found = {name: getattr(own, level) for name, own in ranked_metrics(study, level).items()}
        values = {name: getattr(own, statistic) for name, own in found.items()}
        ranks = {name: own.rank for name, own in found.items() if own.rank}
    if values.get(best := next(iter(values), "")) is None:
        return [f"Agreement with {human} is undefined."]
    kind = ", a trivial baseline," * (study.metrics[best].kind == "baseline")
    line = f"{where}, {best}{kind} agrees best with {human}: {measure} {values[best]:z.3f}."
    others = [name for name in values if name in ranks and name != best]
    if rivals := [name for name in others if ranks[name] == 1]:
        return [f"{line} Its lead over {', '.join(rivals)} could be chance."]
    return [f"{line} Its lead over {others[0]} is significant." if others else line]
