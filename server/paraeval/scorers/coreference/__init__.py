"""Coreference within documents, as in CoNLL-2012 and CorefUD, and across them, as at TAC."""
