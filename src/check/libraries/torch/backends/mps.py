"""Apple's GPUs."""

from _devices import has_gpu

is_available = is_built = has_gpu
