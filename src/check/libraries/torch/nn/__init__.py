"""`torch.nn`."""

import torch
from torch.nn._attention import *
from torch.nn._containers import *
from torch.nn._convolutions import *
from torch.nn._losses import *
from torch.nn._module import *
from torch.nn._norms import *
from torch.nn._plain import *
from torch.nn._recurrent import *

parameter = parallel = torch.nn.modules
