"""Textual entailment: scoring runs, recognising it, and finding what texts repeat."""
