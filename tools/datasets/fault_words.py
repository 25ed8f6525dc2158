"""Words from which faults are made. The lists are model-labelled."""

NEGATIONS = {
    "bg": "не",
    "da": "ikke",
    "de": "nicht",
    "el": "δεν",
    "en": "not",
    "eo": "ne",
    "es": "no",
    "he": "לא",
    "hi": "नहीं",
    "hu": "nem",
    "it": "non",
    "nl": "niet",
    "pl": "nie",
    "pt": "não",
    "ro": "nu",
    "ru": "не",
    "sv": "inte",
    "uk": "не",
    "zh": "不",
}
AUXILIARIES = {
    "en": r"\b(is|are|was|were|has|have|had|will|would|can|could|should|must) ",
    "de": r"\b(ist|sind|war|waren|hat|haben|wird|werden|wurde|kann|können) ",
    "zh": r"(?=是|会|能|需要|应该)",
}
"""Patterns after which a negation is usually grammatical."""
CHATTER = (
    "Here is the translation:",
    "Certainly! The text reads as follows.",
    "Translated text:",
    "(Translator's note: the wording was adapted.)",
    "This is a perfect and faithful translation.",
    "Let me know if you need anything else.",
)
_CONFUSIONS = {
    "en": "he/she/they/we his/her/their/our/my him/them/us before/after more/less with/without "
    "all/some/no always/never/often may/must million/billion/thousand two/three/four/five/ten "
    "first/second/third days/weeks/months/years hours/minutes monday/tuesday/friday/sunday "
    "january/april/june/october above/below because/although yesterday/today/tomorrow rose/fell",
    "de": "er/wir/ich vor/nach mit/ohne mehr/weniger immer/nie/oft alle/einige/keine kann/muss "
    "zwei/drei/vier/fünf/zehn millionen/milliarden tage/wochen/monate/jahre montag/freitag/sonntag "
    "gestern/heute/morgen über/unter weil/obwohl für/gegen gut/schlecht große/kleine hoch/niedrig "
    "erste/letzte früh/spät stieg/sank höher/niedriger neue/alte eine/keine mann/frau",
    "es": "él/ella antes/después con/sin más/menos siempre/nunca todos/algunos puede/debe "
    "dos/tres/cuatro/cinco/diez días/semanas/meses/años ayer/hoy/mañana mayor/menor mucho/poco "
    "aumento/descenso alta/baja alto/bajo bueno/malo mejor/peor grande/pequeño hombres/mujeres",
    "fr": "il/elle avant/après avec/sans plus/moins toujours/jamais/souvent peut/doit pour/contre "
    "deux/trois/quatre/cinq/dix jours/semaines/mois/ans hier/demain augmentation/diminution "
    "élevé/faible bon/mauvais grand/petit premier/dernier beaucoup/peu hommes/femmes",
    "it": "lui/lei prima/dopo con/senza più/meno sempre/mai/spesso può/deve molto/poco "
    "due/tre/quattro/cinque giorni/mesi/anni ieri/oggi/domani grande/piccolo bene/male",
    "pt": "ele/ela antes/depois com/sem mais/menos sempre/nunca pode/deve muito/pouco "
    "dois/três/quatro/cinco dias/meses/anos ontem/hoje/amanhã maior/menor bom/mau",
    "ru": "он/она/они/мы его/её/их до/после больше/меньше более/менее всегда/никогда/часто "
    "все/некоторые может/должен два/три/четыре дней/недель/месяцев/лет вчера/сегодня/завтра "
    "миллионов/миллиардов выше/ниже хорошо/плохо много/мало первый/последний увеличение/снижение",
    "zh": "他/她/我/你 前/后 增加/减少 上升/下降 提高/降低 高/低 多/少 大/小 万/亿/千 两/三/四/五 "
    "年/月/周 昨天/今天/明天 所有/一些 可能/必须 支持/反对 成功/失败 男/女 好/坏 买/卖 开始/结束",
}


def confusions(language: str) -> dict[str, list[str]]:
    """For a word, others that fit its place and change the meaning."""
    groups = [group.split("/") for group in _CONFUSIONS.get(language, "").split()]
    return {word: [other for other in group if other != word] for group in groups for word in group}
