"""`yacs`, which holds only `config`."""
