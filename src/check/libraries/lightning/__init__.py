"""`lightning`, which also holds `pytorch_lightning` under another name."""

import pytorch_lightning
from pytorch_lightning import *

pytorch = pytorch_lightning
