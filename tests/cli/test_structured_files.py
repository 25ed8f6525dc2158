"""Subtitles and localisation files are paired by cue or unit. Other structures are refused."""

import json
import sys
from pathlib import Path

import pytest
from sacrebleu import corpus_bleu, corpus_chrf

from paraeval_client.errors import InputError
from paraeval_client.structures import peek, read_aligned

SOURCES = ["Die Fähre legt mittags ab.", "Salz & Pfeffer fehlen.", "Öffnen Sie die Datei."]
WANTED = ["The ferry leaves at noon.", "Salt & pepper are missing.", "Please open the file."]
GIVEN = ["The ferry departs at noon.", "Salt & pepper are gone.", "Open the file."]
CHRF = pytest.approx(corpus_chrf(GIVEN, [WANTED]).score)


def escaped(text):
    return text.replace("&", "&amp;")


def srt(texts, start=1):
    return "\n".join(
        f"{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{text.replace(' ', chr(10), 1)}\n"
        for n, text in enumerate(texts, start)
    )


def vtt(texts):
    cues = (
        f"cue {n}\n00:0{n}.000 --> 00:0{n}.900 align:start\n<v Ann>{escaped(text)}\n\nNOTE ok\n"
        for n, text in enumerate(texts, 1)
    )
    return "WEBVTT - a film\n\nSTYLE\n::cue { color: red }\n\n" + "\n".join(cues)


def xliff1(texts, sources=SOURCES, order=1):
    units = [
        f'<trans-unit id="{n}"><source>{escaped(source)}</source><target>{escaped(text)}</target>\n'
        "<alt-trans><target>An old one.</target></alt-trans><note>Be short.</note></trans-unit>"
        for n, (source, text) in enumerate(zip(sources, texts, strict=False))
    ]
    return (
        '<?xml version="1.0"?>\n<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">'
        f'<file original="a{order}"><body><group>{"".join(units[::order])}</group></body></file>'
        "</xliff>"
    )


def xliff2(texts):
    units = "\n".join(
        f'<unit id="{n}"><segment><source>{escaped(source)}</source>'
        f'<target><pc id="1">{escaped(text)}</pc></target></segment></unit>'
        for n, (source, text) in enumerate(zip(SOURCES, texts, strict=True))
    )
    return f'<xliff version="2.0" srcLang="de" trgLang="en">\n<file id="f">{units}</file></xliff>'


def tmx(texts):
    units = "\n".join(
        f'<tu><tuv xml:lang="EN-GB"><seg><bpt i="1">&lt;b></bpt>{escaped(text)}<ept i="1">&lt;/b>'
        f'</ept></seg></tuv><tuv xml:lang="de-DE"><seg>{escaped(source)}</seg></tuv></tu>'
        for source, text in zip(SOURCES, texts, strict=True)
    )
    head = '<!DOCTYPE tmx SYSTEM "tmx14.dtd">\n<tmx version="1.4"><header srclang="de"/>'
    return f"{head}<body>{units}</body></tmx>"


def po(texts):
    messages = "\n".join(
        f'#: a.c:1\nmsgid "{source}"\nmsgstr ""\n"{text[:6]}"\n"{text[6:]}"\n'
        for source, text in zip(SOURCES, texts, strict=True)
    )
    obsolete = '#~ msgid "a"\n#~ msgstr "b"\n'
    return f'# A title\nmsgid ""\nmsgstr "Language: en\\n"\n\n{messages}\n' + obsolete


def lines(texts):
    return "\n".join(texts)


BILINGUAL = [xliff1, xliff2, tmx, po]
WRITERS = [srt, vtt, *BILINGUAL]


def write(name, text):
    Path(name).write_text(text, "utf-8")
    return name


@pytest.fixture
def score(cli_json):
    def run(reference, hypothesis, metric="chrf", *flags):
        files = write("r", reference), "-i", write("h", hypothesis)
        return cli_json("score", *files, "-m", metric, *flags)["systems"][0]["metrics"][metric][
            "score"
        ]

    return run


@pytest.fixture
def refusal(cli):
    def run(reference, hypothesis, *flags):
        ran = cli(
            "score", write("r", reference), "-i", write("h", hypothesis), "-m", "chrf", *flags
        )
        assert (ran.code, ran.out) == (2, "")
        return ran.err

    return run


@pytest.mark.parametrize(
    ("reference", "hypothesis"),
    [
        *((each, each) for each in WRITERS),
        *((each, lines) for each in WRITERS),
        *((lines, each) for each in WRITERS),
        (srt, vtt),
        (xliff1, xliff2),
    ],
)
def test_only_the_texts_are_scored(score, reference, hypothesis):
    assert score(reference(WANTED), hypothesis(GIVEN)) == CHRF


def test_unrelated_texts_gain_nothing_from_their_markup(score):
    cues = srt(["The ferry leaves at noon."]), srt(["Nobody bought any bread today."])
    assert round(score(*cues, "bleu"), 1) == 8.1
    texts = 'Speichern Sie die Datei <ph id="1"/> jetzt.', 'Morgen regnet es <ph id="1"/> wieder.'
    assert round(score(*(xliff1([text]) for text in texts), "bleu"), 1) == 8.7


def test_units_pair_by_id_and_must_translate_the_same_sources(score, refusal):
    assert score(xliff1(WANTED), xliff1(GIVEN, order=-1)) == CHRF
    assert "lacks the unit '2'" in refusal(xliff1(WANTED), xliff1(GIVEN[:2]))
    assert "translates 'Öffnen" in refusal(xliff1(WANTED), xliff1(GIVEN, SOURCES[::-1]))


def test_cues_with_other_times_are_refused_or_scored_whole(score, refusal):
    assert "paired by their times" in refusal(srt(WANTED), srt(GIVEN, start=2))
    assert "paired by their times" in refusal(srt(WANTED[:2]), srt(GIVEN))
    whole = corpus_bleu([" ".join(GIVEN)], [[" ".join(WANTED)]]).score
    assert score(srt(WANTED), srt(GIVEN, 2), "bleu", "--whole-files") == pytest.approx(whole)


def test_an_empty_cue_is_a_segment_and_styling_is_no_text(score):
    texts = ["", r"{\an8}<i>Salt</i>", "1<2_3>2"]
    expected = corpus_chrf(["", "Salt", "1<2_3>2"], [WANTED]).score
    assert score(srt(WANTED), srt(texts)) == pytest.approx(expected)


def test_what_is_not_translated_is_no_reference(cli, score):
    rest = pytest.approx(corpus_chrf(GIVEN[1:], [WANTED[1:]]).score)
    assert score(po(WANTED).replace("#: a.c:1", "#, fuzzy", 1), po(GIVEN)) == rest
    assert "skipped 1 segments" in cli("score", "r", "-i", "h", "-m", "chrf").err
    assert score(xliff1(WANTED).replace('id="0"', 'id="0" translate="no"'), xliff1(GIVEN)) == rest
    assert score(tmx(["", *WANTED[1:]]), tmx(GIVEN)) == rest
    assert score(po(WANTED), po(GIVEN).replace("#: a.c:1", "#, fuzzy")) == CHRF
    lacking = corpus_chrf(["", *GIVEN[1:]], [WANTED]).score
    untranslated = xliff1(GIVEN).replace(f"<target>{GIVEN[0]}</target>", "")
    assert score(xliff1(WANTED), untranslated) == pytest.approx(lacking)


def test_segments_are_joined_in_their_order_and_plural_forms_are_units(score):
    unit = (
        '<xliff><file><unit id="1"><segment><source>Eins.</source><target order="2">One.</target>'
        '</segment><segment><source>Zwei.</source><target order="1">Two.</target></segment></unit>'
        "</file></xliff>"
    )
    assert score("Two. One.", unit) == 100
    plural = 'msgctxt "a"\nmsgid "Tag"\nmsgid_plural "Tage"\nmsgstr[0] "day"\nmsgstr[1] "days"\n'
    assert score("day\ndays", plural) == 100


@pytest.mark.parametrize("writer", BILINGUAL)
def test_sources_come_from_the_file(cli, cli_json, writer):
    write("r", writer(WANTED)), write("h", writer([SOURCES[0], *GIVEN[1:]]))
    assert cli_json("analyse", "r", "-i", "h")["systems"][0]["problems"]["source_copy"] == [1]
    flags = "-m", "faithfulness", "-l", "en", "-b", "-w", 6, "--force"
    english = writer(GIVEN)
    for source, text in zip(SOURCES, WANTED, strict=True):
        english = english.replace(escaped(source), escaped(text)).replace(source, text)
    plain = cli(
        "score", "--source", write("s", lines(WANTED)), "-i", write("p", lines(GIVEN)), *flags
    )
    assert float(cli("score", "-i", write("h", english), *flags).out) == float(plain.out)


@pytest.mark.parametrize("writer", WRITERS)
def test_other_commands_read_them_too(cli, cli_json, writer):
    write("r", writer(WANTED)), write("h", writer(GIVEN)), write("p", lines(WANTED))
    compared = cli_json("compare", "r", "-i", "h", "p", "-m", "chrf")["systems"]
    assert [(each["name"], each["metrics"]["chrf"]["score"]) for each in compared] == [
        ("h", CHRF),
        ("p", 100),
    ]
    assert cli_json("explain", "r", "-i", "h", "--line", 2)["hypothesis"] == GIVEN[1]
    assert (
        cli("mbr", "h", "r", write("r2", writer(WANTED)), "-m", "chrf").out.splitlines() == WANTED
    )
    assert "needs a reference" in cli("score", "--data", "h").err
    with pytest.raises(InputError, match="is not read here"):
        list(read_aligned([Path("h"), Path("r")]))


@pytest.mark.parametrize(
    ("damaged", "cause"),
    [
        (srt(WANTED).replace("02,000 -->", "02,000 ->"), "2 of 3 cues are valid SRT"),
        (vtt(WANTED).replace("00:02.000", "00:02"), "2 of 3 cues are valid WebVTT"),
        (po(WANTED).replace('noon."', "noon."), "line 9: expected PO"),
        (po(WANTED).replace(SOURCES[1], SOURCES[0]), "line 12: this message is there twice"),
        (xliff1(WANTED).replace('id="1"', 'id="0"'), "the unit '0' is there twice"),
        (xliff1(WANTED)[:-20], "malformed XML"),
        (xliff1(["<g>" * 5000 + "</g>" * 5000]), "nested too deeply"),
        ('<!DOCTYPE xliff [<!ENTITY a "b">]>\n' + xliff2(WANTED), "entities are not expanded"),
        (tmx(WANTED).replace("EN-GB", "fr", 1), "several translations, into fr and en-gb"),
        (tmx(WANTED).replace('"de"', '"*all*"'), "srclang is '*all*'"),
    ],
    ids=lambda value: value if len(value) < 50 else "",
)
def test_a_damaged_file_is_refused(refusal, damaged, cause):
    assert cause in refusal(damaged, damaged)


def test_subtitles_name_their_extra(refusal, monkeypatch):
    monkeypatch.setitem(sys.modules, "webvtt", None)
    assert "paraeval[subtitles]" in refusal(srt(WANTED), srt(GIVEN))


UNREAD = {
    "SubStation Alpha": "[Script Info]\nTitle: a\n[Events]\nDialogue: 0,0:00:01.00,,Hello",
    "TTML": '<?xml version="1.0"?>\n<tt xmlns="http://www.w3.org/ns/ttml">\n<body/></tt>',
    "SBV": "0:00:01.000,0:00:02.000\nHello",
    "MicroDVD": "{1}{25}Hello\n{26}{50}Goodbye",
    "Whisper's log": "[00:00.000 --> 00:04.000]  Hello",
    "Android resources": '<resources>\n<string name="a">Hello</string>\n</resources>',
    "Qt Linguist": '<!DOCTYPE TS>\n<TS version="2.1">\n<context/></TS>',
    "Apple strings": '/* A greeting */\n"hello" = "Hello";',
    "HTML": "<!DOCTYPE html>\n<html>\n<body>Hello</body></html>",
    "XML": '<?xml version="1.0"?>\n<root><data>Hello</data></root>',
    "JSON": json.dumps({"hello": "Hello"}, indent=2),
    "CoNLL-U": "# text = Hello\n1\tHello\thello\tINTJ\t_\t_\t0\troot\t_\t_",
}


@pytest.mark.parametrize("name", UNREAD)
@pytest.mark.parametrize("flags", [(), ("--whole-files",)])
def test_other_structures_are_refused_by_name(refusal, name, flags):
    assert name in refusal(UNREAD[name], UNREAD[name], *flags)


def test_some_structures_are_known_by_their_suffix(cli):
    assert "YAML" in cli("score", write("de.yml", "a: Hallo"), "-i", "de.yml").err
    assert peek(Path(write("test.arb", "مرحبا")), "utf-8")[0] == ""  # A language's code.


@pytest.mark.parametrize(
    "opening",
    [
        "<xliff> is the root of such a file.",
        "<html> opens a page, and </html> closes it.",
        '<?xml version="1.0"?> must come first.',
        "WEBVTT is the first word of the file.",
        'msgid "File" is what gets translated.',
        "Write 00:00:01,000 --> 00:00:02,000 above the text.",
        "<b>Save</b> the <i>file</i>.",
        "[Script Info] names a section.",
        "{",
    ],
)
def test_prose_about_formats_is_prose(score, opening):
    text = lines([opening, *WANTED])
    assert peek(Path(write("a.po", text)), "utf-8")[0] == ""
    assert score(text, text) == 100
