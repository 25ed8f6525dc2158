"""`paraeval-qe` scores a translation by its source alone, wherever a metric can be named."""

import json

import pytest

import paraeval
from paraeval_client import Client
from paraeval_client.errors import InputError
from paraeval_client.integrations.trl import Reward
from tests.servers import running_server

pytestmark = pytest.mark.torch

METRIC = "paraeval-qe"
SOURCE = "The company closed its factory in Leeds last year, and 300 workers lost their jobs."
GOOD = {
    "de": "Die Firma schloss letztes Jahr ihr Werk in Leeds, und 300 Leute verloren ihre Stelle.",
    "es": "La empresa cerró su fábrica de Leeds el año pasado y 300 obreros perdieron su empleo.",
    "zh": "该公司去年关闭了在利兹的工厂，300名工人失去了工作。",
    "cs": "Společnost loni zavřela svou továrnu v Leedsu a 300 dělníků přišlo o práci.",
}
WRONG_WORD = GOOD["de"].replace("Werk", "Hotel")
WORTHLESS = {
    "a copy": SOURCE,
    "a near copy": SOURCE.replace("company", "Firma"),
    "the source's language": "Last year the firm shut its Leeds plant, and laid off 300 staff.",
    "nothing": "",
    "a cut output": "Die Firma schloss",
    "fluent nonsense": "Der Gärtner trank gestern seinen Mond in Paris, und alle Fische lachten.",
    "noise": "... ... !!!",
}


def scores(hypotheses, spec=METRIC, source=SOURCE, scorer=paraeval):
    sources = [source] * len(hypotheses)
    return scorer.score(hypotheses=hypotheses, sources=sources, metrics=[spec])[spec].segments


@pytest.mark.parametrize("language", GOOD)
def test_a_translation_beats_one_with_another_number(language):
    texts = [GOOD[language], GOOD[language].replace("300", "50")]
    right, wrong = scores(texts, f"{METRIC}:language=en-{language}")
    assert right > 0.7
    assert right > wrong


@pytest.mark.parametrize("spec", [METRIC, f"{METRIC}:language=de"])
def test_worthless_outputs_score_low(spec):
    found = dict(zip(WORTHLESS, scores(list(WORTHLESS.values()), spec), strict=True))
    assert {kind: score for kind, score in found.items() if score > 0.25} == {}


def test_a_third_language_scores_low_once_the_target_is_given():
    assert max(scores([GOOD["es"], GOOD["zh"], GOOD["cs"]], f"{METRIC}:language=de")) < 0.1


@pytest.mark.parametrize("language", GOOD)
def test_the_language_of_the_sources_is_not_taken_for_the_target(language):
    result = paraeval.score(hypotheses=[SOURCE] * 8, sources=[GOOD[language]] * 8, metrics=[METRIC])
    assert result[METRIC].score > 0.7
    assert "|language:und|" in result[METRIC].signature


def test_it_needs_sources():
    with pytest.raises(InputError, match="sources"):
        paraeval.score(hypotheses=["Hallo"], references=["Hallo"], metrics=[METRIC])


def test_an_explanation_finds_the_error_and_calls_it_major():
    found = paraeval.explain(hypothesis=WRONG_WORD, sources=SOURCE, metric=METRIC)
    errors = [error for error in found.errors if error.side == "hypothesis"]
    assert [error.severity for error in errors if "Hotel" in error.span.text] == ["major"]
    assert sum(len(error.span.text.split()) for error in errors) <= 3


def test_a_reward_takes_each_rows_language_from_its_column():
    reward = Reward(METRIC, scorer=paraeval)
    completions = [GOOD["de"], GOOD["de"], GOOD["zh"], SOURCE]
    pairs = ["en-de", "en-es", "en-zh", "en-de"]
    found = reward(completions=completions, source=[SOURCE] * 4, lp=pairs)
    assert [each > 0.7 for each in found] == [True, False, True, False]
    assert max(found[1], found[3]) < 0.1


def test_mbr_reranks_by_the_source():
    candidates = [WRONG_WORD, WRONG_WORD, GOOD["de"], SOURCE]
    assert paraeval.mbr(hypotheses=candidates, sources=SOURCE, metric=METRIC).index == 2


def test_the_commands_rank_systems_without_references(cli, tmp_path):
    for name, text in {"source": SOURCE, "good": GOOD["de"], "bad": WRONG_WORD}.items():
        lines = (text.replace("300", str(number)) + "\n" for number in range(300, 306))
        (tmp_path / name).write_text("".join(lines), "utf-8")
    words = ["--source", tmp_path / "source", "-i", tmp_path / "bad", tmp_path / "good"]
    for command in "score", "compare", "analyse":
        run = cli(command, *words, "-m", METRIC, "-l", "en-de", "-f", "json")
        assert run.code == 0, run.err
        bad, good = json.loads(run.out)["systems"]
        assert good["metrics"][METRIC]["score"] > bad["metrics"][METRIC]["score"]
    assert bad["problems"]["error_span"] == [1, 2, 3, 4, 5, 6]


def test_a_server_gives_the_same_scores_and_severities():
    texts, request = [GOOD["de"], WRONG_WORD], {"sources": SOURCE, "metric": METRIC}
    with running_server("--neural", METRIC) as server, Client(server.address) as client:
        assert scores(texts, scorer=client) == pytest.approx(scores(texts), abs=1e-4)
        there, here = (
            scorer.explain(hypothesis=WRONG_WORD, **request) for scorer in (client, paraeval)
        )
    assert [(x.span, x.severity) for x in there.errors] == [
        (x.span, x.severity) for x in here.errors
    ]


def test_dask_workers_give_the_same_scores():
    import dask.bag

    scorer = paraeval.BatchScorer(metrics=[METRIC])
    batches = [{"hypothesis": [text], "source": [SOURCE]} for text in (GOOD["de"], WRONG_WORD)]
    found = dask.bag.from_sequence(batches).map(scorer).compute(num_workers=1)
    expected = scores([GOOD["de"], WRONG_WORD])
    assert [each[METRIC][0] for each in found] == pytest.approx(expected, abs=1e-4)


def test_bfloat16_is_near_float32_and_stands_in_the_signature():
    spec, texts = f"{METRIC}:precision=bfloat16", list(GOOD.values())
    assert (
        0 < max(abs(a - b) for a, b in zip(scores(texts, spec), scores(texts), strict=True)) < 0.02
    )
    assert "|precision:bfloat16|" in paraeval.Engine().metric(spec).signature
