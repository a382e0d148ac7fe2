"""Records the public names of the real modules and types, into src/check/real_names.txt."""

import builtins
import math
from pathlib import Path

import tensorflow as tf


def main() -> None:
    graph_tensor = tf.function(lambda: tf.zeros(1)).get_concrete_function().outputs[0]
    owners = {
        "builtins": [builtins],
        "math": [math],
        **{kind.__name__: [kind] for kind in (list, tuple, dict, set, str)},
        "tf": [tf],
        **{f"tf.{name}": [getattr(tf, name)] for name in "math nn linalg random bitwise".split()},
        "tf.compat.v1": [tf.compat.v1],
        "tf.Tensor": [tf.constant(1), tf.Variable(1), graph_tensor],
    }
    lines = [f"Recorded from TensorFlow {tf.__version__} by tests/reference/names/record.py."]
    for owner, objects in owners.items():
        names = sorted({name for each in objects for name in dir(each) if name[0] != "_"})
        lines.append(f"{owner}: {' '.join(names)} ")
    Path(__file__).parents[3].joinpath("src/check/real_names.txt").write_text(
        "\n".join(lines) + "\n"
    )


if __name__ == "__main__":
    main()
