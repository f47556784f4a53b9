"""The programs behind tools/bench and tools/agree."""
