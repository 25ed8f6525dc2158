"""The scorers of annotations. Each has a folder that reads, scores and reports."""
