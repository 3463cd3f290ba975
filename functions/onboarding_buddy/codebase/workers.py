"""Spreads work on text over the machine's cores."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager

MAX_WORKERS = 8
THREADS = 2  # only tree-sitter and NumPy let go of the GIL, so more would wait for it
# A fork starts at once, but is sound only on Linux. A new interpreter has to import everything again.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"
BYTES_PER_PROCESS = {"fork": 200_000, "spawn": 1_500_000}  # any less takes longer to hand over than to work on


def cores() -> int:
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(allowed or 1, MAX_WORKERS)


@contextmanager
def workers_for(size: int) -> Iterator[tuple[Executor, int]]:
    """A pool for that many bytes, and how many workers it has.

    A program that has threads, as a server does, gets threads: a fork would copy their locks while they are held.
    """
    count = min(cores(), size // BYTES_PER_PROCESS[START_METHOD])
    pool: Executor
    if count > 1 and threading.active_count() == 1:
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import get_context

        pool = ProcessPoolExecutor(count, get_context(START_METHOD), _end_with_parent)
    else:
        count = THREADS
        pool = ThreadPoolExecutor(count)
    try:
        yield pool, count
    finally:
        pool.shutdown(cancel_futures=True)


def _end_with_parent() -> None:
    """The parent alone answers Ctrl-C. If it is killed, a pool's workers would otherwise wait for ever."""
    from multiprocessing import parent_process

    def wait() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
