"""Makes the parts of the example scenes that are too large to write out."""
