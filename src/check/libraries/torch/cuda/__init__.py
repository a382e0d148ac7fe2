"""A program may run with a GPU or without, and both must work."""

import torch
from _checker import some_int
from _devices import count_gpus, has_gpu
from torch._creation import _TensorType

is_available = has_gpu
device_count = count_gpus
current_device = some_int
FloatTensor = _TensorType(torch.float32, "cuda")
DoubleTensor = _TensorType(torch.float64, "cuda")
HalfTensor = _TensorType(torch.float16, "cuda")
LongTensor = _TensorType(torch.int64, "cuda")
IntTensor = _TensorType(torch.int32, "cuda")
ByteTensor = _TensorType(torch.uint8, "cuda")
BoolTensor = _TensorType(torch.bool, "cuda")
