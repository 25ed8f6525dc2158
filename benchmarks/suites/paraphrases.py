"""The ParaEval metrics beside the lexical metrics that they would replace, on one thread."""

import functools
from collections.abc import Iterator

import sacrebleu
from rouge_score.rouge_scorer import RougeScorer

from benchmarks.data import distinct_pairs, sentence_pairs, summary_pairs
from benchmarks.suites.standard import ENGINE, time_sacrebleu
from benchmarks.timing import Figure, best_time, speedup


def figures() -> Iterator[Figure]:
    texts = sentence_pairs()
    theirs, _ = time_sacrebleu(lambda h, r: sacrebleu.BLEU().corpus_score(h, [r]), *texts)
    for metric, target in [("paraeval-mt", 5), ("paraeval-mt++", 6)]:
        work = f"{metric}, {len(texts[0]):,} sentences"
        yield speedup(work, "sacrebleu's BLEU", _time(metric, *texts), theirs, target)

    for language, name in [
        ("de", "wmt20-news-mqm-ende"),
        ("ru", "wmt21-news-mqm-enru"),
        ("zh", "wmt24-esa-enzh"),
    ]:
        texts, bleu = distinct_pairs((name,)), sacrebleu.BLEU(trg_lang=language)
        theirs, _ = time_sacrebleu(lambda h, r, bleu=bleu: bleu.corpus_score(h, [r]), *texts)
        work, ours = (
            f"paraeval-mt++, {len(texts[0]):,} in {language}",
            _time(f"paraeval-mt++:language={language}", *texts),
        )
        yield speedup(work, "sacrebleu's BLEU", ours, theirs, 4)

    texts = summary_pairs()
    rouge = RougeScorer(["rouge1", "rouge2", "rougeLsum"], use_stemmer=True)
    theirs, _ = best_time(lambda h, r: list(map(rouge.score, r, h)), *texts, repeats=1)
    for metric, target in [("paraeval-summ", 10), ("paraeval-summ++", 8)]:
        work = f"{metric}, {len(texts[0]):,} summaries"
        yield speedup(
            work, "rouge-score's stemmed ROUGE-1/2/Lsum", _time(metric, *texts), theirs, target
        )


def _time(metric: str, *texts: list[str]) -> float:
    score = functools.partial(ENGINE.score, metrics=[metric])
    return best_time(lambda h, r: score(hypotheses=h, references=r), *texts)[0]
