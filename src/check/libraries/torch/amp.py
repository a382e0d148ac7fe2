"""Mixed precision."""

import torch
from _checker import nothing, some_float, some_value

autocast = torch.autocast


class GradScaler:
    def __init__(self, *args, **options):
        pass

    def scale(self, outputs):
        return outputs

    unscale_ = update = load_state_dict = nothing

    def get_scale(self):
        return some_float()

    def __getattr__(self, name):
        return lambda *args, **kwargs: some_value()
