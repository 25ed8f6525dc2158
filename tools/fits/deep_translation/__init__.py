"""The heads of `paraeval-mt-deep` and `paraeval-qe`."""
