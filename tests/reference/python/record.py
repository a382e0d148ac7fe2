"""Runs each snippet of snippets.txt in Python, and records what it leaves in `sizes`."""

import json
from pathlib import Path

HERE = Path(__file__).parent


def main() -> None:
    cases = []
    for source in (HERE / "snippets.txt").read_text().split("\n\n\n"):
        scope = {"__name__": "__main__"}
        exec(source, scope)
        cases.append({"source": source, "sizes": [int(size) for size in scope["sizes"]]})
    lines = ",\n".join(json.dumps(case) for case in cases)
    (HERE / "cases.json").write_text(f'{{"cases": [\n{lines}\n]}}\n')


if __name__ == "__main__":
    main()
