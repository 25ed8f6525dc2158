"""Slot filling as at TAC Cold Start 2016, and relation extraction as on TACRED."""
