"""Records the "Type inference failed" warning of a cond whose arms hold different types.

Its argument is a Python with TensorFlow 2.9, which also warns of an undeclared variant.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

PROGRAM = """
import tensorflow as tf

def make(dtype):
    if dtype != tf.variant:
        return tf.zeros([], dtype)
    return tf.raw_ops.EmptyTensorList(element_shape=[1], max_num_elements=-1, element_dtype=tf.half)

def arm(*dtypes):
    return lambda: tf.raw_ops.OptionalFromValue(components=[make(d) for d in dtypes])

@tf.function(autograph=False)
def choose(flag):
    return tf.raw_ops.OptionalHasValue(optional=tf.cond(flag, arm({}), arm({})))

choose(tf.constant(True))
"""
# TensorFlow leaves bfloat16 unset.
ARMS = [("tf.int32", "tf.float32"), ("tf.bfloat16, tf.int64", "tf.string, tf.half, tf.bool")]


def warning_of(first: str, second: str, python: str = sys.executable) -> str:
    command = [python, "-c", PROGRAM.format(first, second)]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    return re.findall(r".*Type inference failed(?s:.*?)while inferring.*", log)[0]


if __name__ == "__main__":
    logs = [warning_of(*arms) for arms in ARMS]
    legacy = warning_of("tf.variant", "tf.int32", sys.argv[1])
    recorded = json.dumps({"logs": logs, "legacy": legacy})
    Path(__file__).with_name("warnings.json").write_text(recorded + "\n")
