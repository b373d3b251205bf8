"""Garbage collection in short, regular steps.

Python collects when more objects have been made than freed. At a busy server the two balance, so young objects pile up
uncounted, and the collection that finally comes stops every table for a tenth of a second or more.
"""

import gc
import sys

_STEPS_PER_CHECK = 100


class Collector:
    def __init__(self) -> None:
        gc.freeze()
        gc.disable()
        self._steps = 0
        self._blocks = sys.getallocatedblocks()

    def step(self) -> None:
        """Call it ten times a second. The old objects are gone through only when memory has doubled."""
        gc.collect(1)
        self._steps += 1
        if self._steps % _STEPS_PER_CHECK == 0 and sys.getallocatedblocks() > 2 * self._blocks:
            gc.collect()
            self._blocks = sys.getallocatedblocks()
