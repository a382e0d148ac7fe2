"""einops as layers, in one module for each library."""
