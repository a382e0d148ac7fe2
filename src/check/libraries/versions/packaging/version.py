"""`packaging.version`, for the checker to run."""

import _versions

Version = parse = _versions.Version
