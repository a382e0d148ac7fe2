"""The short-time Fourier transform."""

from typing import Any

import torch
from _tensors import make, require_rank, scrambled, size


def stft(
    input: Any,
    n_fft: int,
    hop_length: Any = None,
    win_length: Any = None,
    window: Any = None,
    center: bool = True,
    pad_mode: str = "reflect",
    normalized: bool = False,
    onesided: Any = None,
    return_complex: Any = None,
) -> Any:
    require_rank(input, 1, 2)
    is_real = not input.is_complex() and (window is None or not window.is_complex())
    bins = n_fft // 2 + 1 if (is_real if onesided is None else onesided) else n_fft
    length = size(input, -1) + (n_fft // 2 * 2 if center else 0)
    frames = 1 + (length - n_fft) // (hop_length or n_fft // 4)
    result = make(input, [*input.shape[:-1], bins, frames]) * 1j
    is_complex = not is_real if return_complex is None else return_complex
    return scrambled(result if is_complex else torch.view_as_real(result))
