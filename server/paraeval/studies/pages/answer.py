"""The sentences with which the page of systems opens."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from markupsafe import Markup

from paraeval.studies.pages.standings import Lead


def who_leads(leads: Sequence[Lead]) -> Markup:
    """Such as "A leads on bleu and chrf; B leads on ter." """
    led: dict[tuple[str | None, ...], list[str]] = defaultdict(list)
    for lead in leads:
        led[(lead.leader,) if lead.margin else (lead.leader, lead.runner_up)].append(lead.metric)
    clauses = [
        Markup("{} {} on {}").format(
            _listed(names), "leads" if len(names) == 1 else "tie", _listed(metrics)
        )
        for names, metrics in led.items()
    ]
    return Markup("; ").join(clauses) + "."


def how_surely(leads: Sequence[Lead]) -> Markup:
    """Such as "The lead over the runner-up is significant on bleu, but not on chrf." """
    leads = [lead for lead in leads if lead.margin]
    sure = [lead.metric for lead in leads if lead.test and lead.test.winner]
    unsure = [lead.metric for lead in leads if lead.test and not lead.test.winner]
    if not leads:
        return Markup()
    if sure and unsure:
        verdict = Markup("is significant on {}, but not on {}").format(
            *map(_listed, (sure, unsure))
        )
    elif sure:
        verdict = Markup("is significant" + " on each" * (len(sure) > 1))
    elif unsure:
        verdict = Markup(f"is not significant{' on any' * (len(unsure) > 1)}, so it may be chance")
    else:
        verdict = Markup("was not tested")
    return Markup("The lead over the runner-up {}.").format(verdict)


def _listed(names: Iterable[object]) -> Markup:
    *others, last = [Markup("<bdi>{}</bdi>").format(name) for name in names]
    return Markup(", ").join(others) + " and " + last if others else last
