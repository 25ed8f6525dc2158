"""Printing entailment scores, predictions and repetitions."""

from collections.abc import Sequence

from paraeval.report import annotations
from paraeval.report.annotations import percent
from paraeval.report.terminal import print_line, print_table
from paraeval_client.results import entailment as results

_SHOWN_REASONS = 5


def print_scores(result: results.EntailmentResult) -> None:
    print_table(
        ["task", "accuracy", "CWS", "average precision", "coverage", "correct", "chance", "p"],
        ([task, *_cells(scores)] for task, scores in [("all", result), *result.by_task.items()]),
    )
    if len(result.by_class) > 2:
        _print_classes(result)
    annotations.print_estimates(result.estimates)
    annotations.print_ignored(result.ignored)
    annotations.print_errors(
        ["wrong", "answer"],
        ([answer.id, answer.label or _label(answer.entails)] for answer in result.errors),
    )


def _print_classes(result: results.EntailmentResult) -> None:
    rows = [[name, *annotations.measure_cells(each)] for name, each in result.by_class.items()]
    mean = ["macro average", "", "", percent(result.macro_f1)]
    annotations.print_section(["class", *annotations.MEASURE_HEADER], [*rows, mean])
    annotations.print_section(
        ["gold", *(f"said {name}" for name in result.confusion)],
        ([gold, *map(str, answers.values())] for gold, answers in result.confusion.items()),
    )


def print_run(ids: Sequence[str], predictions: Sequence[results.Prediction]) -> None:
    """Print an RTE-1 run, with any evidence as comments. Rounding confidences would add ties."""
    for name, prediction in zip(ids, predictions, strict=True):
        confidence = max(prediction.probability, 1 - prediction.probability)
        print_line(f"{name} {_label(prediction.entails)} {confidence}")
        for reason in prediction.reasons[:_SHOWN_REASONS]:
            effect = "" if reason.effect is None else f" ({reason.effect:+.2f})"
            print_line(f"  # {reason.feature} = {reason.value:.2f}{effect}")
        for finding in prediction.findings:
            if finding.kind != "literal":
                spans = filter(None, [finding.hypothesis, finding.text])
                texts = (" ".join(span.text.split()) for span in spans)
                print_line(f"  # {finding.kind}: {' <- '.join(texts)}")


def print_redundancy(result: results.RedundancyResult, names: Sequence[str]) -> None:
    def show(sentence: results.Sentence) -> None:
        source = f"{names[sentence.document]}: " if len(names) > 1 else ""
        print_line(f"  {source}{sentence.span.text}")

    for repetition in result.repetitions:
        print_line(repetition.relation)
        show(repetition.first)
        show(repetition.second)
        shared = (dict.fromkeys([each.first.text, each.second.text]) for each in repetition.shared)
        print_line(f"  shared: {' | '.join(map(' = '.join, shared))}\n")
    rows = [*(zip(names, result.documents, strict=True) if len(names) > 1 else ())]
    print_table(
        ["document", "redundancy"],
        ([name, percent(score)] for name, score in [*rows, ("all", result.score)]),
    )


def _cells(scores: results.RunScores) -> list[str]:
    return [
        *map(percent, (scores.accuracy, scores.cws, scores.average_precision, scores.coverage)),
        f"{scores.correct}/{scores.answered}",
        percent(scores.chance),
        "-" if scores.p_value is None else f"{scores.p_value:.4f}",
    ]


def _label(entails: bool) -> str:
    return str(entails).upper()
