"""The stages of a build, in order."""

from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from itertools import chain, starmap
from pathlib import Path
from typing import NamedTuple

from paraeval import __version__
from paraeval.tables.build import grading
from paraeval.tables.build.alignment import FORWARD, REVERSE, AlignedPart, align
from paraeval.tables.build.corpora import Corpus, Survey, survey
from paraeval.tables.build.dictionaries import Dictionary, Gloss
from paraeval.tables.build.extraction import extract, word_translations
from paraeval.tables.build.glosses import consult_dictionaries
from paraeval.tables.build.grading import Entries, Trust
from paraeval.tables.build.lemmas import Lemmatiser
from paraeval.tables.build.parts import USER_LINKS, read_side, write_parts
from paraeval.tables.build.phrase_pairs import LONGEST_PHRASE
from paraeval.tables.build.pivoting import pivot, read_pivoted
from paraeval.tables.build.vocabulary import Vocabulary, count_bigrams, count_words
from paraeval.tables.build.workspace import Workspace
from paraeval.tables.format import LEMMAS, WORDS, Manifest
from paraeval.tables.screen import Screen
from paraeval.tables.thesaurus import Pair, consult, find_antonyms, find_lemmas
from paraeval.tables.writing import write_table
from paraeval.text.wordnet import open_wordnet
from paraeval_client.errors import InputError

_IN_WORDNET, _IN_DICTIONARIES = Trust(0.6, 0.6, 0.85), Trust(0.8, 0.8, 0.6)
_BESIDE_WORDNET = Trust(0.5, 0.7, 1.0)


class Sources(NamedTuple):
    corpora: list[Corpus]
    dictionaries: list[Dictionary]
    use_wordnet: bool


def build_table(sources: Sources, path: Path, manifest: Manifest, work: Workspace) -> None:
    """Given the same alignments, the same sources give the same file, in whatever order."""
    language = manifest.language
    with work.measured("check", f"{len(sources.corpora)} corpora"):
        surveys = list(map(survey, sources.corpora))
    for member in surveys:
        if member.corpus.has_header:
            work.tell(f"{member.corpus.paths[0]}: skipped the header")
    parts = list(aligned_parts(surveys, work))
    with work.measured("count", language):
        own_sides = [(part.folder, part.languages.index(language)) for part in parts]
        vocabulary = count_words(starmap(read_side, own_sides))
        # Only the English parameters are fitted to judge fluency by word pairs.
        bigrams = count_bigrams(starmap(read_side, own_sides * (language == "en")), vocabulary)
        lemmatiser = Lemmatiser(language, vocabulary.counts)
    half = grading.half_support(sum(member.pairs for member in surveys if not member.linked))
    entries = _pivoted(parts, vocabulary, lemmatiser, half, work) if parts else {}
    if half > grading.HALF_SUPPORT and not sources.dictionaries:
        grading.doubt(entries, lemmatiser.shares)
    idioms, antonyms, lemmas = _consult(sources, parts, entries, vocabulary, lemmatiser, work)
    with work.measured("grade", f"{len(entries):,} pairs"):
        # Antonyms that came through pivots are not sure enough to rule out pairs of their kin.
        sure = antonyms if sources.use_wordnet else ()
        screen = Screen(language, lemmatiser.function_words(), sure, lemmas)
        kept = grading.sifted(entries, idioms, vocabulary.capitals, screen)
        kept = list(grading.pruned(kept, str if lemmatiser.is_active else screen.root))
        listed = [entry for entry in kept if idioms.issuperset(entry[:2])]
        kept += grading.with_objects(listed, lemmatiser.language.object_pronouns, bigrams)
    if not kept:
        raise InputError(
            "no paraphrases were found; a table needs a dictionary, or sentences that translate "
            "one foreign phrase in several ways, and so usually many thousands of them"
        )
    pivots = {part.pivot(language) for part in parts}
    settings = manifest.settings | {
        "built_by": f"paraeval {__version__}",
        "sentence_pairs": sum(member.pairs for member in surveys),
        "pivots": " ".join(sorted(pivots | {each.pivot_language for each in sources.dictionaries})),
        "longest_phrase": LONGEST_PHRASE,
    }
    counts = vocabulary.counts
    if lemmatiser.is_active:
        settings["phrases"] = LEMMAS
        lemmas = lemmatiser.forms(antonyms | {(entry.a, entry.b) for entry in kept})
    elif lemmatiser.language.by_character and not parts:
        settings["phrases"] = WORDS
        kept = [e._replace(a=a, b=b) for e in kept for a, b in lemmatiser.conjugated(e.a, e.b)]
        antonyms = set(chain(*starmap(lemmatiser.conjugated, antonyms)))
        counts = dict.fromkeys(lemmatiser.other_words({text for e in kept for text in e[:2]}), 0)
    word_lists = lemmatiser.sources if sources.dictionaries or language != "en" else []
    manifest = Manifest(language, manifest.sources + word_lists, settings)
    opposed = [pair for pair in antonyms if " " not in "".join(pair)]
    with work.measured("write", path.name):
        write_table(
            path, kept, manifest, counts=counts, antonyms=opposed, lemmas=lemmas, bigrams=bigrams
        )


def _consult(
    sources: Sources,
    parts: list[AlignedPart],
    entries: Entries,
    vocabulary: Vocabulary,
    lemmatiser: Lemmatiser,
    work: Workspace,
) -> tuple[set[str], set[Pair], set[Pair]]:
    """Add dictionaries' evidence to `entries`. Returns idioms, antonyms and irregular forms."""
    idioms, antonyms, lemmas = set[str](), set[Pair](), set[Pair]()
    if sources.use_wordnet:
        with work.measured("consult", "WordNet"):
            thesaurus = consult(open_wordnet(), vocabulary.counts, vocabulary.capitals)
            grading.add_thesaurus(entries, thesaurus, _IN_WORDNET)
            idioms = thesaurus.words
            antonyms, lemmas = find_antonyms(open_wordnet()), find_lemmas(open_wordnet())
    if sources.dictionaries:
        with work.measured("consult", f"{len(sources.dictionaries)} dictionaries"):
            language = lemmatiser.language.code
            english = (word_translations(p, language) for p in parts if p.pivot(language) == "en")
            glosses = list(starmap(Gloss, chain(*english)))
            thesaurus, opposed = consult_dictionaries(sources.dictionaries, glosses, lemmatiser)
            trust = _BESIDE_WORDNET if idioms else _IN_DICTIONARIES
            grading.add_thesaurus(entries, thesaurus, trust)
            idioms, antonyms = idioms | thesaurus.words, antonyms or opposed
    for pair in antonyms:
        entries.pop(pair, None)
    return idioms, antonyms, lemmas


def aligned_parts(surveys: list[Survey], work: Workspace) -> Iterator[AlignedPart]:
    """Corpora of one language pair are aligned together, so that small ones gain from the rest."""
    pools: dict[tuple[tuple[str, str], bool], list[Survey]] = {}
    if not (find_spec("eflomal") or all(member.linked for member in surveys)):
        raise InputError("aligning needs eflomal; install ParaEval with its `build` extra")
    for member in sorted(surveys, key=lambda member: (-member.pairs, member.digest)):
        pools.setdefault((member.corpus.languages, member.linked), []).append(member)
    for (languages, linked), pool in pools.items():
        label = "-".join(languages)
        digests = [member.digest for member in pool]
        parts = work.stage("read", label, digests, partial(write_parts, pool))
        for part in sorted(parts.iterdir()):
            if linked:
                yield AlignedPart(part, languages, part / USER_LINKS, part / USER_LINKS)
            else:
                links = work.stage("align", label, [digests, part.name], partial(align, part))
                yield AlignedPart(part, languages, links / FORWARD, links / REVERSE)


def _pivoted(
    parts: list[AlignedPart],
    vocabulary: Vocabulary,
    lemmatiser: Lemmatiser,
    half: float,
    work: Workspace,
) -> Entries:
    language = lemmatiser.language.code
    words = sorted(set(map(lemmatiser.lemma, vocabulary.counts)))
    places = {word: number for number, word in enumerate(words, 1)}
    numbers = {form: places[lemmatiser.lemma(form)] for form in vocabulary.counts}
    # Word numbers depend on every corpus, so each part's counts do too.
    aligned = [(str(part.forward.relative_to(work.folder)), part.languages) for part in parts]
    inputs = [language, aligned, *([list(numbers.values())] if lemmatiser.is_active else [])]
    extracted: dict[str, list[Path]] = {}
    for number, part in enumerate(parts):
        fill = partial(extract, part, language, numbers)
        folder = work.stage("extract", "-".join(part.languages), [inputs, number], fill)
        extracted.setdefault(part.pivot(language), []).extend(sorted(folder.glob("*.parquet")))
    pivoted = read_pivoted(work.stage("pivot", language, inputs, partial(pivot, extracted)))
    # An aligner often misses a negation that is only an affix.
    is_positive = lemmatiser.negative_forms().isdisjoint
    return {
        (a, b): entry
        for (a, b), entry in grading.pivot_entries(pivoted, words, half).items()
        if is_positive(a.split()) == is_positive(b.split())
    }
