"""What runs when the package is built or released, and is not installed."""
