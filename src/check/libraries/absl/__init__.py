"""Abseil, for the checker to run."""
