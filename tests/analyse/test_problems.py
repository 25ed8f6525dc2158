"""Each kind of problem, in English, German and Chinese, with the words at fault."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import paraeval
from paraeval_client.errors import InputError, LimitError

TEXTS = {
    "en": "The council in Lisbon approved 35 new buses last week, "
    "and the drivers are happy with the plan.",
    "de": "Der Stadtrat in Lissabon hat letzte Woche 35 neue Busse genehmigt, "
    "und die Fahrer sind mit dem Plan zufrieden.",
    "zh": "里斯本市议会上周批准了35辆新公交车，司机们对这个计划感到满意。",
}
SOURCES = {"en": TEXTS["de"], "de": TEXTS["en"], "zh": TEXTS["en"]}
SOUND = {
    "en": "Last week the Lisbon council approved thirty-five new buses, "
    "and the drivers are pleased with this plan.",
    "de": "Vergangene Woche genehmigte der Stadtrat von Lissabon fünfunddreißig neue Busse, "
    "und die Fahrer finden den Plan gut.",
    "zh": "上周，里斯本市议会批准了35辆新巴士，司机对该计划很满意。",
}
FRENCH = (
    "Le conseil a approuvé 35 nouveaux bus la semaine dernière, et les chauffeurs sont contents."
)
JAPANESE = "市議会は先週、35台の新しいバスを承認し、運転手たちはこの計画に満足しています。"

# The language, the kind, what is replaced in the sound output and by what, and the words at fault.
EDITS = [
    ("en", "repetition", "this plan.", "this plan this plan this plan.", "this plan this plan"),
    ("de", "repetition", "gut.", "gut gut gut gut gut.", "gut gut gut gut"),
    ("zh", "repetition", "满意。", "满意满意满意满意满意。", "满意满意满意满意"),
    ("en", "truncated", " and the drivers are pleased with this plan.", "", "drivers are happy"),
    ("de", "truncated", " und die Fahrer finden den Plan gut.", "", "Fahrer sind mit dem Plan"),
    ("zh", "truncated", "，司机对该计划很满意。", "", "司机们对这个计划"),
    ("en", "added_text", "Last", "Sure, here is the translation: Last", "here is the translation"),
    ("de", "added_text", "gut.", "gut.\n\nHinweis: Der Name bleibt unverändert.", "Hinweis"),
    ("zh", "added_text", "上周", "以下是中文翻译：上周", "以下是中文翻译"),
    ("en", "number", "thirty-five", "53", 'has "53" for "35"'),
    ("de", "number", "fünfunddreißig", "zwanzig", 'has "zwanzig" for "35"'),
    ("zh", "number", "35", "350", 'has "350" for "35"'),
    ("en", "number", "thirty-five ", "", 'lacks "35"'),
    ("en", "name", "Lisbon", "Madrid", 'has "Madrid" for "Lisbon"'),
    ("de", "name", "Lissabon", "Madrid", 'has "Madrid" for "Lissabon"'),
    ("zh", "name", "里斯本", "柏林", 'has "柏林" for "里斯本"'),
    ("en", "negation", "are pleased", "aren't pleased", "aren't pleased"),
    ("en", "markup", "this plan", "this plan</b>", 'adds "</b>"'),
    ("de", "markup", "den Plan", "den {plan} Plan", 'adds "{plan}"'),
    ("zh", "markup", "该计划", "该%s计划", 'adds "%s"'),
]
# Real faults, but in real outputs what looks like them is as often a free wording.
DOUBTFUL_EDITS = [
    ("de", "truncated", ", und die Fahrer finden den Plan gut.", ".", "Fahrer sind mit dem Plan"),
    ("de", "negation", "Plan gut", "Plan nicht gut", "nicht gut"),
    ("zh", "negation", "很满意", "不满意", "不满意"),
]


def findings(hypothesis, reference, source=None, **options):
    [system] = paraeval.analyse(
        systems={"a": [hypothesis]},
        references=None if reference is None else [reference],
        sources=None if source is None else [source],
        **options if "metrics" in options else options | {"scores": {"none": {"a": [0]}}},
    ).systems
    return {finding.kind: finding for finding in system.findings}


def in_language(language, hypothesis, with_source=True, **options):
    source = SOURCES[language] if with_source else None
    return findings(hypothesis, TEXTS[language], source, language=language, **options)


@pytest.mark.parametrize("with_source", [True, False])
@pytest.mark.parametrize("language", TEXTS)
def test_a_sound_rewording_has_no_problem(language, with_source):
    assert in_language(language, SOUND[language], with_source) == {}


@pytest.mark.parametrize("with_source", [True, False])
@pytest.mark.parametrize(("language", "kind", "old", "new", "said"), EDITS)
def test_a_fault_is_found_as_its_own_kind_alone(language, kind, old, new, said, with_source):
    found = in_language(language, SOUND[language].replace(old, new), with_source)
    assert list(found) == [kind]
    assert said in found[kind].note


@pytest.mark.parametrize("with_source", [True, False])
@pytest.mark.parametrize(("language", "kind", "old", "new", "said"), DOUBTFUL_EDITS)
def test_a_doubtful_fault_is_listed_on_request(language, kind, old, new, said, with_source):
    faulty = SOUND[language].replace(old, new)
    assert in_language(language, faulty, with_source) == {}
    found = in_language(language, faulty, with_source, doubtful=True)
    assert list(found) == [kind]
    assert found[kind].is_doubtful
    assert said in found[kind].note


@pytest.mark.parametrize("language", TEXTS)
def test_outputs_that_are_no_translation(language):
    for nothing in ["", " ", "..."]:
        assert list(in_language(language, nothing)) == ["empty"]
    assert list(in_language(language, SOURCES[language])) == ["source_copy"]
    assert list(in_language(language, SOURCES[language], with_source=False)) == ["wrong_language"]
    for name, text in {"French": FRENCH, "Japanese": JAPANESE}.items():
        found = in_language(language, text)
        assert list(found) == ["wrong_language"]
        assert f"seems to be in {name}" in found["wrong_language"].note


def test_a_stretch_of_the_source_is_a_copy():
    found = in_language(
        "en",
        "The Lisbon council approved 35 new buses, und die Fahrer sind mit dem Plan zufrieden.",
    )
    [span] = found["source_copy"].hypothesis
    assert span.text == "und die Fahrer sind mit dem Plan zufrieden"


@pytest.mark.parametrize(
    ("hypothesis", "reference", "source"),
    [
        ("Angela Merkel", "Angela Merkel", "Angela Merkel"),
        ("", "", ""),
        ("No, no, no, no, no!", "No, no, no, no, no!", "Nein, nein, nein, nein, nein!"),
        ("It costs 2,500,000 euros.", "It costs €2.5 million.", None),
        ("Sales grew tenfold that year.", "Sales grew 10 times that year.", None),
        ("The wall is 60 metres high.", "The wall is 200 feet high.", None),
        ("The wall is 60 m high.", "The wall is 200 ft high.", "Die Mauer ist 60 m hoch."),
        ("He was unable to come.", "He was not able to come.", None),
        ("She not only sings but dances.", "She both sings and dances.", None),
        ("They flew to Kyiv with Muhammad.", "They flew to Kiev with Mohammed.", None),
        ("She did not comment on the sale.", "She declined to comment on the sale.", None),
        ("It was without a doubt our best year.", "It was certainly our best year.", None),
        ("The hall seats 12 500 people.", "The hall seats 12,500 people.", None),
        ("Half of the pupils walk to school.", "50% of the pupils walk to school.", None),
        ("Prices rose by 5% in total.", "Prices rose by 5 percent in total.", None),
        ("Open <a title='Help' href='/h'>this</a>.", 'Open <a title="Aid" href="/h">it</a>.', None),
        ("{user} has %d files.", "%d files belong to {user}.", None),
        ("If a < b and c > d, stop.", "Stop if a < b and c > d.", None),
    ],
)
def test_what_only_looks_like_a_problem(hypothesis, reference, source):
    assert findings(hypothesis, reference, source, language="en") == {}


@pytest.mark.parametrize(
    ("hypothesis", "note"),
    [
        ("Hello <b>{name}, see <i>this</i>.", 'lacks "</b>"'),
        ("Hello <b>{Name}</b>, see <i>this</i>.", 'has "{Name}" for "{name}"'),
        ("Hello <b>{name}<i>, see </b>this</i>.", 'has "</b>" out of order'),
        ("Hello <b>{name}</b>, see &quot;<i>this</i>.", 'adds "&quot;"'),
    ],
)
def test_markup_must_be_kept(hypothesis, note):
    assert findings(hypothesis, "Hello <b>{name}</b>, see <i>this</i>.")["markup"].note == note


@pytest.mark.parametrize(
    ("language", "reference", "old", "new", "kind"),
    [
        ("de", "Am Abend sprach Clinton mit den Gästen.", "Clinton", "Thomas", "name"),
        ("de", "Das Fragment liegt jetzt im Museum.", "Fragment", "Stück", None),
        ("de", "Das Werk ist nicht zuletzt wegen der Kosten zu.", "nicht zuletzt", "auch", None),
        ("zh", "她去年从杭州搬到了乡下。", "杭州", "成都", "name"),
        ("zh", "她去年从杭州搬到了乡下。", "杭州", "杭州市", None),
        ("zh", "你是否喜欢这本书？", "是否", "是不是", None),
        ("zh", "这个问题很难解决。", "很难", "不容易", None),
        ("zh", "他们明天会来开会。", "会来", "不会来", "negation"),
        ("en", "The bag may weigh more than 8 kg.", "more", "no more", "negation"),
        ("en", "The wall is 25 metres long.", "25", "2.5", "number"),
    ],
)
def test_a_fault_is_told_from_a_rewording_without_a_source(language, reference, old, new, kind):
    found = findings(reference.replace(old, new), reference, language=language)
    assert list(found) == ([kind] if kind else [])


def test_without_a_reference_markup_must_be_the_sources():
    source, options = "Hallo <b>{name}</b>, bis bald.", {"language": "en"}
    assert findings("Hello <b>{name}</b>, see you.", None, source, **options) == {}
    found = findings("Hello <b>{user}</b>, see you.", None, source, **options)
    assert (found["markup"].note, found["markup"].reference) == ('has "{user}" for "{name}"', [])


def test_a_missing_name_counts_if_the_source_has_it():
    texts = "Lukaku scored in the last minute.", "Romelu Lukaku scored in the last minute."
    assert findings(*texts, "Lukaku traf in der letzten Minute.") == {}
    found = findings(*texts, "Romelu Lukaku traf in der letzten Minute.")
    assert found["name"].note == 'lacks "Romelu"'


def test_a_fault_must_hold_against_every_reference():
    references = ["", "The train has 12 coaches.", "The train has 14 coaches."]
    assert findings("The train has 14 coaches.", references) == {}
    assert findings("The train has 16 coaches.", references)["number"].note == 'has "16" for "12"'


def test_a_column_of_data_set_names_is_not_taken_for_sources():
    assert "number" in findings(SOUND["en"].replace("thirty-five ", ""), TEXTS["en"], "news")


def test_spans_count_the_characters_that_the_caller_gave():
    hypothesis = unicodedata.normalize("NFD", "Müller zählte\u00ad 🙂 später 17 Äpfel.")
    found = findings(hypothesis, "Müller zählte später 71 Äpfel.", language="de")["number"]
    assert [hypothesis[span.start : span.end] for span in found.hypothesis] == ["17"]


def test_a_summary_is_checked_against_its_source_and_not_for_its_choices():
    source = "The council approved 35 new buses on Monday. The drivers welcomed the plan."
    summary = "Here is a summary:\nThe council approved 35 new buses. The mayor resigned in Paris."
    found = findings(summary, None, source, metrics=["faithfulness"])
    assert list(found) == ["added_text", "unsupported_claim"]
    assert [span.text for span in found["unsupported_claim"].hypothesis] == [
        "The mayor resigned in Paris."
    ]
    assert findings("Buses were approved.", source, metrics=["paraeval-summ++"]) == {}
    assert findings("The council approved", source, source, metrics=["summary-form"]) == {}


GLOSSARY = {"hard disk": "Festplatte", "disk": "Diskette", "contract": ["Vertrag", "Abkommen"]}


@pytest.mark.parametrize("with_sources", [True, False])
def test_terms_count_in_any_form(with_sources):
    rows = [
        ("Two hard disks failed.", "Zwei Festplatten fielen aus.", "Zwei Festplatten versagten."),
        ("The hard disk is full.", "Die Festplatte ist voll.", "Die Diskette ist voll."),
        ("They signed the contract.", "Sie schlossen den Vertrag.", "Sie schlossen das Abkommen."),
        ("The contract has ended.", "Der Vertrag ist beendet.", "Der Mietvertrag ist beendet."),
        ("It is raining.", "Es regnet.", "Es regnet."),
    ]
    sources, references, hypotheses = zip(*rows, strict=True)
    [system] = paraeval.analyse(
        systems={"a": hypotheses},
        references=references,
        sources=sources if with_sources else None,
        glossary=GLOSSARY,
        language="de",
    ).systems
    assert vars(system.terminology) == {"expected": 4, "correct": 3, "accuracy": 0.75}
    [finding] = [each for each in system.findings if each.kind == "terminology"]
    assert (finding.segment, finding.note) == (2, 'lacks "Festplatte" for "hard disk"')
    assert [span.text for span in finding.reference] == ["Festplatte"]


def test_terms_in_chinese():
    texts = "硬盘已满。", "The hard disk is full."
    options = {"glossary": {"hard disk": "硬盘"}, "language": "zh"}
    assert "terminology" in findings("磁碟已满。", *texts, **options)
    assert "terminology" not in findings("这块硬盘满了。", *texts, **options)


@pytest.mark.parametrize(
    ("glossary", "error"),
    [({"a": []}, InputError), ({" ": "b"}, InputError), ({"a": "b" * 201}, LimitError)],
)
def test_a_faulty_glossary_is_refused(glossary, error):
    with pytest.raises(error, match="glossary"):
        findings("a", "a", glossary=glossary)


PIECES = "the not unable don't Paris 巴黎 不 乔治·布什 5 $ twenty "
PIECES += ". : ( <b> </b> %s é e\u0301 \n \ud800 -"
texts = st.lists(st.sampled_from([*PIECES.split(" "), " ", " ", " "]), max_size=25).map("".join)


@settings(max_examples=40)
@given(st.lists(st.tuples(texts, texts, texts), min_size=1, max_size=5), st.sampled_from([*TEXTS]))
def test_findings_point_into_the_texts_and_do_not_depend_on_the_batch(rows, language):
    def found(rows):
        hypotheses, references, sources = zip(*rows, strict=True)
        [system] = paraeval.analyse(
            systems={"a": hypotheses},
            references=references,
            sources=sources,
            scores={"none": {"a": [0] * len(rows)}},
            language=language,
            doubtful=True,
        ).systems
        return system.findings

    # These settle the languages, whatever the odd rows are.
    usual = [(f"{at} {TEXTS[language]}",) * 2 + (f"{at} {SOURCES[language]}",) for at in range(30)]
    together = found(usual + rows)
    for finding in together:
        hypothesis, reference, _ = (usual + rows)[finding.segment - 1]
        for text, spans in [(hypothesis, finding.hypothesis), (reference, finding.reference)]:
            assert all(span.text == text[span.start : span.end] for span in spans)
        assert finding.hypothesis_sentence in hypothesis
        assert finding.reference_sentence in reference
    last = [(each.kind, each.note) for each in together if each.segment == len(usual + rows)]
    assert last == [(each.kind, each.note) for each in found(usual + rows[-1:])]
