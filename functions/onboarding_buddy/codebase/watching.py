"""Notices when a folder may no longer be what its snapshot says."""

import os
import threading
from collections.abc import Callable, Iterator
from pathlib import Path

from onboarding_buddy.codebase.folder import VERSION_CONTROL
from onboarding_buddy.codebase.git import Git
from onboarding_buddy.codebase.snapshot import Snapshot

QUIET = 5  # milliseconds without a change that end a burst of them
LONGEST_BURST = 1000
POLL_INTERVAL = 5  # seconds


def changes(root: Path, snapshot: Callable[[], Snapshot], stop: threading.Event) -> Iterator[set[str]]:
    """Yields once the folder is being watched, for what changed before that, and then after each change.

    It gives the files that were edited, or none if the whole folder must be read. That follows any edits too, in the
    next lull, since a system may lose events.
    """
    from watchfiles import watch

    git_folder = Git(root).ask("rev-parse", "--absolute-git-dir")
    # A commit or a new branch changes no file, but moves HEAD, which git notes in this log.
    head_log = Path(git_folder or root / ".git").resolve() / "logs"
    folders = [root, head_log] if head_log.is_dir() and not head_log.is_relative_to(root) else [root]
    try:
        bursts = watch(
            *folders,
            watch_filter=None,
            debounce=LONGEST_BURST,
            step=QUIET,
            stop_event=stop,
            rust_timeout=200,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
        is_stale = True
        for burst in bursts:
            paths = {Path(path) for _, path in burst}
            touched, has_moved = _mattering(paths, root, snapshot()), head_log / "HEAD" in paths
            if touched or has_moved or is_stale:
                edited = set() if has_moved else _only_edited(touched, root, snapshot())
                is_stale = bool(edited)
                yield edited
    except (OSError, RuntimeError):  # the system has run out of watches, or has none for this disk
        while not stop.wait(POLL_INTERVAL):
            yield set()


def _mattering(paths: set[Path], root: Path, snapshot: Snapshot) -> set[str]:
    """A build writes thousands of files into folders that are left out."""
    if not paths:
        return set()
    passed = {path.rstrip("/") for path, reason in snapshot.left_out if path.endswith("/") or reason == "ignored"}
    return {
        path.as_posix()
        for path in (path.relative_to(root) for path in paths if path.is_relative_to(root))
        if VERSION_CONTROL.isdisjoint(path.parts) and passed.isdisjoint(it.as_posix() for it in (path, *path.parents))
    }


def _only_edited(paths: set[str], root: Path, snapshot: Snapshot) -> set[str]:
    """None of them if a file came or went, or might now be ignored. An editor's draft that is gone doesn't count."""
    present = {path for path in paths if os.path.lexists(root / path)}
    known = {path for path in paths if path in snapshot and not path.endswith("ignore")}
    return known if known == present else set()
