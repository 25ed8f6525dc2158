"""The heads of `paraeval-mt-deep`."""
