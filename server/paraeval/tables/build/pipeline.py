"""The stages of a build, in order."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from itertools import starmap
from pathlib import Path

from paraeval import __version__
from paraeval.tables.build.alignment import FORWARD, REVERSE, AlignedPart, align
from paraeval.tables.build.corpora import Corpus, Survey, survey
from paraeval.tables.build.extraction import extract
from paraeval.tables.build.grading import grade
from paraeval.tables.build.parts import USER_LINKS, read_side, write_parts
from paraeval.tables.build.phrase_pairs import LONGEST_PHRASE
from paraeval.tables.build.pivoting import Pivoted, pivot, read_pivoted
from paraeval.tables.build.vocabulary import Vocabulary, count_bigrams, count_words
from paraeval.tables.build.workspace import Workspace
from paraeval.tables.format import Manifest
from paraeval.tables.screen import Screen
from paraeval.tables.thesaurus import consult, find_antonyms, find_lemmas
from paraeval.tables.writing import write_table
from paraeval.text.wordnet import open_wordnet
from paraeval_client.errors import InputError


def build_table(
    corpora: list[Corpus], path: Path, manifest: Manifest, work: Workspace, use_wordnet: bool
) -> None:
    """Given the same alignments, the same corpora give the same file, in whatever order."""
    language = manifest.language
    with work.measured("check", f"{len(corpora)} corpora"):
        surveys = list(map(survey, corpora))
    for member in surveys:
        if member.corpus.has_header:
            work.tell(f"{member.corpus.paths[0]}: skipped the header")
    parts = list(aligned_parts(surveys, work))
    with work.measured("count", language):
        own_sides = [(part.folder, part.languages.index(language)) for part in parts]
        vocabulary = count_words(starmap(read_side, own_sides))
        bigrams = count_bigrams(starmap(read_side, own_sides), vocabulary)
    pivoted = pivoted_pairs(parts, language, vocabulary, work)
    thesaurus, antonyms, lemmas = None, set(), set()
    if use_wordnet:
        with work.measured("consult", "WordNet"):
            thesaurus = consult(open_wordnet(), vocabulary.counts, vocabulary.capitals)
            antonyms, lemmas = find_antonyms(open_wordnet()), find_lemmas(open_wordnet())
    with work.measured("grade", f"{len(pivoted.a):,} pairs"):
        screen = Screen(language, vocabulary.counts, antonyms, lemmas)
        entries = grade(pivoted, thesaurus, vocabulary, screen)
        if not entries:
            raise InputError(
                "no paraphrases were found; a table needs sentences that translate one foreign "
                "phrase in several ways, and so usually many thousands of them"
            )
        settings = {
            "built_by": f"paraeval {__version__}",
            "sentence_pairs": sum(member.pairs for member in surveys),
            "pivots": " ".join(sorted({part.pivot(language) for part in parts})),
            "longest_phrase": LONGEST_PHRASE,
        }
        manifest = replace(manifest, settings=settings)
        write_table(
            path,
            entries,
            manifest,
            counts=vocabulary.counts,
            antonyms=antonyms,
            lemmas=lemmas,
            bigrams=bigrams,
        )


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


def pivoted_pairs(
    parts: list[AlignedPart], language: str, vocabulary: Vocabulary, work: Workspace
) -> Pivoted:
    numbers = {word: number for number, word in enumerate(vocabulary.counts, 1)}
    # Word numbers depend on every corpus, so each part's counts do too.
    inputs = [language, [(str(p.forward.relative_to(work.folder)), p.languages) for p in parts]]
    extracted: dict[str, list[Path]] = {}
    for number, part in enumerate(parts):
        fill = partial(extract, part, language, numbers)
        folder = work.stage("extract", "-".join(part.languages), [inputs, number], fill)
        extracted.setdefault(part.pivot(language), []).extend(sorted(folder.glob("*.parquet")))
    return read_pivoted(work.stage("pivot", language, inputs, partial(pivot, extracted)))
