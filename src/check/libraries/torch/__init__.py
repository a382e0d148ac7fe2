"""The parts of PyTorch that are easier to say in Python."""

from torch._creation import *
from torch._device import *
from torch._indexing import *
from torch._loading import *
from torch._math import *
from torch._modes import *
from torch._products import *
from torch._releases import *
from torch._shapes import *
from torch._signals import *
from torch._statistics import *
from torch._tensor import *
