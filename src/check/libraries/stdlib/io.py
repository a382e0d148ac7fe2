"""`io`, for the checker to run."""

import _files

open = _files.open
