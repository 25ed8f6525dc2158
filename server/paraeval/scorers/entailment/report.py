"""Printing entailment scores, predictions and repetitions."""

from collections.abc import Sequence

from paraeval.report import annotations
from paraeval.report.annotations import percent
from paraeval.report.screen import COLUMNS
from paraeval.report.terminal import counted, print_line, print_section
from paraeval_client.results import entailment as results

_SHOWN_REASONS, _SHOWN_TASKS, _SHOWN_REPETITIONS = 5, 7, 4
_LONGEST_LINE = COLUMNS - len("  …")


def print_scores(result: results.EntailmentResult, details: bool) -> None:
    scope = f"on {result.answered} of {result.pairs} pairs"
    annotations.print_answer("Accuracy", result.accuracy, result.estimates.get("accuracy"), scope)
    has_tasks = details or len(result.by_task) <= _SHOWN_TASKS
    tasks = [("all", result), *(result.by_task.items() if has_tasks else ())]
    print_section(
        ["task", "accuracy", "CWS", "average precision", "coverage", "correct", "chance", "p"],
        ([task, *_cells(scores)] for task, scores in tasks),
    )
    if details or len(result.by_class) > 2:
        annotations.print_measures("class", result.by_class.items(), details)
        print_line(f"macro F1 {percent(result.macro_f1)}")
    if details:
        print_section(
            ["gold", *(f"said {name}" for name in result.confusion)],
            ([gold, *map(str, answers.values())] for gold, answers in result.confusion.items()),
        )
        annotations.print_estimates(result.estimates)
    errors = ([answer.id, answer.label or _label(answer.entails)] for answer in result.errors)
    annotations.print_errors(["wrong", "answer"], errors)
    more = "the counts by class" if has_tasks else "each task and the counts by class"
    annotations.print_notes([result], details, more)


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


def print_redundancy(result: results.RedundancyResult, names: Sequence[str], details: bool) -> None:
    """Without `details`, the first few pairs are shown, with each sentence cut to one line."""

    def show(text: str) -> None:
        is_cut = not details and len(text) > _LONGEST_LINE
        print_line(f"  {text[:_LONGEST_LINE]}…" if is_cut else f"  {text}")

    scope = f"in {counted(len(result.repetitions), 'pair')} of sentences"
    print_line(f"{percent(result.score)}% of the information is repeated, {scope}")
    for repetition in result.repetitions[: None if details else _SHOWN_REPETITIONS]:
        print_line(f"\n{repetition.relation}")
        for sentence in (repetition.first, repetition.second):
            show((f"{names[sentence.document]}: " if names[1:] else "") + sentence.span.text)
        shared = (dict.fromkeys([each.first.text, each.second.text]) for each in repetition.shared)
        show(f"shared: {' | '.join(map(' = '.join, shared))}")
    if details:
        rows = zip(names, map(percent, result.documents), strict=True)
        print_section(["document", "redundancy"], rows)
    else:
        print_line("\n--details shows every pair in full, and each document's score.")


def _cells(scores: results.RunScores) -> list[str]:
    return [
        *map(percent, (scores.accuracy, scores.cws, scores.average_precision, scores.coverage)),
        f"{scores.correct}/{scores.answered}",
        percent(scores.chance),
        annotations.p_value(scores.p_value),
    ]


def _label(entails: bool) -> str:
    return str(entails).upper()
