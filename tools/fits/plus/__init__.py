"""The parameters of `paraeval-mt++` and `paraeval-summ++`."""
