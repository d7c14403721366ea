#!/usr/bin/env python3
"""Usage: run_corpus.py BALLAST FOLDER

Compare Ballast's answers on real captures with their known values. The captures
are other people's, so they and their checker live beside the checkout; without
them the test is skipped.
"""

import re
import subprocess
import sys
from pathlib import Path

SHARED = Path(__file__).resolve().parents[3] / "shared"
CHECKER = SHARED / "tools" / "check_corpus.py"
SKIPPED = 77

# What Ballast does not do yet, as the checker begins its lines. Each must still fail.
NOT_YET = {
    "cases/tools": [
        "shadow/perf.data (load)",
        "plt/perf.data (load)",
        "plt/samples.txt (diff)",
        "apk/kart.0001.heap (load)",
        "symbols-zip/kart.0001.heap (load)",
    ],
}


def main(ballast: str, folder: str) -> int:
    if not CHECKER.exists():
        print(f"No corpus: {CHECKER} is absent.")
        return SKIPPED

    command = [sys.executable, str(CHECKER), ballast, "--corpus", str(SHARED / folder)]
    output = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=False).stdout
    faults, _, summary = output.rstrip().rpartition("\n")
    counts = re.fullmatch(r"([1-9]\d*) passed, (\d+) failed", summary)
    failing = set(re.findall(r"^(.*? \(\w+\)): ", faults, re.MULTILINE))
    if counts is None or int(counts[2]) != len(failing):
        print(output)
        return 1

    surprises = failing ^ set(NOT_YET.get(folder, []))
    print(f"{faults}\nNot as expected: {sorted(surprises)}")
    print(f"{counts[1]} passed, {len(surprises)} failed")
    return int(bool(surprises))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
