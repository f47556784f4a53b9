"""The one kind of failure that the tools report without a traceback."""


class BenchmarkError(Exception):
    """A missing file, an unusable picture or a renderer that failed."""
