"""Worked cases for entailment runs and redundancy, with the arithmetic of each expected value."""

import pytest

import paraeval
from paraeval.metrics.support.recognisers.alignment import Aligner
from paraeval.text.batch import Batch
from paraeval_client.results.entailment import GoldLabel, Judgement

# The surest answer comes first. The run leaves out g.
KEY = [
    GoldLabel("a", True, "IE"),
    GoldLabel("b", True, "QA"),
    GoldLabel("c", False, "IE"),
    GoldLabel("d", False, "QA"),
    GoldLabel("e", True, "IE"),
    GoldLabel("f", False, "QA"),
    GoldLabel("g", True, "QA"),
]
RUN = [
    Judgement("a", True, 0.9),  # right
    Judgement("b", False, 0.8),  # wrong
    Judgement("c", False, 0.7),  # right
    Judgement("d", True, 0.6),  # wrong
    Judgement("e", True, 0.5),  # right
    Judgement("f", False, 0.4),  # right
]


def test_a_run_with_confidences():
    result = paraeval.entail_score(key=KEY, response=RUN[::-1])
    assert (result.accuracy, result.coverage) == pytest.approx((4 / 6, 6 / 7))
    assert result.cws == pytest.approx((1 / 1 + 1 / 2 + 2 / 3 + 2 / 4 + 3 / 5 + 4 / 6) / 6)
    # From the surest yes to the surest no, the order is a d e f c b, and a, e and b entail.
    assert result.average_precision == pytest.approx((1 / 1 + 2 / 3 + 3 / 6) / 3)
    # Of the 64 ways to toss six coins, only the 20 with three heads are nearer to chance.
    assert (result.chance, result.p_value) == pytest.approx((3 / 6, (64 - 20) / 64))


def test_a_task_is_scored_on_its_own_pairs():
    task = paraeval.entail_score(key=KEY, response=RUN).by_task["QA"]
    assert (task.accuracy, task.coverage, task.chance) == pytest.approx((1 / 3, 3 / 4, 2 / 3))
    assert task.cws == pytest.approx((0 / 1 + 0 / 2 + 1 / 3) / 3)
    assert task.average_precision == pytest.approx(1 / 3)  # The order is d f b.


def test_a_ranked_run_has_average_precision_but_no_cws():
    ranked = [Judgement(answer.id, answer.entails, rank=rank) for rank, answer in enumerate(RUN)]
    result = paraeval.entail_score(key=KEY, response=ranked)
    assert result.average_precision == pytest.approx((1 / 1 + 2 / 2 + 3 / 5) / 3)
    assert result.cws is None


FERRY = "The ferry sank in the harbour on Tuesday."
ITS_WORDS = "ferry sank harbour Tuesday"


def information(words):
    """The sum of the words' rarities. A word counts for more the rarer it is."""
    weights = Aligner(None, "en").prepare(Batch([words])).weights
    assert len(weights) == len(words.split())
    return weights.sum()


def test_a_rarer_word_carries_more_information_and_a_function_word_none():
    assert 1 >= information("ferry") > information("old") > information("the") == 0


@pytest.mark.parametrize(
    ("later", "relation", "shared", "added"),
    [
        ("On Tuesday the ferry sank in the harbour.", "equivalent", ITS_WORDS, ""),
        ("The ferry sank.", "subsumes", "ferry sank", ""),
        (
            "The old ferry sank in the harbour on Tuesday in a storm.",
            "subsumed",
            ITS_WORDS,
            "old storm",
        ),
        (
            "Police arrested the captain as the ferry sank.",
            "overlaps",
            "ferry sank",
            "police arrested captain",
        ),
    ],
)
def test_redundancy_is_the_share_of_information_that_repeats(later, relation, shared, added):
    result = paraeval.redundancy(documents=[FERRY, later], table="none")
    [repetition] = result.repetitions
    both, first, second = map(information, (shared, ITS_WORDS, f"{shared} {added}"))
    assert repetition.relation == relation
    assert (repetition.first_share, repetition.second_share) == pytest.approx(
        (both / first, both / second)
    )
    assert result.documents == pytest.approx([0, both / second])
    assert result.score == pytest.approx(both / (first + second))


def test_a_word_that_repeats_two_sentences_counts_once_and_a_conflict_not_at_all():
    conflict = "Halden sued Morland. Morland sued Halden."
    documents = [f"{FERRY} The ferry sank.", f"The ferry sank in a storm. {conflict}"]
    result = paraeval.redundancy(documents=documents, table="none")
    repeated = information("ferry sank")
    first = information(ITS_WORDS) + repeated
    second = information("ferry sank storm") + 2 * information("Halden sued Morland")
    assert result.repetitions[-1].relation == "conflicts"
    assert result.documents == pytest.approx([repeated / first, repeated / second])
    assert result.score == pytest.approx(2 * repeated / (first + second))
