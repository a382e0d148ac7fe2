"""Pillow, as far as it leads to an array."""
