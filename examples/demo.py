"""Start a server, send it translations and summaries, and show what paraphrases earn."""

from pathlib import Path

from paraeval_client import Client

EXAMPLES = Path(__file__).parent
TASKS = {"translations": ["paraeval-mt", "bleu"], "summaries": ["paraeval-summ", "rouge1"]}


def lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").splitlines()


def show_scores(client: Client, task: str, metrics: list[str]) -> None:
    print(f"\n{task:<16}" + "".join(f"{metric:>15}" for metric in metrics))
    references = lines(EXAMPLES / task / "reference.txt")
    for system, manner in [("system-a", "reworded"), ("system-b", "wrong words")]:
        hypotheses = lines(EXAMPLES / task / f"{system}.txt")
        results = client.score(hypotheses=hypotheses, references=references, metrics=metrics)
        print(f"  {manner:<14}" + "".join(f"{each.score:15.2f}" for each in results.values()))


def show_matches(client: Client, hypothesis: str, reference: str) -> None:
    print(f"\nhypothesis: {hypothesis}\nreference:  {reference}")
    explained = client.explain(hypothesis=hypothesis, references=reference, metric="paraeval-mt")
    for match in explained.matches:
        if match.tier != "literal":
            print(f"  credit for {match.hypothesis.text!r} against {match.reference.text!r}")
    bleu = client.score(hypotheses=[hypothesis], references=[reference], metrics=["bleu"])["bleu"]
    print(f"  paraeval-mt {explained.score:.2f} of 1, BLEU {bleu.score:.2f} of 100")


def main() -> None:
    print("Starting a server. The first start unpacks the paraphrase table.")
    with Client.local("--warm", *TASKS["translations"], *TASKS["summaries"]) as client:
        for task, metrics in TASKS.items():
            show_scores(client, task, metrics)
        show_matches(client, "a big plant", "one large factory")


if __name__ == "__main__":
    main()
