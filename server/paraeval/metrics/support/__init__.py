"""Metrics that ask whether one text supports another."""
