"""Comparing and analysing systems, and correlating metrics with people."""
