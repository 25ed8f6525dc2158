"""Trains and measures a low-rank adapter that judges translations in many languages."""
