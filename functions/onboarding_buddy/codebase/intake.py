"""Turns the files of a repository, wherever they come from, into those of a snapshot."""

import hashlib
import re
from collections.abc import Iterable, Mapping

from onboarding_buddy.codebase.ignore import OWN_IGNORE_FILE, IgnoreRules
from onboarding_buddy.codebase.selection import UnsearchableError, reason_to_skip, searchable_text
from onboarding_buddy.codebase.snapshot import File, LeftOut
from onboarding_buddy.errors import InvalidInputError

MAX_TEXT = 1_000_000_000
_UNREADABLE = re.compile("[\0-\x1f\ud800-\udfff]")

Entry = tuple[str, bytes | str]  # a path, with the file's bytes or the reason why it was not read


def git_digest(data: bytes) -> str:
    return hashlib.sha1(b"blob %d\0%b" % (len(data), data), usedforsecurity=False).hexdigest()


def take_in(entries: Iterable[Entry], known: Mapping[str, File]) -> tuple[dict[str, File], list[LeftOut]]:
    """Files that are as they were in `known` are not decoded and masked again."""
    files: dict[str, File] = {}
    left_out = []
    size = 0
    for path, data in entries:
        try:
            files[path] = _file(path, data, known.get(path))
        except UnsearchableError as reason:
            left_out.append(LeftOut(path.encode(errors="replace").decode(), str(reason)))
            continue
        size += len(files[path].content)
        if size > MAX_TEXT:
            raise InvalidInputError("The repository holds over 1 GB of text. Give the folder that you work in.")
    ignored = _ignored(files)
    left_out += [LeftOut(path, f"listed in {OWN_IGNORE_FILE}") for path in ignored]
    return {path: file for path, file in files.items() if path not in ignored}, sorted(left_out)


def _file(path: str, data: bytes | str, before: File | None) -> File:
    if isinstance(data, str):
        raise UnsearchableError(data)
    digest = git_digest(data)
    if before and before.digest == digest:
        return before
    if _UNREADABLE.search(path):
        raise UnsearchableError("unreadable name")
    if reason := reason_to_skip(path, len(data)):
        raise UnsearchableError(reason)
    return File(digest, searchable_text(path, data).encode())


def _ignored(files: Mapping[str, File]) -> set[str]:
    """A commit or an archive comes with no walk through folders in which to apply our own ignore files."""
    rules = IgnoreRules()
    for path in sorted((path for path in files if path.rpartition("/")[2] == OWN_IGNORE_FILE), key=len):
        rules = rules.extended(path.removesuffix(OWN_IGNORE_FILE), files[path].content)
    return {path for path in files if any(map(rules.ignores, _levels(path)))} if rules.files else set()


def _levels(path: str) -> list[str]:
    return [*(path[: end + 1] for end, character in enumerate(path) if character == "/"), path]
