"""Record calls.json: what NumPy and PyTorch make of random calls of `tensorspec/ops`.

A call is its name and its arguments, as JavaScript passes them. An answer is a shape, or null
where the library refuses. A call with names has one answer for each of ASSIGNMENTS.
"""

import argparse
import json
import random
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch
import torch.nn.functional as F

type Size = int | str
type Shape = list[Size]
type Options = dict[str, Any]

# Larger than any position or window that is drawn, and with different remainders.
ASSIGNMENTS = [{"n": 24, "m": 18}, {"n": 19, "m": 23}, {"n": 17, "m": 20}, {"n": 22, "m": 29}]
FORMULAS = ["n", "n", "n", "m", "m", "2*n", "n + 1", "m - 1", "(3*m + 1)//2"]


class Draw(random.Random):
    """Draws the arguments of each call, in the method of its name. Some of them are wrong."""

    has_names = False

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def size(self) -> Size:
        if self.has_names and self.chance(0.35):
            return self.choice(FORMULAS)
        return self.choices([0, 1, 2, 3, 4, 6], [1, 6, 5, 5, 3, 2])[0]

    def shape(self, least: int = 0, most: int = 4) -> Shape:
        """With at most three names, so that the libraries can afford the arrays."""
        shape = [self.size() for _ in range(self.randint(least, most))]
        return (
            shape if sum(isinstance(size, str) for size in shape) <= 3 else self.shape(least, most)
        )

    def spoilt(self, shape: Shape, probability: float = 0.15) -> Shape:
        """Now and then, with one size changed, added or dropped."""
        if not self.chance(probability):
            return shape
        at = self.randint(0, len(shape))
        return shape[:at] + self.shape(0, 1) + shape[at + self.randint(0, 1) :]

    def stretchable(self, shape: Shape) -> Shape:
        tail = shape[self.randint(0, len(shape)) :] if self.chance(0.4) else shape
        return [1 if self.chance(0.25) else size for size in tail]

    def axis(self, rank: int) -> int:
        if rank == 0 or self.chance(0.1):
            return self.randint(-rank - 2, rank + 1)
        return self.randrange(-rank, rank)

    def axes(self, rank: int) -> list[int]:
        return [self.axis(rank) for _ in range(self.randint(0, max(rank - 1, 1)))]

    def per_axis(self, count: int, values: list[int]) -> int | list[int]:
        if self.chance(0.5):
            return self.choice(values)
        return self.choices(values, k=count + self.chance(0.04))

    def window(self, count: int, words: list[str]) -> Options:
        options = {
            "stride": self.per_axis(count, [1, 2, 3, 4] * 6 + [0]),
            "dilation": self.per_axis(count, [1, 2, 3] * 8 + [0]),
            "padding": self.per_axis(count, [0, 1, 1, 2] * 6 + [-1]),
            "channels": self.choice(["first", "last"]),
        }
        if self.chance(0.25):
            options["padding"] = self.choice(words)
        return {key: value for key, value in options.items() if self.chance(0.55)}

    def image(self, channels: Size, count: int, options: Options, has_batch: bool) -> Shape:
        sides = [self.size() if self.chance(0.3) else self.randint(5, 14) for _ in range(count)]
        body = [*sides, channels] if options.get("channels") == "last" else [channels, *sides]
        return [self.size(), *body] if has_batch else body

    def matmul(self) -> list[Any]:
        batch, (n, k, m) = self.shape(0, 2), self.shape(3, 3)
        a = [k] if self.chance(0.15) else [*self.stretchable(batch), n, k]
        b = [k] if self.chance(0.15) else [*self.stretchable(batch), k, m]
        return [self.spoilt(a, 0.25), self.spoilt(b, 0.25)]

    def einsum(self) -> list[Any]:
        sizes, batch = {letter: self.size() for letter in "aBij"}, self.shape(0, 2)
        inputs, shapes = [], []
        for _ in range(self.randint(1, 3)):
            labels = self.choices(list(sizes), k=self.randint(0, 3))
            shape = [1 if self.chance(0.12) else sizes[letter] for letter in labels]
            if self.chance(0.35):
                at = self.randint(0, len(labels))
                labels.insert(at, "...")
                shape[at:at] = self.stretchable(batch)
            inputs.append(labels)
            shapes.append(self.spoilt(shape, 0.08))
        equation = self.choice([",", ", "]).join(map("".join, inputs))
        if self.chance(0.7):
            used = sorted({label for labels in inputs for label in labels})
            output = [label for label in used if self.chance(0.75)]
            output += self.choices(["a", "...", "1", "."], k=self.chance(0.1))
            equation += "->" + "".join(self.sample(output, len(output)))
        return [equation, shapes + [[2]] * self.chance(0.03)]

    def reshape(self) -> list[Any]:
        factors = self.shape(0, 4)

        def grouped() -> Shape:
            shape: Shape = []
            for size in self.sample(factors, len(factors)):
                if shape and self.chance(0.4):
                    last = shape.pop()
                    is_formula = str in (type(last), type(size))
                    size = f"({last})*({size})" if is_formula else int(last) * int(size)
                shape.append(size)
            return shape

        to = self.spoilt(grouped(), 0.3)
        for probability in (0.6, 0.08):
            if to and self.chance(probability):
                to[self.randrange(len(to))] = -1
        return [grouped(), to]

    def concat(self) -> list[Any]:
        shape = self.shape()
        axis = self.axis(len(shape))

        def part() -> Shape:
            places = (axis, axis + len(shape))
            return [self.size() if at in places else size for at, size in enumerate(shape)]

        shapes = [self.spoilt(part(), 0.1) for _ in range(self.choice([0, *[1, 2, 3, 4] * 8]))]
        return [shapes] if axis == 0 else [shapes, axis]

    def stack(self) -> list[Any]:
        shape = self.shape(0, 3)
        shapes = [self.spoilt(shape) for _ in range(self.choice([0, *[1, 2, 3, 4] * 8]))]
        axis = self.axis(len(shape) + 1)
        return [shapes] if axis == 0 else [shapes, axis]

    def reduce(self) -> list[Any]:
        shape = self.shape()
        axes = None if self.chance(0.2) else self.axes(len(shape))
        return [shape, axes, {"keepDims": self.chance(0.5)}]

    def permute(self) -> list[Any]:
        shape = self.shape()
        rank = len(shape)
        order = [axis - rank * self.chance(0.3) for axis in self.sample(range(rank), rank)]
        if self.chance(0.3):
            order[self.randint(0, rank) :] = self.axes(rank)
        return [shape] if self.chance(0.15) else [shape, order]

    def squeeze(self) -> list[Any]:
        shape = [1 if self.chance(0.5) else size for size in self.shape()]
        return [shape] if self.chance(0.3) else [shape, self.axes(len(shape))]

    def expandDims(self) -> list[Any]:
        shape = self.shape()
        return [shape, self.axis(len(shape) + 1)]

    def index(self) -> list[Any]:
        shape, picks = self.shape(1, 5), self.shape(0, 2)

        def item() -> Any:
            bounds = {key: self.randint(-7, 7) for key in ("start", "stop")}
            bounds["step"] = self.choice([-3, -2, -1, 1, 2, 3] * 3 + [0])
            sliced = {key: value for key, value in bounds.items() if self.chance(0.5)}
            array = {"shape": self.spoilt(self.stretchable(picks))}
            kinds = [self.randint(-3, 2), None, "...", sliced, array]
            return self.choices(kinds, [3, 2, 2, 6, 4])[0]

        return [shape, [item() for _ in range(self.randint(0, len(shape) + 1))]]

    def conv(self) -> list[Any]:
        count, groups = self.randint(1, 3), self.choice([1, 1, 2, 3])
        options = self.window(count, ["same", "valid"])
        if groups > 1:
            options["groups"] = groups
        taken, outputs = self.size(), groups * self.randint(1, 3)
        channels = f"{groups}*({taken})" if isinstance(taken, str) else groups * taken
        if self.chance(0.1):
            channels, outputs = self.choice([(channels, self.size()), (self.size(), outputs)])
        window = self.choices([1, 2, 3, 5] * 10 + [0], k=count)
        is_last = options.get("channels") == "last"
        weights = [*window, taken, outputs] if is_last else [outputs, taken, *window]
        image = self.image(channels, count, options, self.chance(0.8))
        return [self.spoilt(image, 0.05), weights, options]

    def pool(self) -> list[Any]:
        count = self.randint(1, 3)
        options = self.window(count, ["valid"]) | {"ceil": self.chance(0.5)}
        sizes = self.choices([1, 2, 2, 3, 3, 4, 5] * 5 + [0], k=count)
        size = sizes if self.chance(0.5) else sizes[0]
        has_batch = size is not sizes or self.chance(0.7)
        return [self.image(self.size(), count, options, has_batch), size, options]

    def strides(self) -> list[Any]:
        shape = self.shape()
        if self.chance(0.3):
            return [shape]
        return [self.spoilt(self.stretchable(shape), 0.35), {"broadcastTo": shape}]

    def normalizeAxis(self) -> list[Any]:
        return [self.randint(-6, 5), self.randint(0, 6)]


def array(shape: list[int]) -> Any:
    return np.broadcast_to(np.int8(0), shape)


def as_tuple(axes: list[int] | None) -> tuple[int, ...] | None:
    return None if axes is None else tuple(axes)


def index(shape: list[int], items: list[Any]) -> Any:
    def python(item: Any) -> Any:
        if not isinstance(item, dict):
            return ... if item == "..." else item
        if "shape" in item:
            return array(item["shape"])
        return slice(item.get("start"), item.get("stop"), item.get("step"))

    return array(shape)[tuple(map(python, items))].shape


def slide(function: Callable[..., Any], shape: list[int], count: int, options: Options) -> Any:
    """PyTorch has only channels first, so the channels are moved there and back."""
    settings = {key: value for key, value in options.items() if key != "channels"}
    x = torch.zeros(shape)
    if options.get("channels") != "last":
        return function(x, **settings).shape
    return function(x.movedim(-1, -count - 1), **settings).movedim(-count - 1, -1).shape


def conv(shape: list[int], weights: list[int], options: Options) -> Any:
    count, w = len(weights) - 2, torch.zeros(weights)
    if options.get("channels") == "last":
        w = w.movedim((-1, -2), (0, 1))
    function = getattr(F, f"conv{count}d")
    return slide(lambda x, **settings: function(x, w, **settings), shape, count, options)


def pool(shape: list[int], size: int | list[int], options: Options) -> Any:
    count = len(size) if isinstance(size, list) else len(shape) - 2

    def function(x: Any, ceil: bool, padding: Any = 0, **settings: Any) -> Any:
        padding = 0 if padding == "valid" else padding
        return getattr(F, f"max_pool{count}d")(x, size, padding=padding, ceil_mode=ceil, **settings)

    return slide(function, shape, count, options)


def strides(shape: list[int], options: Options | None = None) -> Any:
    """PyTorch's, but for an added axis of size 1, which takes NumPy's 0."""
    to = options["broadcastTo"] if options else shape
    added = np.broadcast_to(array(shape), to).strides[: len(to) - len(shape)]
    return added + torch.empty(shape).expand(to).stride()[len(added) :]


LIBRARIES: dict[str, Callable[..., Any]] = {
    "matmul": lambda a, b: np.matmul(array(a), array(b)).shape,
    "einsum": lambda equation, shapes: np.einsum(equation, *map(array, shapes)).shape,
    "reshape": lambda shape, to: array(shape).reshape(to).shape,
    "concat": lambda shapes, axis=0: np.concatenate(list(map(array, shapes)), axis).shape,
    "stack": lambda shapes, axis=0: np.stack(list(map(array, shapes)), axis).shape,
    "reduce": lambda shape, axes, options: (
        array(shape).sum(as_tuple(axes), keepdims=options["keepDims"]).shape
    ),
    "permute": lambda shape, axes=None: np.transpose(array(shape), axes).shape,
    "squeeze": lambda shape, axes=None: np.squeeze(array(shape), as_tuple(axes)).shape,
    "expandDims": lambda shape, axis: np.expand_dims(array(shape), axis).shape,
    "index": index,
    "conv": conv,
    "pool": pool,
    "strides": strides,
    "normalizeAxis": np.lib.array_utils.normalize_axis_index,
}
# How often each call is drawn, against the simplest.
WEIGHTS = {"einsum": 3, "index": 4, "conv": 4, "pool": 3, "reshape": 2, "matmul": 2}


def with_numbers(value: Any, numbers: dict[str, int]) -> Any:
    """Puts numbers in for the names in every shape."""
    if isinstance(value, dict):
        return (
            value | {"shape": with_numbers(value["shape"], numbers)} if "shape" in value else value
        )
    if isinstance(value, list):
        return [with_numbers(each, numbers) for each in value]
    return eval(value, {}, numbers) if isinstance(value, str) and value != "..." else value


def numbered(arguments: list[Any], numbers: dict[str, int]) -> list[Any]:
    """An argument that is text is einsum's equation."""
    return [x if isinstance(x, str) else with_numbers(x, numbers) for x in arguments]


def answer(name: str, arguments: list[Any], numbers: dict[str, int]) -> Any:
    try:
        result = LIBRARIES[name](*numbered(arguments, numbers))
    except (ValueError, IndexError, RuntimeError):
        return None
    return result if isinstance(result, int) else list(result)


def draw_calls(draw: Draw, names: list[str], count: int) -> list[tuple[str, list[Any]]]:
    """All different. With names, each has at least one."""
    calls: dict[str, tuple[str, list[Any]]] = {}
    while len(calls) < count:
        (name,) = draw.choices(names, [WEIGHTS.get(each, 1) for each in names])
        arguments = getattr(draw, name)()
        if draw.has_names == (numbered(arguments, ASSIGNMENTS[0]) != arguments):
            calls[name + json.dumps(arguments)] = (name, arguments)
    return sorted(calls.values(), key=lambda call: call[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--out", type=Path, default=Path(__file__).with_name("calls.json"))
    args = parser.parse_args()
    warnings.simplefilter("ignore")
    torch.set_num_threads(1)

    draw = Draw(args.seed)
    plain = [[*call, answer(*call, {})] for call in draw_calls(draw, list(LIBRARIES), args.count)]
    draw.has_names = True
    take_names = [name for name in LIBRARIES if name not in ("strides", "normalizeAxis")]
    named = [
        [*call, [answer(*call, numbers) for numbers in ASSIGNMENTS]]
        for call in draw_calls(draw, take_names, args.count // 4)
    ]
    source = f"numpy {np.__version__}, torch {torch.__version__}"
    content = {"source": source, "assignments": ASSIGNMENTS, "plain": plain, "named": named}
    args.out.write_text(json.dumps(content, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
