"""The shipped table and parameters against people's judgments."""

import pytest

from tests.shared_data import shared
from tools.datasets.judged import judged

shared("judgments")


def agreement(name, spec):
    return judged(name).agreement(judged(name).scores(spec))


@pytest.mark.parametrize(
    ("name", "metric"), [("wmt16", "paraeval-mt"), ("realsumm", "paraeval-summ")]
)
def test_the_table_helps_the_published_metrics(name, metric):
    assert agreement(name, metric) > agreement(name, f"{metric}:table=none")


@pytest.mark.parametrize(
    ("name", "spec", "best_peer"),
    [
        ("wmt15", "paraeval-mt++", 0.586),
        ("wmt16", "paraeval-mt++", 0.576),
        ("ted21", "paraeval-mt++", 0.099),
        ("news21", "paraeval-mt++", 0.104),
        ("realsumm", "paraeval-summ++", 0.538),
        ("pyrxsum", "paraeval-summ++", 0.599),
        ("summeval", "paraeval-summ++:value=f", 0.359),
    ],
)
def test_the_graded_metrics_beat_the_best_peer(name, spec, best_peer):
    assert agreement(name, spec) > best_peer


@pytest.mark.parametrize("name", ["wmt16-ru", "news21-de", "wmt24-cs", "wmt24-zh", "indicmt"])
def test_translations_out_of_english_beat_chrf(name):
    assert agreement(name, "paraeval-mt++") > agreement(name, "chrf")


@pytest.mark.parametrize(
    ("name", "value"), [("multi-coverage", "recall"), ("multi-focus", "precision")]
)
def test_summaries_in_other_languages_beat_rouge(name, value):
    assert agreement(name, f"paraeval-summ++:value={value}") > agreement(
        name, f"rouge1:value={value}"
    )
