"""A pool of processes that stops at once, and leaves Ctrl-C to the process that owns it."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager

_MOST_ON_WINDOWS = 61


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def pool(workers: int) -> Iterator[Executor | None]:
    """None for one worker: this process will do, and a debugger works in it."""
    if workers == 1:
        yield None
        return
    if sys.platform == "win32":
        workers = min(workers, _MOST_ON_WINDOWS)
    earlier = set(multiprocessing.active_children())
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker) as executor:
        try:
            # Workers inherit this, so a Ctrl-C while they are still importing gets no traceback from each.
            handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
            try:
                for _ in range(workers):
                    executor.submit(int)
            finally:
                signal.signal(signal.SIGINT, handler)
            yield executor
        except BaseException:
            # A bot may never return, so its batch is not waited for.
            for worker in set(multiprocessing.active_children()) - earlier:
                worker.kill()
            raise


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
