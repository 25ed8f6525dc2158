"""mt-metrics-eval's numbers on its folders, against its definitions written out plainly."""

import gzip
import itertools
import json

import numpy as np
import pytest
import sacrebleu
from scipy import stats

import paraeval
from paraeval.stats import metric_tests, ties
from paraeval.stats.draws import Resampling
from tests.shared_data import shared
from tests.stats.test_correlation_statistics import accuracy_by_listing_pairs
from tests.stats.test_study_files import write
from tools.datasets.judged import group_rows

SYSTEMS, SEGMENTS, JUDGED = [f"s{number}" for number in range(7)], 24, np.arange(24) % 4 > 0
PAIRS = {
    "wmt23": {"en-de": ("refA", [], "synthetic_ref"), "he-en": ("refB", ["refA"], None)},
    "wmt24": {"en-de": ("refB", ["refA"], "MSLC"), "en-es": ("refA", [], "MSLC")},
}
"""The standard reference, the other translators, and the outlier."""
METRICS = {"BLEU": 2.0, "YiSi-1": 0.3, "CometKiwi": 1.0, "Contrastive": 1.0}
"""With their errors."""
WORDS = ["the", "ferry", "leaves", "at", "noon", "from", "pier", "one", "on", "most", "days"]


class Folder:
    """A test set, with what was written to it by pair, scorer and system."""

    def __init__(self, path):
        self.path, self.segments, self.systems, self.texts = path, {}, {}, {}
        self.random = np.random.default_rng(0)
        for lp, (standard, others, outlier) in PAIRS[path.name].items():
            self._add_pair(lp, standard, others, [*SYSTEMS, *filter(None, [outlier])])

    def _add_pair(self, lp, standard, others, systems):
        names, random = [*systems, standard, *others], self.random
        write(self.path / f"sources/{lp}.txt", range(SEGMENTS))
        write(self.path / f"documents/{lp}.docs", (f"news d{at // 2}" for at in range(SEGMENTS)))
        for name in names:
            texts = [" ".join(WORDS[: random.integers(5, 12)]) for _ in range(SEGMENTS)]
            self.texts[lp, name] = texts
            write(self.path / f"system-outputs/{lp}/{name}.txt", texts)
            if name not in systems:
                write(self.path / f"references/{lp}.{name}.txt", texts)
        quality = random.normal(size=(len(names), 1)) + random.normal(size=(len(names), SEGMENTS))
        human = np.where(JUDGED, quality.round(), None)
        self._add_scores(f"human-scores/{lp}.mqm", (lp, "mqm"), names, human)
        self._add_scores(f"human-scores/{lp}.esa", (lp, "esa"), names, -quality)
        for (metric, error), against in itertools.product(METRICS.items(), [*others, standard]):
            scores = quality + error * random.normal(size=quality.shape)
            stem = f"{metric}-{'src' if metric == 'CometKiwi' else against}"
            kept = [at for at, name in enumerate(names) if not stem.endswith(name)]
            own = [names[at] for at in kept]
            self._add_scores(f"metric-scores/{lp}/{stem}", (lp, metric), own, scores[kept].round(1))

    def _add_scores(self, stem, key, names, scores):
        """A system's own score is not the mean of its segments, as BLEU's is not."""
        self.segments[key] = dict(zip(names, scores, strict=True))
        self.systems[key] = {
            name: float(own[JUDGED].mean() + self.random.normal() / 2)
            for name, own in self.segments[key].items()
        }
        lines = (f"{name}\t{score}" for name, own in self.segments[key].items() for score in own)
        write(self.path / f"{stem}.seg.score", lines)
        write(
            self.path / f"{stem}.sys.score", map("{0[0]}\t{0[1]}".format, self.systems[key].items())
        )

    def sides(self, lp, metric, names):
        """People's and the metric's scores of systems, and then of their judged segments."""
        keys = (lp, "mqm"), (lp, metric)
        return (
            [np.array([self.systems[key][name] for name in names]) for key in keys],
            [np.array([self.segments[key][name][JUDGED] for name in names], float) for key in keys],
        )


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "wmt23")


@pytest.fixture
def correlate(cli):
    def run(*words, resamples=0):
        done = cli("correlate", *words, "--resamples", resamples, "-f", "json")
        assert done.code == 0, done.err
        return json.loads(done.out)

    return run


def calibrated_accuracy(human, metric):
    rows = list(zip(human.ravel(), metric.ravel(), np.indices(human.shape)[1].ravel(), strict=True))
    by_item = [rows[item :: human.shape[1]] for item in range(human.shape[1])]
    return max(
        np.mean([accuracy_by_listing_pairs(own, epsilon) for own in by_item])
        for epsilon in np.unique(np.abs(metric[:, None] - metric))
        if epsilon < 2
    )


def soft_accuracy(human, metric):
    signs = 2 * np.rint(np.random.default_rng(4).random((1000, human.shape[1]), np.float32)) - 1
    people, scores = (
        [np.mean(signs @ (a - b) >= (a - b).sum() - 1e-9) for a, b in itertools.combinations(s, 2)]
        for s in (human, metric)
    )
    return 1 - np.abs(np.subtract(people, scores)).mean()


@pytest.mark.parametrize("lp", ["en-de", "he-en"])
def test_across_systems_the_sys_scores_count_without_outliers_or_references(correlate, folder, lp):
    found = correlate(folder.path, "--lp", lp, "--scores", *METRICS)
    assert found["systems"] == [f"{name} ({lp})" for name in SYSTEMS]
    for metric in METRICS:
        wholes, parts = folder.sides(lp, metric, SYSTEMS)
        own = found["metrics"][metric]
        assert own["system"]["pearson"] == pytest.approx(stats.pearsonr(*wholes)[0])
        assert own["pooled"]["pearson"] == pytest.approx(stats.pearsonr(*map(np.ravel, parts))[0])


def test_ranks_across_systems_are_those_of_perm_both_on_the_sys_scores(correlate, folder):
    found = correlate(folder.path, "--lp", "en-de", "--scores", *METRICS, resamples=200)
    p_values = {
        (t["metric"], t["other"]): t["p_value"] for t in found["tests"] if t["level"] == "system"
    }
    assert p_values.keys() == set(itertools.permutations(METRICS, 2))
    for pair, p_value in p_values.items():
        (human, one), (_, other) = (folder.sides("en-de", metric, SYSTEMS)[0] for metric in pair)
        expected = stats.permutation_test(
            stats.zscore([one, other], axis=1),
            lambda a, b, human=human: np.corrcoef(human, a)[0, 1] - np.corrcoef(human, b)[0, 1],
            permutation_type="samples",
            alternative="greater",
        )
        assert p_value == pytest.approx(expected.pvalue)
    assert (found["test"], found["documents"]) == ("wmt", 12)


@pytest.mark.parametrize(("lp", "standard"), [("en-de", "refA"), ("he-en", "refB")])
def test_a_text_metric_scores_a_system_on_every_segment_against_the_standard_reference(
    correlate, folder, lp, standard
):
    found = correlate(folder.path, "--lp", lp, "-m", "bleu", "-l", "en")["metrics"]["bleu"]
    references = [folder.texts[lp, standard]]
    expected = [sacrebleu.corpus_bleu(folder.texts[lp, name], references).score for name in SYSTEMS]
    assert found["system_scores"] == pytest.approx(expected)


def test_what_is_left_out_is_told_and_can_be_put_back(cli, correlate, folder):
    words = [folder.path, "--lp", "en-de", "--scores", "BLEU-refA"]
    assert "--include-outliers: synthetic_ref (en-de)" in cli("correlate", *words).err
    found = correlate(*words, "--include-outliers", "--system-score", "mean")
    _, parts = folder.sides("en-de", "BLEU", [*SYSTEMS, "synthetic_ref"])
    expected = stats.pearsonr(*(side.mean(axis=1) for side in parts))[0]
    assert found["metrics"]["BLEU-refA"]["system"]["pearson"] == pytest.approx(expected)


def test_a_copy_under_another_name_still_loses_the_synthetic_reference(correlate, folder):
    words = ["--lp", "en-de", "--human", "mqm", "--scores", "*-refA"]
    expected = correlate(folder.path, *words)
    assert correlate(folder.path.rename(folder.path.with_name("copy")), *words) == expected


def test_a_metric_with_only_sys_scores_is_studied_across_systems(cli, correlate, folder, tmp_path):
    words = [folder.path, "--lp", "en-de", "--scores", "BLEU", "YiSi-1"]
    expected = correlate(*words)["metrics"]["BLEU"]["system"]
    (folder.path / "metric-scores/en-de/BLEU-refA.seg.score").unlink()
    found = correlate(*words, "--html", tmp_path / "page.html", resamples=20)["metrics"]["BLEU"]
    assert found["system"]["pearson"] == pytest.approx(expected["pearson"])
    assert found["system"]["soft_accuracy"] is None
    assert found["item"]["undefined"]["pearson"] == "it has scores for whole systems only"


def test_a_folder_takes_several_judgments(correlate, folder):
    words = [folder.path, "--scores", "BLEU", "--human"]
    found = correlate(*words, "mqm", "esa")["judgments"]
    assert found == {name: correlate(*words, name) for name in ("mqm", "esa")}


def test_a_system_that_a_metric_lacks_is_refused(cli, folder):
    path = folder.path / "metric-scores/en-de/BLEU-refA.seg.score"
    write(path, path.read_text().splitlines()[SEGMENTS:])
    assert "no scores for the system 's0'" in cli("correlate", folder.path, "--scores", "BLEU").err


@pytest.mark.parametrize("year", PAIRS)
def test_the_official_tasks_and_their_weighted_ranking(cli, correlate, tmp_path, year):
    folder = Folder(tmp_path / year)
    overall, *tasks = correlate(folder.path, "--tasks", year, resamples=200)["tasks"]
    assert list(overall["values"]) == ["YiSi-1", "CometKiwi", "BLEU"]
    assert overall["ranks"]["YiSi-1"] == 1 < overall["ranks"]["BLEU"]
    for metric in overall["values"]:
        values, agreeing = [], []
        for lp, (_, others, _) in PAIRS[year].items():
            wholes, parts = folder.sides(lp, metric, sorted([*SYSTEMS, *others]))
            pairs = itertools.combinations(np.transpose(wholes), 2)
            agreeing += [len(set(np.sign(one - other))) == 1 for one, other in pairs]
            pearsons = [stats.pearsonr(*map(np.ravel, sides))[0] for sides in (wholes, parts)]
            values += pearsons if year == "wmt23" else [soft_accuracy(*parts)]
            values.append(calibrated_accuracy(*parts))
        mean = np.mean(values)
        if year == "wmt23":
            scaled = [v if at % 3 == 2 else (v + 1) / 2 for at, v in enumerate(values)]
            mean, values = np.mean([np.mean(agreeing)] * 2 + scaled), [np.mean(agreeing), *values]
        assert [task["values"][metric] for task in tasks] == pytest.approx(values)
        assert overall["values"][metric] == pytest.approx(mean)
    printed = cli(
        "correlate", folder.path, "--tasks", year, "-m", "chrf", "-l", "en", "--resamples", 20
    ).out
    assert "weighted mean" in printed
    assert printed.count("\nchrf ") == printed.count("\nYiSi-1 ") == 3


def test_equally_good_metrics_are_seldom_ranked_apart_over_all_tasks():
    systems, items, pairs = (axis.ravel() for axis in np.indices((6, 10, 2)))

    def is_split(seed):
        human, *errors = np.random.default_rng(seed).normal(size=(3, len(items)))
        found = paraeval.correlate(
            human=human,
            scores={"a": human + errors[0], "b": human + errors[1]},
            systems=systems,
            items=items,
            language_pairs=[["de-en", "fr-en"][pair] for pair in pairs],
            tasks="wmt23",
            resamples=100,
            seed=seed,
        )
        return len(set(found.tasks[0].ranks.values())) == 2

    # Two one-sided tests make 10%, and WMT takes its tasks for independent, which they are not.
    assert 5 <= sum(map(is_split, range(100))) <= 35


def test_wmts_test_of_calibrated_accuracy_swaps_each_pairs_verdict():
    human, *metrics = np.random.default_rng(1).integers(3, size=(3, 9)).astype(float)
    items = [0, 1, 0, 1, 0, 1, 0, 2, 2]
    (one, shares), (other, _) = (
        ties.pair_verdicts(group_rows(human, m, items), 1) for m in metrics
    )
    rows = list(zip(human, metrics[0], items, strict=True))
    assert one @ shares == pytest.approx(accuracy_by_listing_pairs(rows, 1))
    expected = stats.permutation_test(
        (one, other),
        lambda a, b: (1.0 * a - b) @ shares,
        permutation_type="samples",
        alternative="greater",
    )
    found = metric_tests.verdict_leads(one, other, shares, Resampling(20_000)).p_values()
    assert 0.05 < expected.pvalue < 0.95
    assert found[0] == pytest.approx(expected.pvalue, abs=0.02)


def test_wmt23s_published_segment_figures_for_hebrew(client):
    """Those across systems are not here: WMT's system scores cover unjudged segments too."""
    published = {"YiSi-1": [0.395, 0.529], "prismRef": [0.319, 0.528], "BERTscore": [0.335, 0.515]}
    with gzip.open(shared("judgments/wmt23-mqm-heen.jsonl.gz")) as file:
        rows = list(map(json.loads, file))
    *_, pooled, by_item = client.correlate(
        human=[row["human"]["mqm"] for row in rows],
        scores={name: [row["peers"][name] for row in rows] for name in published},
        systems=[row["system"] for row in rows],
        items=[row["item"] for row in rows],
        tasks="wmt23",
        resamples=10,
    ).tasks
    for name, expected in published.items():
        assert [pooled.values[name], by_item.values[name]] == pytest.approx(expected, abs=0.0005)
