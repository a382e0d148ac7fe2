"""The common distributions."""

from typing import Any

import torch
from _checker import surely, unmodelled
from _tensors import broadcast, differ, make, mismatch, require_rank, size
from torch import Tensor

bernoulli = beta = categorical = dirichlet = distribution = gamma = torch.distributions
independent = kl = multivariate_normal = normal = uniform = torch.distributions


def _broadcast_all(*values: Any) -> Tensor:
    """The type that the parameters share. A number takes the dtype of the tensors."""
    tensors = [each for each in values if not surely(isinstance(each, (int, float)))]
    whole = broadcast(*tensors) if tensors else torch.empty(())
    # With several dtypes, each method has a rule of its own.
    return unmodelled() if any(each.dtype != whole.dtype for each in tensors) else whole


def _summed(x: Tensor, count: int) -> Tensor:
    """Without its last axes."""
    return x.sum(list(range(-count, 0))) if count else x


class Distribution:
    def __init__(
        self, batch_shape: Any = (), event_shape: Any = (), validate_args: Any = None
    ) -> None:
        self._batch_shape, self._event_shape = batch_shape, event_shape

    batch_shape = property(lambda self: self._batch_shape)
    event_shape = property(lambda self: self._event_shape)

    def _extended_shape(self, sample_shape: Any = ()) -> Any:
        return (*sample_shape, *self._batch_shape, *self._event_shape)

    def sample(self, sample_shape: Any = ()) -> Tensor:
        return self.rsample(sample_shape)  # pyrefly: ignore[missing-attribute]


class _Family(Distribution):
    """One whose types all follow from that of its mean."""

    _event_rank = 0

    def _set_mean(self, mean: Tensor) -> None:
        self._mean = mean
        batch = _summed(mean, self._event_rank).shape
        self._batch_shape, self._event_shape = batch, mean.shape[-1:] if self._event_rank else ()

    mean = mode = stddev = variance = property(lambda self: make(self._mean))

    def _draw(self) -> Tensor:
        return self._mean

    def sample(self, sample_shape: Any = ()) -> Tensor:
        one = self._draw()
        return make(one, (*sample_shape, *one.shape))

    rsample = sample

    def log_prob(self, value: Tensor) -> Tensor:
        sample = self._draw()
        return _summed(broadcast(value, sample), self._event_rank)

    cdf = icdf = log_prob

    def entropy(self) -> Tensor:
        return _summed(make(self._mean), self._event_rank)


class _Located(_Family):
    def __init__(self, loc: Any, scale: Any, validate_args: Any = None) -> None:
        self.loc = self.scale = _broadcast_all(loc, scale)
        self._set_mean(self.loc * 1.0)


class Normal(_Located): ...


class LogNormal(_Located): ...


class Laplace(_Located): ...


class Gumbel(_Located): ...


class Uniform(_Family):
    def __init__(self, low: Any, high: Any, validate_args: Any = None) -> None:
        self.low = self.high = _broadcast_all(low, high)
        self._set_mean(self.low * 1.0)


class Beta(_Family):
    def __init__(self, concentration1: Any, concentration0: Any, validate_args: Any = None) -> None:
        self.concentration1 = self.concentration0 = _broadcast_all(concentration1, concentration0)
        self._set_mean(self.concentration1 * 1.0)


class Gamma(_Family):
    def __init__(self, concentration: Any, rate: Any, validate_args: Any = None) -> None:
        self.concentration = self.rate = _broadcast_all(concentration, rate)
        self._set_mean(self.concentration * 1.0)


class Bernoulli(_Family):
    def __init__(self, probs: Any = None, logits: Any = None, validate_args: Any = None) -> None:
        self._set_mean(_broadcast_all(probs if logits is None else logits) * 1.0)
        self.probs, self.logits = make(self._mean), make(self._mean)


class OneHotCategorical(Bernoulli):
    _event_rank = 1

    def log_prob(self, value: Tensor) -> Tensor:
        return super().log_prob(value).to(self._mean.dtype)


class Categorical(_Family):
    def __init__(self, probs: Any = None, logits: Any = None, validate_args: Any = None) -> None:
        weights = probs if logits is None else logits
        require_rank(weights, 1)
        self.probs, self.logits = weights * 1.0, weights * 1.0
        self._set_mean(self.probs.sum(-1))

    mode = property(lambda self: self._draw())

    def _draw(self) -> Tensor:
        return self._mean.long()

    def log_prob(self, value: Tensor) -> Tensor:
        sample = self._mean
        return broadcast(value, sample).to(sample.dtype)


class Dirichlet(_Family):
    _event_rank = 1

    def __init__(self, concentration: Tensor, validate_args: Any = None) -> None:
        self.concentration = concentration
        self._set_mean(concentration)


class MultivariateNormal(_Family):
    _event_rank = 1

    def __init__(
        self,
        loc: Tensor,
        covariance_matrix: Tensor = None,
        precision_matrix: Tensor = None,
        scale_tril: Tensor = None,
        validate_args: Any = None,
    ) -> None:
        matrix = covariance_matrix if precision_matrix is None else precision_matrix
        self._matrix = matrix if scale_tril is None else scale_tril
        require_rank(loc, 1)
        require_rank(self._matrix, 2)
        self.loc = broadcast(loc, self._matrix[..., :1, 0]).to(loc.dtype)
        self._set_mean(self.loc)

    def _draw(self) -> Tensor:
        # PyTorch compares the matrix with the mean only when they are used.
        if differ(size(self._matrix, -1), size(self.loc, -1)):
            mismatch("has a mean of {}, but a matrix of {}", self.loc.shape, self._matrix.shape)
        return self.loc


class Independent(Distribution):
    def __init__(
        self, base_distribution: Any, reinterpreted_batch_ndims: int, validate_args: Any = None
    ) -> None:
        self.base_dist, self.reinterpreted_batch_ndims = (
            base_distribution,
            reinterpreted_batch_ndims,
        )
        batch, event = base_distribution.batch_shape, base_distribution.event_shape
        kept = len(batch) - reinterpreted_batch_ndims
        super().__init__(batch[:kept], batch[kept:] + event)

    mean = stddev = variance = property(lambda self: self.base_dist.mean)

    def sample(self, sample_shape: Any = ()) -> Tensor:
        return self.base_dist.sample(sample_shape)

    def rsample(self, sample_shape: Any = ()) -> Tensor:
        return self.base_dist.rsample(sample_shape)

    def log_prob(self, value: Tensor) -> Tensor:
        return _summed(self.base_dist.log_prob(value), self.reinterpreted_batch_ndims)

    def entropy(self) -> Tensor:
        return _summed(self.base_dist.entropy(), self.reinterpreted_batch_ndims)


def kl_divergence(p: Any, q: Any) -> Tensor:
    if surely(isinstance(p, Independent) and isinstance(q, Independent)):
        return _summed(kl_divergence(p.base_dist, q.base_dist), p.reinterpreted_batch_ndims)
    if surely(isinstance(p, _Family) and isinstance(q, _Family) and p._event_rank == q._event_rank):
        rank, p, q = p._event_rank, p._mean, q._mean
        return _summed(broadcast(p, q), rank)
    return unmodelled()
