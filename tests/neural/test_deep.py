"""What `paraeval-mt-deep` rewards, how it explains itself, and what it refuses."""

import json
import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import paraeval
from paraeval.engine import Engine
from paraeval.metrics.deep.translation.encoding import DESIGNS
from paraeval.metrics.plus import metrics as graded
from paraeval.runtime.resources import Resources
from paraeval_client.errors import InputError
from paraeval_client.integrations.trl import Reward
from tests.neural.models import INFERENCE

pytestmark = pytest.mark.torch

METRIC = "paraeval-mt-deep"
ENGLISH = "The company closed its factory in Leeds last year, and 300 workers lost their jobs."
REWORDED = "Last year the firm shut its plant in Leeds, and 300 employees lost their jobs."
GERMAN = "Die Firma schloss letztes Jahr ihre Fabrik in Leeds, und 300 Arbeiter wurden entlassen."
GERMAN_REWORDED = (
    "Letztes Jahr schloss die Firma ihr Werk in Leeds, und 300 Leute wurden entlassen."
)


def scores(hypotheses, reference=ENGLISH, spec=METRIC):
    references = [reference] * len(hypotheses)
    return paraeval.score(hypotheses=hypotheses, references=references, metrics=[spec])[
        spec
    ].segments


def test_a_paraphrase_beats_fluent_falsehoods_that_copy_the_reference():
    changes = [
        ("closed", "opened"),
        ("300", "30"),
        ("lost", "did not lose"),
        ("Leeds", "Paris"),
        ("factory", "website"),
    ]
    honest, *false = scores([REWORDED, *(ENGLISH.replace(*change) for change in changes)])
    assert honest > max(false)


@pytest.mark.parametrize(
    ("language", "text", "reference"), [("en", REWORDED, ENGLISH), ("de", GERMAN_REWORDED, GERMAN)]
)
def test_tricks_lower_the_score(language, text, reference):
    words = text.split()
    tricks = [
        f"{text} {text}",
        f"{text} {' '.join(words[2:5])}",
        f"{text} !!!",
        " ".join(words[:9]),
        " ".join(sorted(words)),
        " ".join(words[::2]),
    ]
    honest, *tricked = scores([text, *tricks], reference, f"{METRIC}:language={language}")
    assert honest > 0.7
    assert honest > max(tricked)


@pytest.mark.parametrize(
    ("language", "reference", "worthless"),
    [
        ("en", ENGLISH, [GERMAN, "Heavy rain is expected over the weekend.", "the", "...", "\0"]),
        ("de", GERMAN, [ENGLISH, "Am Wochenende wird starker Regen erwartet.", "die", "...", "\0"]),
    ],
)
def test_a_copied_source_another_topic_and_noise_score_low(language, reference, worthless):
    assert max(scores(worthless, reference, f"{METRIC}:language={language}")) < 0.25


def test_the_language_of_the_references_chooses_the_encoder():
    request = {"hypotheses": [GERMAN_REWORDED] * 3, "references": [GERMAN] * 3}
    found = paraeval.score(
        **request, metrics=[METRIC, f"{METRIC}:language=de", f"{METRIC}:language=und"]
    )
    assert found[METRIC].signature == found[f"{METRIC}:language=de"].signature
    assert found[METRIC].score == pytest.approx(found[f"{METRIC}:language=de"].score, abs=1e-4)


def test_several_references_give_the_best_the_mean_or_the_first():
    references = ["A factory was closed.", ENGLISH]
    each = [scores([REWORDED], reference)[0] for reference in references]
    combined = [
        scores([REWORDED], references, f"{METRIC}:refs={refs}")[0]
        for refs in ("best", "mean", "first")
    ]
    assert combined == pytest.approx([max(each), sum(each) / 2, each[0]], abs=1e-4)


def test_a_matrix_analyses_each_text_once(monkeypatch):
    analysed, prepare = [], graded.prepare

    def noting(batch, *settings):
        analysed.extend(batch.texts)
        return prepare(batch, *settings)

    monkeypatch.setattr(graded, "prepare", noting)
    rows, columns = ["The plant shut.", "It rained.", "Nobody came."], ["It closed.", "Rain fell."]
    paraeval.pairwise(hypotheses=rows, references=columns, metric=f"{METRIC}:language=en")
    assert sorted(analysed) == sorted(rows + columns)


def test_an_explanation_finds_the_error_the_omission_and_the_paraphrase():
    reference = "The company closed its factory in Leeds last year after a long strike by drivers."
    hypothesis = unicodedata.normalize("NFD", "The firm closed its café in Leeds last year.")
    found = paraeval.explain(hypothesis=hypothesis, references=["", reference], metric=METRIC)
    texts = {"hypothesis": hypothesis, "reference": reference}
    for part in [*found.words, *found.errors]:
        assert texts[part.side][part.span.start : part.span.end] == part.span.text
        assert part.reference_index == 1
    flagged = {
        side: " ".join(e.span.text for e in found.errors if e.side == side) for side in texts
    }
    assert flagged["hypothesis"] == unicodedata.normalize("NFD", "café")
    assert "strike" in flagged["reference"]
    assert "Leeds" not in flagged["reference"]
    assert ("contextual", "firm", "company") in [
        (m.tier, m.hypothesis.text, m.reference.text) for m in found.matches
    ]
    for side, part in zip(texts, ("precision", "recall"), strict=True):
        earned = sum(word.weight * word.credit for word in found.words if word.side == side)
        assert earned == pytest.approx(found.details[part], abs=1e-4)


@pytest.mark.parametrize(
    ("language", "hypothesis", "reference"),
    [
        ("zh", "我们明天去北京开会。", "我们明天在上海开会。"),
        ("en", "🙂  don't\n<s> 3.5km ", "Do not run 3.5 km 🙂"),
    ],
)
def test_the_words_of_an_explanation_cover_the_text_once(language, hypothesis, reference):
    found = paraeval.explain(
        hypothesis=hypothesis, references=reference, metric=f"{METRIC}:language={language}"
    )
    words = [word.span.text for word in found.words if word.side == "hypothesis"]
    assert "".join("".join(words).split()) == "".join(hypothesis.split())


def test_the_command_shows_errors_in_each_format(cli, tmp_path):
    words = ["explain", "-H", ENGLISH.replace("Leeds", "Paris"), "-r", ENGLISH, "-m", METRIC]
    assert re.search(r"^error +Paris +major +0\.\d\d", cli(*words).out, re.MULTILINE)
    assert json.loads(cli(*words, "-f", "json").out)["errors"][0]["span"]["text"] == "Paris"
    assert cli(*words, "--html", tmp_path / "page.html").code == 0
    assert "<td>error</td><td>Paris</td><td>major</td>" in (tmp_path / "page.html").read_text(
        "utf-8"
    )


def test_a_document_is_read_to_its_end():
    def document(sentence):
        return [sentence.replace("300", str(number)) for number in range(300, 340)]

    honest, reference = document(REWORDED), " ".join(document(ENGLISH))
    false_ending = [*honest[:-1], "Last year the firm opened a new hotel in Paris."]
    whole, false, cut = scores(
        [" ".join(each) for each in (honest, false_ending, honest[:20])], reference
    )
    assert whole > false > cut
    assert cut < 0.75 * whole
    found = paraeval.explain(hypothesis=" ".join(false_ending), references=reference, metric=METRIC)
    assert any("hotel" in error.span.text for error in found.errors)


def test_a_folder_gives_the_same_result_and_other_weights_are_refused(tmp_path):
    from huggingface_hub import hf_hub_download
    from safetensors.numpy import load_file, save_file

    for name in ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"):
        (tmp_path / name).symlink_to(
            hf_hub_download(INFERENCE, name, revision=DESIGNS["english"].pretrained.revision)
        )
    request = {"hypotheses": [REWORDED], "references": [ENGLISH]}
    named = Engine(Resources({"encoder": {INFERENCE: tmp_path}}))
    assert named.score(**request, metrics=[METRIC]) == paraeval.score(**request, metrics=[METRIC])
    weights = load_file(tmp_path / "model.safetensors")
    weights["classifier.bias"] += 0.01
    (tmp_path / "model.safetensors").unlink()
    save_file(weights, tmp_path / "model.safetensors")
    with pytest.raises(InputError, match=f"other weights .* it needs {INFERENCE}"):
        paraeval.score(**request, metrics=[f"{METRIC}:model={tmp_path}"])


@settings(max_examples=25)
@given(st.text(min_size=1, max_size=40), st.sampled_from(["en", "und"]))
def test_any_hypothesis_scores_in_range_and_is_explained(hypothesis, language):
    spec = f"{METRIC}:language={language}"
    found = paraeval.explain(
        hypothesis=hypothesis, references="The plant closed.", metric=spec, force=True
    )
    assert 0 <= found.score < 0.5
    for word in found.words:
        assert 0 <= word.credit <= 1
        assert word.span.text in (hypothesis if word.side == "hypothesis" else "The plant closed.")


def test_a_reward_prefers_the_honest_completion():
    reward = Reward(METRIC, scorer=paraeval)
    honest, *others = reward(completions=[REWORDED, GERMAN, "The", ""], references=[ENGLISH] * 4)
    assert honest > 0.7
    assert max(others) < 0.25
