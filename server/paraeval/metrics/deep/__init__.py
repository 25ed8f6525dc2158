"""The metrics that read texts with an encoder."""
