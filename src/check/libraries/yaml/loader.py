"""`yaml.loader`, for the checker to run."""

import yaml

Loader = FullLoader = UnsafeLoader = SafeLoader = yaml.SafeLoader
