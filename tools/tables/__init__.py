"""Turns published spectral data into the C++ tables that Balmer compiles in."""
