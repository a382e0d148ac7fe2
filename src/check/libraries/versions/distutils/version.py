"""`distutils.version`, for the checker to run."""

import _versions

LooseVersion = StrictVersion = _versions.Version
