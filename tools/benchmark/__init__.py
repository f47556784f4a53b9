"""The benchmarks, and the checks against other renderers and published files."""
