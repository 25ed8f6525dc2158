"""Template filling, scored as at MUC-3 and MUC-4."""
