"""An explanation with a claim for each verdict, whatever a metric would make of its texts."""

from paraeval_client.results.scores import Claim, Explanation, Span

VERDICTS = ["supported", "uncertain", "unsupported", "contradicted"]
SOURCE = "The factory in Varo, which employs 300 workers, will close in June, its owner said."
CLAIMS = ["It will close.", "Work ends by summer.", "The mayor resigned.", "It employs 500."]
SUMMARY = "In short: " + " ".join(CLAIMS)


def judged_summary(metric):
    evidence = [Span(0, len(SOURCE), SOURCE)]
    claims = [
        Claim(
            _span(text), "hypothesis", 0, verdict, chance, evidence, [_span("500")] * ("5" in text)
        )
        for text, verdict, chance in zip(CLAIMS, VERDICTS, (0.9, 0.5, 0.2, 0.1), strict=True)
    ]
    details = {"least": 0.1, "mean": 0.425} | {f"{verdict}_claims": 1.0 for verdict in VERDICTS}
    return Explanation(
        0.1, details, f"{metric}|revision:1", SUMMARY, [SOURCE], [], source=SOURCE, claims=claims
    )


def _span(text):
    return Span(SUMMARY.index(text), SUMMARY.index(text) + len(text), text)
