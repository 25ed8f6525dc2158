"""The small real models that these tests download, and a spec of each neural metric."""

SMALL_BERT = "sentence-transformers/all-MiniLM-L6-v2"
INFERENCE = "cross-encoder/nli-deberta-v3-xsmall"
SPECS = {
    "paraeval-mt-deep": "paraeval-mt-deep",
    "paraeval-summ-deep": "paraeval-summ-deep",
    "bertscore": f"bertscore:model={SMALL_BERT},layer=3",
}
WITHOUT_REFERENCES = {"faithfulness-deep", "paraeval-qe"}
"""These have tests of their own."""
