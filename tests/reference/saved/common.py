"""What the recorders share: where files go, and how a tensor is written down."""

import json
import pathlib
import shutil

HERE = pathlib.Path(__file__).parent


def fresh_folder(name):
    folder = HERE / f"by-{name}"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    return folder


def row_of_array(name, array):
    little = array.astype(array.dtype.newbyteorder("<")) if array.dtype.byteorder == ">" else array
    if array.dtype.name == "int4":
        little = array.astype("int8")
    return [name, array.dtype.name, list(array.shape), little.tobytes().hex()]


def save(name, files):
    lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in files.items())
    (HERE / f"{name}.json").write_text("{\n" + lines + "\n}\n")
