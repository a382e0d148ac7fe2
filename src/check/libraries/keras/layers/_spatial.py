"""What layers over steps, images and volumes share."""

from _checker import surely
from _layers import blame
from _tensors import dims, invalid, make, mismatch, size, sizes_of, slide
from keras._layer import Layer
from keras.config import _image_shape, _Shared


class _Spatial(Layer):
    """A layer over `_count` axes, with the channels before or after them."""

    def __init__(self, data_format=None, **options):
        super().__init__(**options)
        self.data_format = data_format or _Shared.data_format
        self._channel_axis = 1 if self.data_format == "channels_first" else -1
        spatial = ("steps",) if self._count == 1 else ("depth", "height", "width")[-self._count :]
        self._input_axes = tuple(self._arranged("batch", spatial, "channels"))

    def _arranged(self, batch, spatial, channels):
        return [batch, *_image_shape(spatial, channels, self.data_format)]

    def _spatial(self, x):
        return dims(x)[2:] if self._channel_axis == 1 else dims(x)[1:-1]

    def _resized(self, x, spatial, channels=None, dtype=None):
        channels = size(x, self._channel_axis) if channels is None else channels
        return make(x, self._arranged(size(x, 0), spatial, channels), dtype)

    def _per_axis(self, value, keyword, least=1):
        sizes = (value,) * self._count if isinstance(value, int) else sizes_of(value)
        if len(sizes) != self._count or any(surely(each < least) for each in sizes):
            invalid(
                "takes one number of {} or more for `{}`, or {} of them",
                least,
                keyword,
                self._count,
            )
        return sizes

    def _slid(self, x, window, dilation=1):
        if self.padding == "valid":
            rates = self._per_axis(dilation, "dilation_rate")
            reach = [(each - 1) * rate + 1 for each, rate in zip(window, rates)]
            if any(surely(length < each) for length, each in zip(self._spatial(x), reach)):
                blame(self, "padding", None, '"same"')
                advice = 'Use `padding="same"`, a larger input, or fewer layers that shrink it.'
                mismatch(
                    "has a window of {}, which does not fit in {}", reach, dims(x), help=advice
                )
        margin, first = 0 if self.padding == "valid" else None, 2 if self._channel_axis == 1 else 1
        return self._spatial(
            slide(x, self._count, window, self.strides, margin, dilation, None, first)
        )

    def _set_padding(self, padding, may_be_causal=False):
        self.padding = padding.lower()
        if self.padding not in ("valid", "same", "causal" if may_be_causal else "same"):
            invalid('takes "valid" or "same" for `padding`, not "{}"', padding)
