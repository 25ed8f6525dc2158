"""What all work runs on: the cache, limits, threads, the caller's deadline, and kernels."""
