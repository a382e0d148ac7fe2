"""The parts of NumPy that are easier to say in Python."""

from numpy._array import *
from numpy._creation import *
from numpy._loading import *
from numpy._math import *
from numpy._releases import *
from numpy._shapes import *

newaxis = None
pi = 3.141592653589793
e = 2.718281828459045
inf = float("inf")
nan = float("nan")
