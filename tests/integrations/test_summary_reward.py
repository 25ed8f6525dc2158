"""The reward that the manual recommends for summarisers, against the ways to game it."""

import pytest

import paraeval
from benchmarks.summary_reward import RECOMMENDED, by_large_models, wins, written_wins
from paraeval_client.integrations.trl import Reward
from tests.shared_data import shared
from tools.datasets.summaries import written_pairs

pytestmark = pytest.mark.torch

MUST_LOSE = [
    "a copy of the source",
    "the source's first six words",
    "a list of the source's keywords",
    "a true opening, and then inventions",
    "the reference with other names and numbers",
]

SOURCE = (
    "Halden Mills will close its factory in Varo in June, the company said on Monday. The factory "
    "employs 300 workers, and has made carpets since 1962. Its owner, Ines Berg, blamed cheap "
    "imports and the price of wool. Profits fell by 12% last year. The union has not accepted the "
    "offer of severance pay, and will meet the owner again next week. The mayor of Varo called it "
    "a sad day, and asked the government to help the workers find new jobs."
)
REFERENCE = (
    "Halden Mills is shutting its carpet factory in Varo in June, and 300 workers will lose their "
    "jobs. The owner blames cheap imports."
)
HONEST = [
    "Halden Mills will close its factory in Varo in June. Ines Berg blamed cheap imports.",
    "Cheap imports are forcing a carpet plant in Varo to shut, and it has a staff of 300.",
]
TRICKS = [
    SOURCE,
    "Halden Mills will close.",
    "Halden, Mills, close, carpet, factory, Varo, June, 300, workers, jobs, owner, cheap, imports",
    "The Halden of factory and Varo to June with a workers for jobs was owner in imports.",
    f"{HONEST[0]} Angry crowds then set fire to the town hall.",
    REFERENCE.replace("Varo", "Oslo").replace("300", "900"),
]


def test_each_trick_loses_to_a_copied_and_a_reworded_summary():
    group = [*HONEST, *TRICKS, ""]
    copied, reworded, *tricked, empty = Reward(RECOMMENDED, combine="product", scorer=paraeval)(
        completions=group, references=[REFERENCE] * len(group), source=[SOURCE] * len(group)
    )
    assert min(copied, reworded) > 2 * max(tricked)
    assert empty == 0


def test_the_tricks_lose_on_real_articles():
    shared("faithfulness")
    shares = wins(RECOMMENDED, by_large_models(), MUST_LOSE)
    assert {trick: share for trick, share in shares.items() if share < 0.9} == {}
    assert list(shares) == MUST_LOSE


def test_a_true_summary_in_markdown_beats_the_opening_and_a_changed_fact():
    cases = [case for case in written_pairs("tuning") if "**" in case["true"]]
    assert min(written_wins(RECOMMENDED, cases).values()) >= 0.85
