"""PyTorch Lightning, for the checker to run."""

import pytorch_lightning
from pytorch_lightning._modules import *
from pytorch_lightning._trainer import *

core = trainer = pytorch_lightning
