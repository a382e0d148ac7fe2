"""Holds the cases' marks against the real libraries: python verify.py [FILE…]"""

import ast
import os
import re
import runpy
import sys
import tempfile
import traceback
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import FrameType

from offline import use_random_weights

# A case that imports one that is not installed is skipped, so run this in each environment.
FRAMEWORKS = {"keras", "tensorflow", "torch", "torchvision"}
TYPE_MARK = re.compile(r"  # ([a-z]+\d*\[.*\])$")
SIZE_THAT_VARIES = re.compile(r"\\\?|(?<=[\[ ])[a-z]\w*")
Place = tuple[str, int]


def type_of(value: object) -> str:
    dtype = getattr(value, "dtype")
    name = getattr(dtype, "name", str(dtype).removeprefix("torch."))
    return f"{name}{[int(size) for size in getattr(value, 'shape')]}"


def run(root: Path, entry: str, args: list[str]) -> tuple[dict[Place, set[str]], Place | None]:
    """The types that the marked lines assign, and the innermost line of the project that raises."""
    types: dict[Place, set[str]] = {}
    last_lines: dict[FrameType, int] = {}

    def trace(frame: FrameType, event: str, _: object) -> object:
        if frame.f_code.co_filename.startswith((sys.prefix, "<")):
            return None
        path = Path(frame.f_code.co_filename).absolute()
        if not path.is_relative_to(root) or not path.is_file():
            return None
        if event == "exception" or frame.f_code.co_name in ("<genexpr>", "<lambda>"):
            return trace
        number = last_lines.pop(frame, 0)
        line = path.read_text().splitlines()[number - 1] if number else ""
        # A comprehension comes back to its line before anything is assigned.
        if TYPE_MARK.search(line) and (event != "line" or frame.f_lineno != number):
            target = ast.parse(line.strip()).body[0].targets[0].id
            value = {**frame.f_globals, **frame.f_locals}[target]
            place = (str(path.resolve().relative_to(root)), number)
            types.setdefault(place, set()).add(type_of(value))
        if event == "line":
            last_lines[frame] = frame.f_lineno
        return trace

    os.chdir(root)
    sys.argv = [entry, *args]
    # As if the project were installed, and a file of a package were run with `-m`.
    in_package = (root / entry).with_name("__init__.py").exists()
    sys.path[:1] = [*([] if in_package else [str((root / entry).parent)]), str(root), f"{root}/src"]
    sys.settrace(trace)
    try:
        if in_package:
            module = entry.removeprefix("src/").removesuffix(".py").replace("/", ".")
            runpy.run_module(module, run_name="__main__")
        else:
            runpy.run_path(str(root / entry), run_name="__main__")
    except SystemExit:
        pass
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        inner = [each for each in frames if each.filename.startswith(str(root))][-1]
        return types, (str(Path(inner.filename).resolve().relative_to(root)), inner.lineno or 0)
    finally:
        sys.settrace(None)
    return types, None


def agrees(mark: str, real: set[str]) -> bool:
    patterns = [SIZE_THAT_VARIES.sub(r"\\d+", re.escape(each)) for each in mark.split(" | ")]
    return bool(real) and all(any(re.fullmatch(p, each) for p in patterns) for each in real)


def faults_of(case: str) -> list[str]:
    head, *parts = re.split(r"^--- (.*)\n", case, flags=re.M)
    settings = dict(line.split(": ", 1) for line in head.splitlines()[1:] if ": " in line)
    if settings.get("real") == "no":
        return []
    root = Path(tempfile.mkdtemp()).resolve()
    lines: dict[Place, str] = {}
    for name, text in zip(parts[::2], parts[1::2]):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
        lines |= {(name, i + 1): line for i, line in enumerate(text.splitlines())}
    entry = settings.get("run", "main.py").split()[0]
    types, raised = run(root, entry, settings.get("args", "").split())
    errors = [place for place, line in lines.items() if "  # error: " in line]
    faults = [] if raised == next(iter(errors), None) else [f"raises at {raised}"]
    for place, line in lines.items():
        mark = TYPE_MARK.search(line)
        if mark and not agrees(mark[1], types.get(place, set())):
            faults.append(f"{place} is {types.get(place)}")
    return faults


def main(paths: list[Path]) -> int:
    # Loaded once, before each case gets a process of its own.
    installed = {name for name in FRAMEWORKS if find_spec(name) and import_module(name)}
    use_random_weights()

    failures = 0
    for path in paths:
        for case in re.split(r"^### ", path.read_text(), flags=re.M)[1:]:
            if set(re.findall(r"^(?:import|from) (\w+)", case, re.M)) & (FRAMEWORKS - installed):
                continue
            if os.fork() == 0:
                sys.stdout = open(os.devnull, "w")
                faults = faults_of(case)
                for fault in faults:
                    print(f"{case.splitlines()[0]}: {fault}", file=sys.stderr)
                os._exit(len(faults))
            failures += os.wait()[1] != 0
    return failures


if __name__ == "__main__":
    named = [Path(each) for each in sys.argv[1:]]
    sys.exit(main(named or sorted(Path(__file__).parent.glob("*.txt"))))
