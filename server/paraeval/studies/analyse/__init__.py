"""The study behind `analyse`: what systems get wrong, and why one is better."""
