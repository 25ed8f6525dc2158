"""Each row is scored in its own language, and a corpus in several has no joint score."""

import json
import pickle

import pytest
import sacrebleu

import paraeval
from paraeval_client import Accumulator, parts
from paraeval_client.errors import InputError, MixedLanguagesError
from paraeval_client.integrations.trl import Reward

OURS = "paraeval-mt++"
PAIRS = {
    "en": ("The factory was shut after the fire.", "The factory was closed after the fire."),
    "de": ("Wir fahren heute mit dem Zug nach Kiel.", "Wir fahren morgen mit dem Zug nach Kiel."),
    "es": (
        "Los precios no subieron mucho el año pasado.",
        "Los precios subieron mucho el año pasado.",
    ),
    "ru": ("Завод не закрыли после пожара.", "Завод закрыли после пожара."),
    "zh": ("我们明天去北京开会", "我们明天去上海开会"),
}
SHORT = ("Nicht Hotel", "Hotel")


def rows(*codes, each=1):
    """Hypotheses and references, which a number makes distinct."""
    pairs = [[f"{text} {at}" for text in PAIRS[code]] for code in codes for at in range(each)]
    hypotheses, references = map(list, zip(*pairs, strict=True))
    return {"hypotheses": hypotheses, "references": references}


def told(spec, *codes, each=1):
    """The segment scores when each language is given."""
    specs = {code: f"{spec}:language={code}" for code in codes}
    results = (paraeval.score(**rows(code, each=each), metrics=[specs[code]]) for code in codes)
    return [score for result in results for own in result.values() for score in own.segments]


def rewarded(reward, texts, **columns):
    return reward(completions=texts["hypotheses"], references=texts["references"], **columns)


@pytest.fixture
def files(write):
    def save(texts, **columns):
        for name, own in texts.items():
            write(name[:3], own)
        table = {"hypothesis": texts["hypotheses"], "reference": texts["references"], **columns}
        records = (dict(zip(table, row, strict=True)) for row in zip(*table.values(), strict=True))
        write("a.jsonl", map(json.dumps, records))

    return save


@pytest.mark.parametrize(
    ("spec", "first", "then"),
    [
        ("bleu", "en", "zh"),
        ("bleu", "zh", "en"),
        ("ter", "ru", "zh"),
        ("rouge1", "en", "zh"),
        (OURS, "de", "es"),
        (OURS, "en", "de"),
        (OURS, "zh", "ru"),
        (OURS, "ru", "en"),
    ],
)
def test_earlier_rows_do_not_decide_a_reward(scorer, spec, first, then):
    reward = Reward(spec, scorer=scorer)
    rewarded(reward, rows(first, each=40))
    reward = pickle.loads(pickle.dumps(reward))
    for each in (1, 8, 80):
        found = rewarded(reward, rows(then, each=each))
        assert list(map(abs, found)) == told(spec, then, each=each)


def test_a_spanish_negation_costs_what_it_does_in_a_new_reward():
    reward, (hypothesis, reference) = Reward(), PAIRS["es"]
    rewarded(reward, rows("de", each=40))
    pair = {"completions": [hypothesis], "references": [reference]}
    assert reward(**pair) == Reward()(**pair) < [0.5]


@pytest.mark.parametrize("spec", ["bleu", "rougeL", OURS])
def test_one_batch_may_hold_every_language(scorer, spec):
    texts, expected = rows(*PAIRS, each=3), told(spec, *PAIRS, each=3)
    assert rewarded(Reward(spec, scorer=scorer), texts) == expected
    engine = paraeval.Engine() if scorer is paraeval else scorer
    assert engine.measure(**texts, metrics=[spec])[spec].segments == expected
    batch = {"hypothesis": texts["hypotheses"], "references": texts["references"]}
    assert paraeval.BatchScorer(metrics=[spec])(batch)[spec] == expected
    matrix = scorer.pairwise(**texts, metric=spec)
    assert [row[at] for at, row in enumerate(matrix)] == pytest.approx(expected)


def test_rows_of_a_registered_set_have_their_own_language(client):
    texts = rows("en", "en", "zh", each=4)
    taken = client.register(references=texts["references"]).take([8, 9])
    chinese = {"hypotheses": texts["hypotheses"][8:10], "references": taken}
    expected = told("bleu", "zh", each=2)
    assert client.measure(**chinese, metrics=["bleu"])["bleu"].segments == expected
    assert rewarded(Reward("bleu", scorer=client), chinese) == expected


@pytest.mark.parametrize("column", [None, "lp", "language"])
def test_a_column_or_else_the_run_decides_for_a_short_reference(column):
    def scores(code):
        spec = f"{OURS}:language={code}"
        return paraeval.score(**short, metrics=[spec])[spec].segments

    short, reward = {"hypotheses": SHORT[:1], "references": SHORT[1:]}, Reward()
    rewarded(reward, rows("en" if column else "de", each=40))
    columns = {column: ["en-de" if column == "lp" else "de"]} if column else {}
    assert rewarded(reward, short, **columns) == scores("de") != scores("en")
    if column:
        batch = {"hypothesis": SHORT[:1], "references": SHORT[1:], **columns}
        assert paraeval.BatchScorer(metrics=[OURS])(batch)[OURS] == scores("de")


def test_a_column_of_other_things_than_languages_is_passed_over(cli, files):
    texts, labels = rows("zh", each=2), ["python", "js"]
    assert rewarded(Reward("bleu"), texts, language=labels) == told("bleu", "zh", each=2)
    files(texts, language=labels)
    assert "Language: zh" in cli("score", "--data", "a.jsonl", "-m", "bleu").out


def test_a_part_in_chinese_has_sacrebleus_segment_scores():
    texts = rows("zh", each=5)
    expected = [
        sacrebleu.sentence_bleu(hypothesis, [reference], tokenize="zh").score
        for hypothesis, reference in zip(*texts.values(), strict=True)
    ]
    measured = paraeval.Engine().measure(**texts, metrics=["bleu"])["bleu"]
    assert measured.segments == pytest.approx(expected)


@pytest.mark.parametrize(("spec", "other"), [("bleu", "zh"), ("rouge1", "zh"), (OURS, "de")])
@pytest.mark.parametrize("english", [1, 8])
def test_a_corpus_in_two_languages_is_refused_with_both_names(scorer, spec, other, english):
    texts = rows(*["en"] * english, other, each=30)
    for call in (
        lambda: scorer.score(**texts, metrics=[spec]),
        lambda: scorer.compare(
            systems=dict.fromkeys("ab", texts["hypotheses"]),
            references=texts["references"],
            metrics=[spec],
        ),
    ):
        with pytest.raises(MixedLanguagesError, match=rf"\ben\b.*\b{other}\b|\b{other}\b.*\ben\b"):
            call()


def test_the_parts_of_a_corpus_in_two_languages_are_refused_too(client, monkeypatch):
    texts, total = rows("en", "en", "zh", each=10), Accumulator()
    for hypothesis, reference in zip(*texts.values(), strict=True):
        total.add(client.measure(hypotheses=[hypothesis], references=[reference], metrics=["bleu"]))
    with pytest.raises(MixedLanguagesError):
        total.results(client)
    monkeypatch.setattr(parts, "PART_CHARACTERS", 500)
    with pytest.raises(MixedLanguagesError):
        client.score(**texts, metrics=["bleu"])


@pytest.mark.parametrize("labels", [("en", "zho_Hans"), ("English", "chinese")])
def test_a_command_scores_two_languages_apart_or_refuses(cli, files, labels):
    files(rows("en", "zh", each=300), language=[label for label in labels for _ in range(300)])
    refused = cli("score", "ref", "-i", "hyp", "-m", "bleu")
    assert (refused.code, refused.out) == (2, "")
    assert "several languages" in refused.err
    lines = cli("score", "ref", "-i", "hyp", "-m", "bleu", "-sl", "-b", "-w", 6).out.split()
    assert list(map(float, lines)) == pytest.approx(told("bleu", "en", "zh", each=300))
    [system] = json.loads(cli("score", "--data", "a.jsonl", "-m", "bleu", "-f", "json").out)[
        "systems"
    ]
    for code, tokenizer in ("en", "13a"), ("zh", "zh"):
        hypotheses, references = rows(code, each=300).values()
        expected = sacrebleu.corpus_bleu(hypotheses, [references], tokenize=tokenizer).score
        assert system["groups"][code]["metrics"]["bleu"]["score"] == pytest.approx(expected)


def test_one_odd_line_has_its_own_score_and_ends_no_run(scorer):
    texts = {side: [*own, *rows("zh")[side]] for side, own in rows("en", each=3).items()}
    result = scorer.score(**texts, metrics=["bleu"])["bleu"]
    assert result.segments == [*told("bleu", "en", each=3), *told("bleu", "zh")]
    hypotheses, references = texts.values()
    assert result.score == pytest.approx(sacrebleu.corpus_bleu(hypotheses, [references]).score)


def test_the_samples_for_one_odd_prompt_end_no_run(scorer):
    def repeated(*codes):
        return {
            side: [text for text in own for _ in range(8)] for side, own in rows(*codes).items()
        }

    english = {"metrics": [OURS], "language_sample": rows("en", each=8)["references"]}
    for codes in ("de",), ("en", "en", "en", "de"):
        assert scorer.score(**repeated(*codes), **english)[OURS].segments[-1:] == told(OURS, "de")
    with pytest.raises(MixedLanguagesError):
        scorer.score(**repeated("en", "de"), **english)
    texts = repeated("en", "zh")
    assert rewarded(Reward("faithfulness", scorer=scorer), texts, source=texts["references"])


def test_explain_and_mbr_go_by_the_segment_and_not_its_corpus(scorer):
    (hypothesis, reference), sample = PAIRS["es"], rows("de", each=8)["references"]
    spec = f"{OURS}:language=es"
    one = {"hypothesis": hypothesis, "references": reference}
    assert scorer.explain(**one, language_sample=sample) == scorer.explain(**one, metric=spec)
    both = {"hypotheses": PAIRS["es"]}
    assert scorer.mbr(**both, language_sample=sample) == scorer.mbr(**both, metric=spec)


def test_a_metric_for_english_refuses_chinese_rows_among_english_ones(scorer):
    spec, texts = "faithfulness", rows("en", "en", "en", "zh", each=4)
    with pytest.raises(InputError, match="zh"):
        scorer.score(**texts, sources=texts["references"], metrics=[spec])
    with pytest.raises(InputError, match="zh"):
        rewarded(Reward(spec, scorer=scorer), texts, source=texts["references"])


def test_three_german_words_are_german():
    pair = {"hypotheses": ["Er ist nicht tot."], "references": ["Er ist tot."]}
    found, german = paraeval.score(**pair, metrics=[OURS, f"{OURS}:language=de"]).values()
    assert found == german
    assert found.score < 0.2


def test_analyse_reads_sources_in_several_languages_by_the_rules_of_none():
    from paraeval.studies.analyse.problems.search import source_reader

    spanish = [f"El tratamiento no redujo el dolor en {n} de los pacientes." for n in range(12)]
    german = [f"Die Behandlung half {n} der Patienten nicht gegen Schmerzen." for n in range(4)]
    found = [source_reader(own, paraeval.Engine()).language for own in (spanish, spanish + german)]
    assert found == ["es", "und"]
