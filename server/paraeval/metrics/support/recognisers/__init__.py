"""Three recognisers of textual entailment, on which metrics and scorers build."""
