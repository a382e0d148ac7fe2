"""Holds our parser against this Python's `ast`, across its standard library.

After `npm run test:core`: python3.12 tests/python/compare.py build/native/tests/statement_lines
"""

import ast
import subprocess
import sys
import sysconfig
import warnings
from pathlib import Path


def statement_lines(path: Path) -> list[str] | None:
    try:
        tree = ast.parse(path.read_text(encoding="utf-8-sig"))
    except (SyntaxError, ValueError):
        return None
    lines = sorted(node.lineno for node in ast.walk(tree) if isinstance(node, ast.stmt))
    return [str(line) for line in lines]


def main(program: str) -> None:
    warnings.simplefilter("ignore")
    paths = Path(sysconfig.get_path("stdlib")).rglob("*.py")
    parsed = ((path, statement_lines(path)) for path in paths if "site-packages" not in path.parts)
    wanted = {path: lines for path, lines in parsed if lines is not None}
    names = "".join(f"{path}\n" for path in wanted)
    answers = subprocess.run([program], input=names, capture_output=True, text=True, check=True)
    pairs = zip(wanted.items(), answers.stdout.splitlines(), strict=True)
    wrong = [f"{path}: {got[:100]}" for (path, lines), got in pairs if got.split() != lines]
    print(*wrong, f"{len(wanted) - len(wrong)} of {len(wanted)} files agree", sep="\n")
    sys.exit(1 if wrong else 0)


if __name__ == "__main__":
    main(sys.argv[1])
