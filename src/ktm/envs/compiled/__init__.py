"""The one fast copy of the rules, under `Batch` and training. It needs Numba, and is not public."""
