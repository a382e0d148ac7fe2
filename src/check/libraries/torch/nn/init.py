"""`torch.nn.init`, whose functions fill a tensor and give it back."""

from _checker import some_float
from _tensors import in_place


def _fill(tensor, *args, **kwargs):
    return in_place(tensor)


uniform_ = normal_ = trunc_normal_ = constant_ = ones_ = zeros_ = eye_ = dirac_ = _fill
xavier_uniform_ = xavier_normal_ = kaiming_uniform_ = kaiming_normal_ = orthogonal_ = _fill
uniform = normal = constant = xavier_uniform = xavier_normal = kaiming_normal = _fill
kaiming_uniform = orthogonal = _fill


def calculate_gain(nonlinearity, param=None):
    return some_float()
