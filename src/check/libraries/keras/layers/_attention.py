"""Attention."""

from _checker import surely
from _keras import is_symbolic
from _tensors import differ, dims, make, size, sizes_of
from _tracing import is_array
from keras._advice import expect_size, refuse
from keras._layer import Layer
from keras.layers._core import _require_count


class MultiHeadAttention(Layer):
    def __init__(
        self,
        num_heads,
        key_dim,
        value_dim=None,
        dropout=0.0,
        use_bias=True,
        output_shape=None,
        attention_axes=None,
        *,
        flash_attention=None,
        **options,
    ):
        super().__init__(**options)
        self.num_heads = _require_count(num_heads, "num_heads")
        self.key_dim = _require_count(key_dim, "key_dim")
        self.value_dim = key_dim if value_dim is None else _require_count(value_dim, "value_dim")
        self.use_bias = use_bias
        self._output_sizes = sizes_of(output_shape) if output_shape else None

    def _add_projection(self, inputs, outputs):
        self.add_weight((*inputs, *outputs))
        if self.use_bias:
            self.add_weight(outputs)

    def build(self, query_shape, value_shape, key_shape=None):
        self._widths = [shape[-1] for shape in (query_shape, key_shape or value_shape, value_shape)]
        for width, depth in zip(self._widths, (self.key_dim, self.key_dim, self.value_dim)):
            self._add_projection([width], [self.num_heads, depth])
        self._output_sizes = self._output_sizes or query_shape[-1:]
        self._add_projection([self.num_heads, self.value_dim], self._output_sizes)

    def _check_mask(self, mask, queries, keys):
        for given, wanted in zip(dims(mask)[::-1], (keys, queries)):
            if surely(given != 1) and surely(wanted != 1) and differ(given, wanted):
                message = "needs a mask that ends in {}, for its queries and keys, but gets {}"
                refuse(self, message, (queries, keys), dims(mask))

    def _output_for(
        self, query, value, key=None, attention_mask=None, return_attention_scores=False, **masks
    ):
        key = value if key is None else key
        if differ(dims(key)[1:-1], dims(value)[1:-1]):
            refuse(self, "needs a value for each key, but gets {} and {}", dims(value), dims(key))
        for x, width in () if is_symbolic(query) else zip((query, key, value), self._widths):
            expect_size(self, x, -1, width, "features")
        if is_array(attention_mask) and not is_symbolic(query) and len(dims(query)) == 3:
            self._check_mask(attention_mask, size(query, 1), size(key, 1))
        output = make(query, [*dims(query)[:-1], *self._output_sizes], self.compute_dtype)
        if not return_attention_scores:
            return output
        # On symbolic tensors, Keras takes the keys to be as many as the queries.
        keys = dims(query if is_symbolic(query) else key)[1:-1]
        return output, make(output, [size(query, 0), self.num_heads, *dims(query)[1:-1], *keys])


class Attention(Layer):
    def __init__(self, use_scale=False, score_mode="dot", dropout=0.0, **options):
        super().__init__(**options)
        self.use_scale, self.score_mode = use_scale, score_mode

    def _check_input(self, inputs):
        if is_array(inputs) or len(inputs) not in (2, 3):
            refuse(self, "takes a list of the query, the value, and perhaps the key")

    def build(self, input_shape):
        for _ in range(self.use_scale + (self.score_mode == "concat")):
            self.add_weight(())

    def _output_for(self, inputs, return_attention_scores=False, use_causal_mask=False):
        query, value, key = (*inputs, inputs[1])[:3]
        # Keras finds this only once it has data.
        if not is_symbolic(inputs) and surely(size(query, -1) != 1) and surely(size(key, -1) != 1):
            if differ(size(query, -1), size(key, -1)):
                refuse(
                    self,
                    "needs queries as wide as its keys, but gets {} and {}",
                    dims(query),
                    dims(key),
                )
        output = make(query, [*dims(query)[:-1], size(value, -1)], self.compute_dtype)
        if not return_attention_scores:
            return output
        return output, make(output, [*dims(query)[:-1], size(key, -2)])


class AdditiveAttention(Attention):
    def __init__(self, use_scale=True, dropout=0.0, **options):
        super().__init__(use_scale, **options)

    def build(self, input_shape):
        if self.use_scale:
            self.scale = self.add_weight(input_shape[0][-1:])
