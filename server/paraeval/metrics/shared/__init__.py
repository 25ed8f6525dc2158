"""What several metrics are built from."""
