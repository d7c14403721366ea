#!/usr/bin/env python3
"""Usage: real_series.py BALLAST FOLDER

Each series in the folder's cases.json must have one suspect for each of its leaks, and no other.
Prints TAP, and skips a folder that is absent.
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

FOUND = 3


def names_leak(suspect: dict[str, Any], culprits: list[str]) -> bool:
    """In an object graph, what holds a suspect names it too."""
    holders = (f"{step['class']} {step['label']}" for step in suspect.get("path", []))
    return any(culprit in text for text in [suspect["name"], *holders] for culprit in culprits)


def is_right(ballast: str, folder: Path, case: dict[str, Any]) -> bool:
    command = [ballast, "leaks", "--json", "--fail-on-leak", *case["args"]]
    run = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, check=False)
    suspects = json.loads(run.stdout)["suspects"] if run.stdout else []
    leaks = case["culprits"]
    print("#", [suspect["name"] for suspect in suspects])
    return (
        run.returncode == (FOUND if leaks else 0)
        and len(suspects) == len(leaks)
        and all(any(names_leak(suspect, leak) for suspect in suspects) for leak in leaks)
        and all(any(names_leak(suspect, leak) for leak in leaks) for suspect in suspects)
    )


def main(ballast: str, folder: Path) -> int:
    if not folder.exists():
        print(f"1..0 # SKIP {folder} is absent")
        return 0

    cases = json.loads((folder / "cases.json").read_text(encoding="utf-8"))
    n_wrong = 0
    print(f"1..{len(cases)}")
    for number, case in enumerate(cases, 1):
        passes = is_right(ballast, folder, case)
        n_wrong += not passes
        print(f"{'ok' if passes else 'not ok'} {number} {case['name']}")
    return int(n_wrong > 0)


if __name__ == "__main__":
    sys.exit(main(str(Path(sys.argv[1]).resolve()), Path(sys.argv[2])))
