// What the wrapper answers when the core asks about settings and requirements.

import { buildSync } from "esbuild";
import { projectPath, reference } from "../support/reference";

// No entry point shows these answers exactly, so their modules are loaded directly.
const { parseSettings, requirementsIn, isPinnedBelow, pinnedVersion, MemoryFolder } = (() => {
  const contents = ["settings/parse", "settings/requirements", "folders/memory"]
    .map((name) => `export * from "./${name}.js";`)
    .join("");
  const stdin = { contents, resolveDir: projectPath("web", "project") };
  const { outputFiles } = buildSync({ stdin, bundle: true, format: "cjs", write: false });
  const module = { exports: {} };
  new Function("module", outputFiles[0].text)(module);
  return module.exports;
})();

/** Python and JavaScript spell the same float differently. */
const withFloatsAlike = (literal) =>
  literal?.replace(/"(?:\\.|[^"])*"|(\d+(?=[.eE])[\d.]*(?:[eE][-+]?\d+)?)/g, (token, float) =>
    float ? (Number(float) < Infinity ? `float(${Number(float)})` : "inf") : token,
  );

test.each(reference("settings/cases"))("$format: $text", ({ format, text, literal }) => {
  expect(withFloatsAlike(parseSettings(format, text))).toBe(withFloatsAlike(literal));
});

const bomb = (wrap) =>
  Array.from({ length: 40 }, (_, i) => `k${i + 1}: &a${i + 1} ${wrap(`*a${i}`)}`).join("\n");

test.each([
  ["aliases that double", "yaml", `k: &a0 [1]\n${bomb((alias) => `[${alias}, ${alias}]`)}`],
  [
    "merges that double",
    "yaml",
    `k: &a0 {}\n${bomb((alias) => `{<<: ${alias}, a: ${alias}, b: ${alias}}`)}`,
  ],
  ["an alias within its anchor", "yaml", "a: &a [*a]"],
  ["deep YAML", "yaml", "[".repeat(20_000)],
  ["deep TOML", "toml", `a = ${"[".repeat(20_000)}`],
  ["over 1 MB", "json", "1".padEnd(2 ** 20 + 1)],
])("%s gives no value", (_, format, text) => {
  expect(parseSettings(format, text)).toBeUndefined();
});

test("a custom tag is an unknown value, and nothing is called", () => {
  const text = "a: !ref x\nb: !!python/object/apply:os.getcwd []\nc: !new {d: 1}\ne: 2";
  expect(parseSettings("yaml", text)).toBe('{"a":...,"b":...,"c":...,"e":2}');
});

const pins = (files, distribution = "numpy", version = "1.24") =>
  isPinnedBelow(requirementsIn(new MemoryFolder(Object.entries(files)), ""), distribution, version);

test.each([
  ["numpy==1.19.5", true],
  ["NumPy >= 1.17, < 1.24  # for np.float", true],
  ["numpy[all]<=1.23.5 \\\n  --hash=sha256:00", true],
  ["numpy~=1.23.0", true],
  ["numpy==1.23.*", true],
  ["numpy==1.9", true],
  ["numpy (<1.20)", true],
  ["numpy>=1.0\nnumpy<1.20", true],
  ["numpy<1.20; python_version < '3.8'\nnumpy<1.22; python_version >= '3.8'", true],
  ["numpy<1.20; python_version < '3.8'\nnumpy; python_version >= '3.8'", false],
  ["numpy", false],
  ["numpy>=1.19", false],
  ["numpy!=1.19", false],
  ["numpy<=1.24", false],
  ["numpy<1.24.1", false],
  ["numpy~=1.19", false],
  ["numpy==1.*", false],
  ["numpy-stl==1.0", false],
  ["# numpy==1.19", false],
])("requirements of %j pin numpy below 1.24: %s", (text, want) => {
  expect(pins({ "requirements.txt": text })).toBe(want);
});

test.each([
  ["requirements/base.txt", "numpy==1.19", true],
  ["pyproject.toml", '[project]\ndependencies = ["numpy<1.20"]', true],
  ["pyproject.toml", '[build-system]\nrequires = ["numpy<1.20"]', false],
  ["pyproject.toml", '[tool.poetry.dependencies]\nnumpy = "~1.19"', true],
  ["pyproject.toml", '[tool.poetry.dependencies]\nnumpy = { version = "^1.19" }', false],
  ["Pipfile", '[packages]\nnumpy = "==1.19.5"', true],
  ["setup.py", "setup(install_requires=['scipy', 'numpy<1.20'])", true],
  ["setup.cfg", "[options]\ninstall_requires =\n  numpy<1.20", true],
  ["environment.yml", "dependencies:\n  - conda-forge::numpy=1.19.2=py38h54aff64_0", true],
  ["environment.yml", "dependencies:\n  - numpy=1", false],
  ["environment.yml", "dependencies:\n  - pip:\n    - numpy==1.19", true],
  ["notes.txt", "numpy==1.19", false],
])("%s with %j pins it: %s", (name, text, want) => {
  expect(pins({ [name]: text })).toBe(want);
});

test.each([
  ["tensorflow_gpu==1.15", "tensorflow"],
  ["- pytorch=1.7", "torch"],
  ["torch==1.7.1+cu110", "torch"],
])("%s is %s", (line, distribution) => {
  expect(pins({ "environment.yml": line }, distribution, "2")).toBe(true);
});

test.each([
  ["torch == 1.8.0", "1.8.0"],
  ["torch==1.8", "1.8.0"],
  ["torch==1.8.1+cu111\ntorch>=1.7", "1.8.1"],
  ["- pytorch=1.8.1=py3.8_cpu_0", "1.8.1"],
  ["- pytorch=1.8", undefined],
  ["torch==1.8.*", undefined],
  ["torch==1.8.0rc1", undefined],
  ["torch<=1.8.0", undefined],
  ["torch==1.8.0\ntorch==1.9.0", undefined],
  ["torch==1.8.0; python_version < '3.9'\ntorch; python_version >= '3.9'", undefined],
])("requirements of %j allow only torch %s", (text, want) => {
  const folder = new MemoryFolder([["requirements.txt", text]]);
  expect(pinnedVersion(requirementsIn(folder, ""), "torch")).toBe(want);
});
