"""The failures that the tools report without a traceback."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


class BenchmarkError(Exception):
    """A missing file, an unusable picture or a renderer that failed."""


@contextmanager
def exit_on_error(prefix: str = "error") -> Iterator[None]:
    """Decorates a tool's `main`, so that such a failure is a message and status 1."""
    try:
        yield
    except (BenchmarkError, OSError) as error:
        sys.exit(f"{prefix}: {error}")
