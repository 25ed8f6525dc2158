"""The head of `paraeval-summ-deep`."""
