"""Finding what is wrong with each output, from its alignment with a reference.

A detector takes a batch of `Pairs` and yields the faults of one kind. It narrows the pairs
down with array operations, and spends Python's time only on the few that are left.
"""
