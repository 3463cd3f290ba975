"""LangSmith traces, which hold code, and so are sent only when `BUDDY_TRACING` says so."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, Literal

import langsmith

from onboarding_buddy.settings import Settings

FLUSH_SECONDS = 5


@cache
def _client(endpoint: str | None, key: str | None) -> langsmith.Client:
    return langsmith.Client(api_url=endpoint, api_key=key)


def _client_for(settings: Settings) -> langsmith.Client | None:
    return _client(settings.langsmith_endpoint, settings.langsmith_api_key) if settings.tracing else None


@contextmanager
def tracing(settings: Settings) -> Iterator[None]:
    """Overrides whatever LangSmith's own variables say, for this task and those that it starts."""
    for name in ("LANGCHAIN_TRACING", "LANGCHAIN_HANDLER"):  # LangChain refuses to run while these old ones are set
        os.environ.pop(name, None)
    with langsmith.tracing_context(
        enabled=settings.tracing, client=_client_for(settings), project_name=settings.langsmith_project
    ):
        yield


@contextmanager
def span(name: str, kind: Literal["chain", "tool"] = "chain", **inputs: str) -> Iterator[dict[str, Any]]:
    """A part of the question's trace. What is put in the yielded dict is recorded as its output."""
    outputs: dict[str, Any] = {}
    if not langsmith.get_tracing_context()["enabled"]:
        yield outputs
        return
    with langsmith.trace(name, kind, inputs=inputs) as run:
        yield outputs
        run.add_outputs(outputs)


def flush(settings: Settings) -> None:
    """A command exits, and a cloud function loses its CPU, as soon as it has answered."""
    if client := _client_for(settings):
        client.flush(timeout=FLUSH_SECONDS)
