"""The tasks of the Anaphora Resolution Exercise (ARE)."""
