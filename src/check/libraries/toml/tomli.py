"""`tomli`, which became Python's `tomllib`."""

import tomllib

load = loads = tomllib.loads
