"""What makes each shipped file of weights or data. See `python -m tools.fits --help`."""
