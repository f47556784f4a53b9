"""Every feature, timed on a small and a ten times larger input."""
