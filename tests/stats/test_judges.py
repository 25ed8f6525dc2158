"""Studies of judges: yes-or-no labels, several columns of judgments, and missing scores."""

import csv
import io
import json

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from sklearn.metrics import balanced_accuracy_score, roc_auc_score

import paraeval
from paraeval.engine import Engine
from tests.stats.test_correlating import COLUMNS, ROWS

JSON = ["--resamples", 50, "-f", "json"]


@settings(max_examples=50)
@given(st.lists(st.tuples(st.booleans(), st.integers(0, 5)), min_size=2, max_size=25))
def test_auc_and_the_best_balanced_accuracy_equal_scikit_learn(rows):
    labels, scores = map(np.array, zip(*rows, strict=True))
    assume(len(set(labels)) == 2)
    found = paraeval.correlate(human=labels, scores={"m": scores}, resamples=0).metrics["m"].pooled
    cuts = sorted(set(scores))[1:] or scores[:1]
    best = max(balanced_accuracy_score(labels, scores >= cut) for cut in cuts)
    assert found.auc == pytest.approx(roc_auc_score(labels, scores))
    assert found.balanced_accuracy == pytest.approx(best)
    assert balanced_accuracy_score(labels, scores >= found.threshold) == pytest.approx(best)


def test_groups_are_averaged_under_one_threshold_which_follows_the_direction():
    random = np.random.default_rng(0)
    labels, groups = random.random(90) < 0.3, np.arange(90) % 3
    errors = random.normal(size=90) - labels
    study = paraeval.correlate(
        human=labels, scores={"m": errors}, lower_is_better=["m"], groups=groups, resamples=200
    )
    found = study.metrics["m"].group
    own = [(labels[groups == group], errors[groups == group]) for group in range(3)]
    assert found.auc == pytest.approx(np.mean([roc_auc_score(y, -x) for y, x in own]))
    assert found.balanced_accuracy == pytest.approx(
        np.mean([balanced_accuracy_score(y, x <= found.threshold) for y, x in own])
    )
    assert found.intervals["auc"].low < found.auc < found.intervals["auc"].high
    assert study.ranked_by == {"group": "auc", "pooled": "auc"}
    assert (study.metrics["constant"].pooled.auc, study.metrics["constant"].pooled.rank) == (0.5, 2)


def test_graded_judgments_have_no_auc():
    found = paraeval.correlate(human=[1, 2, 3], scores={"m": [1, 3, 2]}).metrics["m"].pooled
    assert (found.auc, "yes-or-no" in found.undefined["auc"]) == (None, True)


@pytest.mark.parametrize(("no", "yes"), [("no", "Yes"), ("FALSE", "true"), ("0", "1.0")])
def test_labels_are_read_as_words_and_a_judge_is_taken_at_its_word(cli, write, no, yes):
    labels, verdicts = [0, 0, 0, 1, 1], [1, 1, 0, 0, 1]
    pairs = zip(labels, verdicts, strict=True)
    write("rows.csv", ["ok,judge", *(",".join([no, yes][at] for at in pair) for pair in pairs)])
    words = ["correlate", "rows.csv", "--human", "ok", "--scores", "judge"]
    found = json.loads(cli(*words, *JSON).out)["metrics"]["judge"]["pooled"]
    assert found["balanced_accuracy"] == pytest.approx(balanced_accuracy_score(labels, verdicts))
    assert "agrees best with ok: AUC" in cli(*words).out
    assert "balanced acc." in cli(*words, "--details").out


def test_a_word_among_grades_is_refused(cli, write):
    write("rows.csv", ["h,m", "4,1", "no,2"])
    run = cli("correlate", "rows.csv", "--human", "h", "--scores", "m")
    assert "line 3, column 'h': has both yes-or-no labels and other numbers" in run.err


@pytest.fixture
def two_columns(write):
    rows = [
        {key: row[key] for key in ("system", "item", "hypothesis", "reference1")}
        | {"human": {"adequacy": int(row["adequacy"]), "errors": at % 7 if at % 5 else None}}
        for at, row in enumerate(ROWS)
    ]
    write("rows.jsonl", map(json.dumps, rows))
    return ["correlate", "rows.jsonl", "-m", "bleu", "-l", "en"]


def test_several_columns_of_judgments_give_the_studies_of_each_alone(cli, two_columns):
    errors = ["errors", "--lower-is-better", "errors"]
    found = json.loads(cli(*two_columns, "--human", "adequacy", *errors, *JSON).out)
    assert found == {
        "judgments": {
            own[0]: json.loads(cli(*two_columns, "--human", *own, *JSON).out)
            for own in (["adequacy"], errors)
        }
    }
    both = [*two_columns, "--human", "adequacy", "errors", "--resamples", 0]
    assert "errors: Within items" in cli(*both, "--details").out
    rows = csv.DictReader(io.StringIO(cli(*both, "-f", "csv").out))
    assert {row["human"] for row in rows} == {"adequacy", "errors"}
    assert cli(*both, "--html", "page.html").code == 2


def test_the_texts_are_scored_once_for_all_columns(client):
    done, more = [], {"more_humans": {"again": [None, *COLUMNS["human"][1:]]}}
    arguments = {**COLUMNS, **more, "metrics": ["chrf"], "resamples": 0}
    found = paraeval.correlate(**arguments, engine=Engine().watched(done.append))
    assert sum(done) == len(found.rows) == len(found.more["again"].rows) + 1
    assert client.correlate(**arguments) == found


def test_two_missing_scores_among_750_are_left_out_and_counted(cli, write):
    scores = np.random.default_rng(0).random((750, 3)).round(3)
    rows = [f"s{at % 5},{at // 5},{h},{a},{b}" for at, (h, a, b) in enumerate(scores)]
    gaps = {7: "s2,1,0.5,,0.5", 400: "s0,80,0.5,0.5,NA"}
    write("gaps.csv", ["system,item,h,a,b", *(gaps.get(at, row) for at, row in enumerate(rows))])

    def both(command, kept):
        write("kept.csv", ["system,item,h,a,b", *(rows[at] for at in range(750) if kept(at))])
        runs = [
            cli(*command, name, "--scores", "a", "b", *JSON) for name in ("gaps.csv", "kept.csv")
        ]
        assert "left out where a score is missing: 2" in runs[0].err
        return [json.loads(run.out) for run in runs]

    found, expected = both(["correlate", "--human", "h"], lambda at: at not in gaps)
    assert (found["rows"], found["left_out"]["missing_scores"]) == (748, 2)
    assert found["metrics"] == expected["metrics"]
    found, expected = both(["compare", "--data"], lambda at: at // 5 not in (1, 80))
    assert found == expected | {"left_out": [1, 80]}


def test_a_segment_without_a_score_is_left_out_of_the_text_metrics_too(scorer, cli, write):
    texts = {"ref": ["one two", "three four", "five"], "a": ["one", "four", "five six"]}
    found, expected = (
        scorer.compare(
            systems={"a": texts["a"][::step]},
            references=texts["ref"][::step],
            metrics=["bleu"],
            scores={"m": {"a": [1, None, 3][::step]}},
        )
        for step in (1, 2)
    )
    assert (found.systems, found.left_out) == (expected.systems, [1])
    for name, lines in {**texts, "m": ["1", "NaN", "3"]}.items():
        write(name, lines)
    words = ["ref", "-i", "a", "--score-files", "m", "m", "-l", "en"]
    assert cli("compare", *words, "--html", "page.html").code == 0
    assert "the score of line 2 is missing" in cli("analyse", *words).err


def test_analyse_leaves_out_an_item_without_a_score(cli, write):
    write("rows.csv", ["item,hyp,ref,m", "x,a,a,", "y,,b,2"])
    run = cli("analyse", "--data", "rows.csv", "--scores", "m", "-l", "en", "-f", "json")
    [finding] = json.loads(run.out)["systems"][0]["findings"]
    assert (finding["item"], "score is missing: 1" in run.err) == ("y", True)
