#!/usr/bin/env python3
"""Record a game loop with planted hitches under Linux perf, and count how often Ballast errs."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

SCENES = [
    "vsync 3 baker",
    "vsync 0 baker",
    "vsync 1 menu",
    "uncapped 3",
    "jittery 3",
    "jittery 0",
    "flat 3",
]
FREQUENCIES = [250, 1000, 4000]
COLUMNS = ["recordings", "not judged", "planted", "found", "right cause", "false"]


@contextmanager
def keep_busy(n_programs: int) -> Iterator[None]:
    spin = [sys.executable, "-c", "while True: pass"]
    programs = [subprocess.Popen(spin) for _ in range(n_programs)]
    try:
        yield
    finally:
        for program in programs:
            program.kill()
            program.wait()


def record(program: Path, seed: int, scene: str, frequency: int, data: Path) -> None:
    """Beside the recording go the planted hitches, in the time of its first sample."""
    options = f"-q -g -k CLOCK_MONOTONIC -e cpu-clock -F {frequency}".split()
    command = ["perf", "record", *options, "-o", str(data), str(program), str(seed), *scene.split()]
    lines = subprocess.check_output(command, text=True).splitlines()
    times = subprocess.check_output(["perf", "script", "--ns", "-F", "time", "-i", data], text=True)
    zero = min(int(time.strip(":").replace(".", "")) for time in times.split())
    planted = [
        {"cause": cause, "start": int(start) - zero, "end": int(end) - zero}
        for cause, start, end in map(str.split, lines)
    ]
    data.with_suffix(".json").write_text(json.dumps(planted))


def score(ballast: Path, data: Path) -> Counter[str]:
    command = [str(ballast), "hitches", str(data), "--json", "--limit", "0"]
    answer = json.loads(subprocess.check_output(command, stderr=subprocess.DEVNULL))
    planted = json.loads(data.with_suffix(".json").read_text())
    counts = Counter({"recordings": 1, "not judged": int(not answer["loops"])})
    counts["planted"] = len(planted)

    for hitch in answer["hitches"]:
        end = hitch["start"] + hitch["duration"]
        met = [true for true in planted if true["start"] < end and true["end"] > hitch["start"]]
        if met:
            planted.remove(met[0])
        counts["found" if met else "false"] += 1
        counts["right cause"] += bool(met) and met[0]["cause"] == hitch["cause"]
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ballast", type=Path)
    parser.add_argument("program", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rivals", type=int, nargs="+", default=[0, 2], help="spinners per core")
    parser.add_argument("--keep", type=Path, help="a folder whose recordings are used again")
    arguments = parser.parse_args()

    print("| Rivals per core | Hz |", " | ".join(COLUMNS), "|")
    with tempfile.TemporaryDirectory() as scratch:
        for rivals in arguments.rivals:
            for frequency in FREQUENCIES:
                counts: Counter[str] = Counter()
                for number, scene in enumerate(SCENES):
                    seed = arguments.seed + 10 * (frequency + rivals) + number
                    data = (arguments.keep or Path(scratch)) / f"{seed}-{scene.split()[0]}.data"
                    if not data.exists():
                        with keep_busy(rivals * (os.cpu_count() or 1)):
                            record(arguments.program.resolve(), seed, scene, frequency, data)
                    counts.update(score(arguments.ballast, data))
                print(f"| {rivals} | {frequency} |", " | ".join(str(counts[c]) for c in COLUMNS), "|")


if __name__ == "__main__":
    main()
