"""Records what Python's parsers make of settings files. It needs PyYAML and OmegaConf."""

import json
import pathlib
import tomllib

import yaml
from omegaconf import OmegaConf

SCALARS = """1e-3 1.0e-3 1.0e3 1E+3 1. .5 -.5 -0.0 +1.5 1_000 1_0.5 1e400 1.0e+22 .inf -.INF .NaN
0 -7 +7 010 08
0o10 0x1F -0b11 1:30 1:30.5 0:30 12345678901234567890123 yes No ON off y n tRue TRUE ~ null None
2020-01-02 1.2.3 '1' "no" "a\\tb\\u00e9" 😀 a#b ${other} (1,2)""".split()

YAML = [
    *(f"a: {scalar}" for scalar in SCALARS),
    "a:",
    "a: [1, [2.0, x], {b: 3}, ]\nc:\n- 1\n- d: 2\n  e: 3",
    "b: 1\n10: 2\n2: 3\non: 4",
    "a: |\n  one\n  two\nb: >-\n  one\n  two",
    "a: !!float 1\nb: !!str 1\nc: !!int '3'",
    "x: &x {a: 1, b: 2}\ny:\n  b: 3\n  <<: *x\nz: [*x, *x]",
    "x: &x {a: 1}\ny: &y {b: 2, a: 2}\nz: {<<: [*x, *y], c: 3}",
    "%YAML 1.1\n---\na: yes\n...",
    "a: 1\r\nb:\r\n  - 2\r\n",
    "a:\n  [[1, 2],\n   [3, 4],\n  ]",
    "a: [1",
    "a: *nowhere",
    "a: 1\n---\nb: 2",
    "<<: 1",
]
ONLY_PYYAML = [
    "",
    "# nothing",
    "3",
    "a: 1\nb: 2\na: 3",
    "a: !!python/tuple [1]\nb: !!python/tuple []",
]
JSON = [
    '{"b": 1, "10": 1.0, "2": 1e3, "c": -0.5E-2, "d": 12345678901234567890123}',
    ' [true, false, null, NaN, Infinity, -Infinity, "true NaN"]\r\n',
    r'"a\/b \ud83d\ude00 \u00e9 \n \" \\"',
    "[1,]",
    "[-NaN]",
    "[1NaN]",
    "[Infinity.5]",
    "{'a': 1}",
    "[1] // comment",
    "[__import__]",
    "",
]
TOML = [
    'a = 1\nb = 1.0\nc = 1e3\nd = -inf\ne = 0x10\nf = true\n[g.h]\ni = ["j", 9007199254740993]',
    "[[a]]\nb = 1\n[[a]]\nc = {d = 2020-01-02}",
    "a = 1\na = 2",
]


def literal(value):
    """As repr, but with JSON's quotes, no spaces, and ... for a value that has no literal."""
    if isinstance(value, dict):
        return "{" + ",".join(f"{literal(k)}:{literal(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(literal, value)) + "]"
    if isinstance(value, tuple):
        return "(" + "".join(literal(item) + "," for item in value) + ")"
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    return repr(value) if value is None or isinstance(value, (int, float)) else "..."


def answer(parse, text):
    try:
        return literal(parse(text))
    except Exception:
        return None


FORMATS = [
    ("yaml", yaml.full_load, YAML + ONLY_PYYAML),
    ("omegaconf", lambda text: OmegaConf.to_container(OmegaConf.create(text)), YAML),
    ("json", json.loads, JSON),
    ("toml", tomllib.loads, TOML),
]
rows = [
    json.dumps({"format": name, "text": text, "literal": answer(parse, text)})
    for name, parse, texts in FORMATS
    for text in texts
]
pathlib.Path(__file__).with_name("cases.json").write_text("[\n" + ",\n".join(rows) + "\n]\n")
