"""Print the milliseconds that TensorFlow takes, at best, to trace the program on standard input."""

import re
import sys
import time

import tensorflow as tf

source = sys.stdin.read()
declared = re.findall(r"^(\w+): (\w+)\[(.*)\]$", source, re.MULTILINE)
specs = {
    name: tf.TensorSpec([int(d) if d.isdigit() else None for d in dims.split(", ")], dtype)
    for name, dtype, dims in declared
}
body = compile(re.sub(r"^\w+: .*$", "", source, flags=re.MULTILINE), "program", "exec")


def trace() -> float:
    function = tf.function(lambda feeds: exec(body, {"tf": tf, **feeds}), autograph=False)
    start = time.perf_counter()
    function.get_concrete_function(specs)
    return time.perf_counter() - start


print(1000 * min(trace() for _ in range(20)))
