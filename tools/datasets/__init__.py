"""The public data sets that the fits, the benchmarks and the tests read."""
