import { check, formatDiagnostic } from "tensorspec/check";

const F = "```";

/** Each value as it is written at its span, with its shape. */
function typesIn(source) {
  const { values, diagnostics } = check(source);
  expect(diagnostics).toEqual([]);
  return values.map(({ span, shape }) => `${source.slice(span.start, span.end)} ${shape}`);
}

const CONSOLE = `Python 3.12.1 (main, Jan  1 2024) on linux
Type "help" for more information.
>>> def double(a):
...     return np.concatenate([a, a])
...
>>> x = np.ones(2)
>>> x[None, None]
array([[[1., 1.]],

       [[1., 1.]]])
>>> print("😀 it's z = 1")
😀 it's z = 1
>>> y = double(x)`;

const IPYTHON = `In [9]: x = np.ones(2)

In [10]: for i in range(1):
    ...:     y = np.ones(4)
    ...:

In [11]: y
Out[11]:
array([1., 1., 1., 1.])`;

test.each([
  ["Python's console", CONSOLE],
  ["the same, with CRLF", CONSOLE.replaceAll("\n", "\r\n")],
  ["the same, indented", CONSOLE.replace(/^/gm, "    ")],
  ["the same, in a fence", `I tried:\n${F}pycon\n${CONSOLE}\n${F}`],
  ["IPython's console", IPYTHON],
  ["a notebook's page", "In [1]:\nx = np.ones(2)\nOut[1]:\nok then\nIn [ ]:\ny = np.ones(4)"],
  ["a fence", `${F}python\nx = np.ones(2)\ny = np.ones(4)\n${F}`],
  ["a fence that is never closed", `${F}\nx = np.ones(2)\ny = np.ones(4)`],
  ["a fence that is never opened", `x = np.ones(2)\ny = np.ones(4)\n${F}`],
  [
    "prose, and another language",
    `Here's why:\n${F}bash\npip install numpy\n${F}\n1. First\n   ${F}py\n   x = np.ones(2)\n   ${F}\nThen:\n~~~\ny = np.ones(4)\n~~~\nDone.`,
  ],
  ["code above a prompt", "x = np.ones(2)\n>>> y = np.ones(4)"],
  ["code below some output", ">>> x = np.ones(2)\n>>> 1\n1\n\ny = np.ones(4)"],
])("finds the code in %s", (_, source) => {
  expect(typesIn(source)).toEqual(["x 2", "y 4"]);
});

test.each([
  ["a docstring", `def f():\n    """\n    >>> z = np.ones(3)\n    ${F}\n    """`],
  ["a docstring with quotes in it", `'''It's \\''' """\n>>> z = np.ones(3)\n${F}\n'''`],
  ["a string after a comment's quotes", `# """\ns = """\nIn [1]: z = np.ones(3)\n"""`],
  ["a continued string", "s = 'a\\\n>>> z = np.ones(3)'"],
  ["Python's own dots and tildes", "n = 1\n...\n~~~n"],
])("leaves %s alone", (_, middle) => {
  expect(typesIn(`(x := 1)\nif x:\n  x = np.ones(2)\n${middle}\ny = np.ones(4)`)).toEqual([
    "x 2",
    "y 4",
  ]);
});

test("an error keeps its place in the pasted text", () => {
  const [{ span }] = check(">>> 1\n1\n>>> np.ones(2) + np.ones(3)\nValueError: no").diagnostics;
  expect(span).toMatchObject({ line: 3, column: 5, start: 12 });
});

test("a source that is too long is a note, and is not complete", () => {
  expect(check("#".repeat(2 ** 20 + 1))).toMatchObject({
    ok: true,
    complete: false,
    diagnostics: [],
    notes: [{ code: "limit-exceeded" }],
  });
});

describe("formatDiagnostic", () => {
  const fault = { severity: "error", code: "raised", message: "No." };

  test("shows control characters as symbols, and keeps the carets in line", () => {
    const span = { start: 6, end: 7, line: 1, column: 7 };
    const diagnostic = { ...fault, message: "a\x1b[2J\nb", help: "\x9b\u2028", span };
    expect(formatDiagnostic("'\x1b\u202e'; x", diagnostic).split("\n")).toEqual([
      "error[raised]: a␛[2J␊b",
      "1 | '␛\ufffd'; x",
      "  |       ^",
      "help: \ufffd\ufffd",
    ]);
  });

  test("gives the address of a label in another file or cell", () => {
    const span = { start: 0, end: 1, line: 1, column: 1, file: "a.ipynb", cell: 1 };
    const labels = [
      { span: { ...span, file: "b.py", end: 99 }, text: "there" },
      { span: { ...span, cell: 2 }, text: "there" },
    ];
    expect(formatDiagnostic("x", { ...fault, span, labels })).toBe(
      "error[raised]: No.\n1 | x\n  | ^\nsee b.py, cell 1, line 1: there\nsee a.ipynb, cell 2, line 1: there",
    );
  });
});
