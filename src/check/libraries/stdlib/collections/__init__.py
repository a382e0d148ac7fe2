"""`collections`, for the checker to run."""

from collections._deque import *
from collections._mappings import *
from collections._tuples import *
