"""The pages that `--html` writes for the studies, each with its template and its script."""
