"""`torch.nn.functional`."""

from torch.nn.functional._dense import *
from torch.nn.functional._images import *
from torch.nn.functional._losses import *
from torch.nn.functional._windows import *
