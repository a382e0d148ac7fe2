"""`omegaconf.dictconfig`, for the checker to run."""

import omegaconf

DictConfig = omegaconf.DictConfig
