"""Finding what is wrong with each output, from its alignment with a reference.

A detector takes a batch of `Pairs` and yields the faults of one kind. It narrows the pairs
down with array operations, and spends Python's time only on the few that are left.

Whether a number, name, negation or tag changed is the alignment's finding. But among strong
systems' outputs most such findings are rewordings, so each detector weighs its own evidence, and
marks a fault as sure or doubtful. The rules were chosen on half of `benchmarks.problems`.
"""
