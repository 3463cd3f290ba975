"""Spreads work on files over the machine's cores."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Executor, ThreadPoolExecutor
from typing import TypeVar

from onboarding_buddy.codebase.snapshot import File

T = TypeVar("T")

BATCH = 4_000_000  # bytes that one worker has in hand at once
PER_LINE, PER_FILE = 30, 1000  # each takes about as long as this many bytes
MAX_WORKERS = 8
THREADS = 2  # only tree-sitter and NumPy let go of the GIL, so more would wait for it
# A fork starts at once, but is sound only on Linux. A new interpreter has to import everything again.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"
WORTH_A_PROCESS = {"fork": 150_000, "spawn": 2_000_000}  # bytes


def cores() -> int:
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(allowed or 1, MAX_WORKERS)


def in_batches(work: Callable[[dict[str, File]], T], files: Mapping[str, File]) -> list[T]:
    """What `work` gives for each batch."""
    size = sum(len(file.content) for file in files.values())
    pool, workers = _pool_for(size)
    batches = _dealt(files, min(workers * (size // (workers * BATCH) + 1), len(files)))
    try:
        handed_out = [pool.submit(work, batch) for number, batch in enumerate(batches) if number % workers]
        return [*map(work, batches[::workers]), *(future.result() for future in handed_out)]
    finally:
        pool.shutdown(cancel_futures=True)


def _dealt(files: Mapping[str, File], count: int) -> list[dict[str, File]]:
    """Batches that take about as long as each other."""
    costs = {path: len(it.content) + PER_LINE * it.content.count(b"\n") + PER_FILE for path, it in files.items()}
    batches: list[dict[str, File]] = [{} for _ in range(count)]
    loads = [0] * count
    for path in sorted(costs, key=costs.__getitem__, reverse=True):
        lightest = loads.index(min(loads))
        batches[lightest][path] = files[path]
        loads[lightest] += costs[path]
    return batches


def _pool_for(size: int) -> tuple[Executor, int]:
    """With the number of workers, of which the caller is one.

    A program that has threads, as a server does, gets threads: a fork would copy their locks while they are held.
    """
    processes = min(cores(), size // WORTH_A_PROCESS[START_METHOD])
    if processes < 2 or threading.active_count() > 1:
        return ThreadPoolExecutor(THREADS - 1), THREADS
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    return ProcessPoolExecutor(processes - 1, get_context(START_METHOD), _end_with_parent), processes


def _end_with_parent() -> None:
    """The parent alone answers Ctrl-C. If it is killed, a pool's workers would otherwise wait for ever."""
    from multiprocessing import parent_process

    def wait() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
