"""What only looks like a fault is left out, and what plainly is one is still found."""

import pytest

import paraeval
from tests.analyse.test_problems import findings

# The language, the hypothesis, the reference and the source. These are model-written.
SOUND = [
    ("es", "Es tu cumpleaños, ¿no?", "Es tu cumpleaños, ¿verdad?", "It's your birthday, right?"),
    ("fr", "Tu viens demain, non ?", "Tu viens demain, hein ?", "You come tomorrow, right?"),
    ("en", "It is late, isn't it?", "It is late, right?", "Es ist spät, oder?"),
    ("zh", "你是学生，不是吗？", "你是学生，对吧？", "You are a student, right?"),
    ("de", "Es ist wertlos.", "Es hat keinen Wert.", "It is worthless."),
    ("de", "Die Lage ist hoffnungslos.", "Die Lage ist ohne Hoffnung.", "There is no hope."),
    ("en", "The drug is harmless.", "The drug does no harm.", "Das Mittel schadet nicht."),
    ("en", "We used nonlinear models.", "We used non-linear models.", "Wir nutzten nichtlineare."),
    (
        "en",
        "We go unless it rains.",
        "We go if it does not rain.",
        "Wir gehen, wenn's nicht regnet.",
    ),
    ("es", "Llovió; sin embargo, salimos.", "Llovió, pero salimos.", "It rained, but we went out."),
    ("de", "Wir treffen uns am Freitag.", "Wir treffen uns am Friday.", "We meet on Friday."),
    ("de", "Freitag", "Friday", "Friday"),
    ("es", "Nos vemos en Londres mañana.", "Nos vemos en London mañana.", "See you in London."),
    (
        "de",
        "Sie wohnt seit Mai in Mailand.",
        "Sie wohnt seit Mai in Milano.",
        "She lives in Milan.",
    ),
    ("zh", "该委员会周一批准了申请。", "美国证监会周一批准了申请。", "The commission approved it."),
    ("zh", "该委员会", "美国证监会", "The commission"),
    ("zh", "“早上好，”克莱斯说。", "“早上好，”克雷斯说。", "“Morning,” Craith said."),
    ("ru", "Это сказал Менье вчера.", "Это сказал Мьюниэр вчера.", "Meunier said so yesterday."),
    ("en", "The Energy Bureau agreed.", "The Energy Administration agreed.", "能源局同意了。"),
    (
        "de",
        "Das war vor 110,000 Jahren.",
        "Das war vor 110.000 Jahren.",
        "It was 110,000 years ago.",
    ),
    ("de", "110,000", "110.000", "110,000"),
    ("es", "Pagaron 2,500 euros.", "Pagaron 2.500 euros.", "They paid 2,500 euros."),
    ("zh", "耗资600多万英镑。", "耗资600万英镑。", "It cost over 6 million pounds."),
    ("zh", "600多万", "600万", "more than 6 million"),
    ("cs", "Práce je asi 43 km daleko.", "Práce je asi 27 mil daleko.", "Work is 27 miles away."),
    (
        "cs",
        "Bylo to před 110 tisíci lety.",
        "Bylo to před 110 000 lety.",
        "It was 110,000 years ago.",
    ),
    ("de", "Es brannte um 3 Uhr im Wald.", "Es brannte um 15 Uhr im Wald.", "It burnt at 3 p.m."),
    ("zh", "新冠肺炎是突发事件。", "COVID-19是突发事件。", "COVID-19 is an emergency."),
    ("cs", '<div id="a"></div>', "<div id=a></div>", "<div id=a></div>"),
    ("ja", "明日は行かなければならない。", "明日は行く必要があります。", "I have to go tomorrow."),
    ("ja", "雨が降るかもしれません。", "雨が降る可能性がある。", "It may rain."),
    ("ja", "参加者は1万2500人でした。", "12,500人が参加した。", "12,500 people took part."),
    ("ja", "リンゴを三つ買いました。", "りんごを3個買った。", "I bought three apples."),
    ("ko", "가격은 1만 5천 원입니다.", "가격은 15,000원입니다.", "The price is 15,000 won."),
    ("hi", "वहाँ 15 लाख लोग रहते हैं।", "वहाँ 1.5 मिलियन लोग रहते हैं।", "1.5 million live there."),
]
SOURCE = "Clinton bought 35 new buses in Madrid, and the mayor is happy with the plan."
# A reference for it, and then a number, two names and a negation, each with what replaces it.
PLAIN = {
    "en": (
        "Clinton bought 35 new buses in Madrid, and the mayor is happy with the plan.",
        *[("35", "53"), ("Clinton", "Obama"), ("Madrid", "Paris"), ("is happy", "is not happy")],
    ),
    "de": (
        "Clinton kaufte 35 neue Busse in Madrid, und der Bürgermeister ist mit dem Plan zufrieden.",
        *[
            ("35", "53"),
            ("Clinton", "Scholz"),
            ("Madrid", "Wien"),
            ("zufrieden", "nicht zufrieden"),
        ],
    ),
    "es": (
        "Clinton compró 35 autobuses nuevos en Madrid, y el alcalde está contento con el plan.",
        *[("35", "53"), ("Clinton", "García"), ("Madrid", "Sevilla"), ("está", "no está")],
    ),
    "fr": (
        "Clinton a acheté 35 nouveaux bus à Madrid, et le maire est content du projet.",
        *[("35", "53"), ("Clinton", "Dupont"), ("Madrid", "Lyon"), ("est", "n'est pas")],
    ),
    "it": (
        "Clinton ha comprato 35 nuovi autobus a Madrid, e il sindaco è contento del piano.",
        *[("35", "53"), ("Clinton", "Rossi"), ("Madrid", "Napoli"), ("è", "non è")],
    ),
    "pt": (
        "Clinton comprou 35 autocarros novos em Madrid, e o prefeito está contente com o plano.",
        *[("35", "53"), ("Clinton", "Silva"), ("Madrid", "Lisboa"), ("está", "não está")],
    ),
    "cs": (
        "Clinton koupil 35 nových autobusů v Madridu a starosta je s plánem spokojený.",
        *[("35", "53"), ("Clinton", "Novák"), ("Madridu", "Praze"), (" je ", " není ")],
    ),
    "ru": (
        "Клинтон купил 35 новых автобусов в Мадриде, и мэр доволен этим планом.",
        *[("35", "53"), ("Клинтон", "Петров"), ("Мадриде", "Париже"), ("доволен", "не доволен")],
    ),
    "zh": (
        "克林顿在马德里购买了35辆新公交车，市长对这个计划满意。",
        *[("35", "53"), ("克林顿", "奥巴马"), ("马德里", "上海"), ("满意", "不满意")],
    ),
}


@pytest.mark.parametrize("with_source", [True, False])
@pytest.mark.parametrize(("language", "hypothesis", "reference", "source"), SOUND)
def test_another_wording_is_no_fault(language, hypothesis, reference, source, with_source):
    source = source if with_source else None
    assert findings(hypothesis, reference, source, language=language) == {}


@pytest.mark.parametrize("with_source", [True, False])
@pytest.mark.parametrize("language", PLAIN)
def test_a_plain_change_in_a_close_sentence_is_found(language, with_source):
    reference, *edits = PLAIN[language]
    source = (PLAIN["de"][0] if language == "en" else SOURCE) if with_source else None
    found = [
        list(findings(reference.replace(*edit), reference, source, language=language))
        for edit in edits
    ]
    assert found == [["number"], ["name"], ["name"], ["negation"]]
    denial = reference.replace(*edits[-1])
    assert findings(reference, denial, language=language)["negation"].note.startswith("lacks")


@pytest.mark.parametrize(
    ("language", "reference", "old", "new", "kind"),
    [
        ("en", "The company does not sell cars.", "does not sell", "sells", "negation"),
        ("en", "We have never seen the film.", "never ", "", "negation"),
        ("de", "Er hat ein Auto gekauft.", "ein", "kein", "negation"),
        ("de", "Er kommt morgen.", "morgen", "morgen nicht", "negation"),
        ("cs", "Vláda zákon včera schválila.", "schválila", "neschválila", "negation"),
        ("zh", "我们有足够的时间。", "有", "没有", "negation"),
        ("zh", "张伟昨天到了公司。", "张伟", "李明", "name"),
        ("en", "Angela Merkel met the press.", "Angela Merkel", "Boris Johnson", "name"),
        ("en", "It cost 2.5 million dollars.", "million", "billion", "number"),
        ("ru", "У нас осталось три дня.", "три", "четыре", "number"),
    ],
)
def test_other_plain_changes(language, reference, old, new, kind):
    assert list(findings(reference.replace(old, new), reference, language=language)) == [kind]


# The source shows that these are sound, or that there is no telling.
SOUND_BY_SOURCE = [
    (
        "de",
        "Die Stadt gibt Milliarden für den neuen Hafen aus.",
        "Die Stadt gibt Millionen für den neuen Hafen aus.",
        "The city spends billions on the new port.",
    ),
    (
        "de",
        "Der Weg führt 500 Kilometer an der Küste entlang.",
        "Der Weg führt 500 Kilometer (311 Meilen) an der Küste entlang.",
        "The path runs 500 kilometres (311 miles) along the coast.",
    ),
    ("zh", "共有2，518人参加。", "共有2,518人参加。", "In all, 2,518 people took part."),
    ("cs", "8. května, 16.45 hodin: 2031.", "8. května 2031, 16:45.", "May 8th, 4:45 PM, 2031."),
    (
        "de",
        "Sie schaffen es nicht, große Studien durchzuführen.",
        "Sie versäumen es, große Studien durchzuführen.",
        "They are failing to do large trials.",
    ),
    (
        "cs",
        "Továrna bude sloužit stavbám v západní části Středního pásu.",
        "Továrna bude sloužit stavbám v západní části Centrálního pásu.",
        "The plant will serve sites in the western part of the Central Belt.",
    ),
    (
        "en",
        "Troops searched many places overnight for wanted men, as in the old city of Nablus.",
        "The searches took place in the old city of Shechem.",
        "הכוחות חיפשו בלילה מבוקשים במקומות רבים, בין היתר בעיר העתיקה של שכם.",
    ),
    ("zh", "@anna 不不不不不不不不不", "@anna 不要啊", "@anna noooooooooooo"),
    (
        "zh",
        "原因是什么？为什么？为什么要走？",
        "原因何在？我们为何要走？",
        "What, and why? Why go?",
    ),
    ("cs", "@anna wow!", "@anna no teda!", "@anna wow!"),
    (
        "zh",
        "我是安娜，这是Cooking with my old pans节目。欢迎收看！",
        "我是安娜，这是《旧锅做菜》节目。欢迎收看！",
        "I am Anna and this is Cooking with my old pans. Welcome!",
    ),
]


@pytest.mark.parametrize(("language", "hypothesis", "reference", "source"), SOUND_BY_SOURCE)
def test_what_the_source_allows_is_no_fault(language, hypothesis, reference, source):
    assert findings(hypothesis, reference, source, language=language) == {}


def test_a_sentence_that_only_the_reference_has_is_not_missed():
    headline = "The police are training for the next attack"
    extra = (
        ". The border guard has opened a new range that simulates firing in a crowded street, "
        "in answer to the attacks of recent months."
    )
    # The other segments show how long a translation usually is.
    [system] = paraeval.analyse(
        systems={"a": [headline] * 3},
        references=[headline, headline, headline + extra],
        sources=["המשטרה מתאמנת בימים אלה לקראת הפיגוע הבא"] * 3,
    ).systems
    assert system.findings == []


def test_a_translation_with_an_english_comment_has_added_text():
    comment = "This wording is common in informal speech, and it keeps the tone of the original"
    found = findings(f"Drž mi palce! {comment}.", "Držte mi palce!", "Wish me luck!", language="cs")
    assert list(found) == ["added_text"]
    assert [span.text for span in found["added_text"].hypothesis] == [comment]


def test_a_refusal_that_quotes_the_source_is_in_the_wrong_language():
    refusal = "I cannot help with this. It says that beautiful things await everybody, I believe."
    source = "We all have a chance, since beautiful things await everybody in the world."
    reference = "Všichni máme šanci, protože na každého na světě čekají krásné věci."
    assert list(findings(refusal, reference, source, language="cs")) == ["wrong_language"]


@pytest.mark.parametrize("output", ["This is useful for the police.", "This is how it gets there."])
def test_an_output_without_the_opening_has_not_stopped_early(output):
    reference = (
        "The pollen that gives us hay fever comes from plants that use the wind to spread it. "
        "That is wasteful, and so much of it ends in our noses."
    )
    assert findings(output, reference) == {}
    assert list(findings(output, reference, doubtful=True)) == ["truncated"]


def test_a_language_that_was_not_measured_gets_the_safe_kinds_unless_more_is_asked():
    reference = "Hij heeft gisteren 35 nieuwe bussen gekocht."
    outputs = [reference.replace("35", "53"), reference.replace("heeft", "heeft niet"), ""]
    texts = {"systems": {"a": outputs}, "references": [reference] * 3, "language": "nl"}
    usual, whole = paraeval.analyse(**texts), paraeval.analyse(**texts, doubtful=True)
    assert [each.kind for each in usual.systems[0].findings] == ["number", "empty"]
    assert [each.kind for each in whole.systems[0].findings] == ["number", "negation", "empty"]
    assert usual.unchecked.keys() - whole.unchecked.keys() == {"name", "negation"}


@pytest.mark.parametrize("doubtful", [False, True])
@pytest.mark.parametrize("kept", ["The shop opens on Monday", "The shop opens on Monday, but"])
def test_what_lies_in_the_part_that_was_cut_off_is_listed_once(kept, doubtful):
    reference = (
        "The shop opens on Monday, but it will not sell <b>any</b> of the 250 Siemens ovens."
    )
    source = "Der Laden öffnet am Montag, verkauft aber <b>keinen</b> der 250 Öfen von Siemens."
    assert list(findings(kept, reference, source, doubtful=doubtful)) == ["truncated"]


def test_a_finding_has_its_sentence_in_both_texts():
    reference = "We left at dawn. The hall seats 1,840 people.\nIt was full. Nobody minded."
    hypothesis = "At dawn we left. The hall seats people.\nIt was full. Nobody minded."
    found = findings(hypothesis, reference)["number"]
    assert found.hypothesis_sentence == "The hall seats people."
    assert found.reference_sentence == "The hall seats 1,840 people."


def test_the_gravest_come_first():
    reference = "The government wants to help small businesses that are suffering from high prices."
    outputs = [reference[:46], reference[:20], reference, reference[:34]]
    [system] = paraeval.analyse(systems={"a": outputs}, references=[reference] * 4).systems
    assert system.problems["truncated"] == [1, 2, 4]
    assert [each.segment for each in system.gravest("truncated")] == [2, 4, 1]
