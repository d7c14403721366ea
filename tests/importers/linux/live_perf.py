#!/usr/bin/env python3
"""Usage: live_perf.py BALLAST PROGRAM

Record PROGRAM with Linux perf. Each text that perf makes of the recording must give the stacks
that perf itself counts. Where perf is absent or may not record, the test is skipped.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

SKIPPED = 77
RECORD = "record -g -e cpu-clock:u -c 500000"

# The share of the weight that must be on the very same thread and stack. A report gives
# only rounded percentages.
FORMS = {
    "script": 1.0,
    "script --header --ns -F +pid": 1.0,
    "script --show-task-events --show-mmap-events": 1.0,
    "script -F comm,tid,time,period,event,ip,sym": 1.0,
    "report --stdio -g graph,0 -n --show-total-period": 0.995,
    "report --stdio -g graph,0": 0.995,
    "report --stdio --no-children -g graph,0,caller": 0.995,
    "report --stdio --no-children -g graph,0,callee": 0.995,
    "report --stdio --no-children -g fractal,0,callee": 0.995,
    "report --stdio": 0.95,
}


def run_perf(arguments: str, folder: Path) -> str:
    """Without inlined frames, which would depend on the C library's debug information."""
    command = ["perf", *arguments.split(), "--no-inline", "-i", "perf.data"]
    return subprocess.check_output(command, cwd=folder, encoding="utf-8")


def blur_unknown(stack: str) -> str:
    """Each form has its own spelling of code without a symbol."""
    return re.sub(r"(?<=;)(0x[0-9a-f]+|0+|\[[^;]*\])(?=;|$)", "?", stack)


def count_with_perf(folder: Path) -> Counter[str]:
    text = run_perf("report --stdio --no-children -s comm -g folded,0,caller,period", folder)
    stacks: Counter[str] = Counter()
    thread = ""
    for line in text.splitlines():
        if row := re.fullmatch(r" +[\d.]+% +(.*?) *", line):
            thread = row[1]
        elif path := re.fullmatch(r"(\d+) (.*)", line):
            stacks[blur_unknown(f"{thread};{path[2]}")] += int(path[1])
    return stacks


def count_with_ballast(ballast: str, text: str) -> Counter[str]:
    command = [ballast, "export", "-", "--group=thread,stack", "--to=folded", "-o", "-"]
    stacks: Counter[str] = Counter()
    for line in subprocess.check_output(command, input=text, encoding="utf-8").splitlines():
        stack, weight = line.rsplit(" ", 1)
        stacks[blur_unknown(stack)] += int(weight)
    return stacks


def check_forms(ballast: str, folder: Path) -> int:
    expected = count_with_perf(folder)
    if not any(stack.endswith("main;physics;solve;solve") for stack in expected):
        print(f"perf did not see the program's stacks, but: {list(expected)}")
        return 1

    failed = False
    for arguments, least in FORMS.items():
        found = count_with_ballast(ballast, run_perf(arguments, folder))
        share = (expected & found).total() / max(expected.total(), found.total())
        print(f"perf {arguments}: {share:.3%} the same")
        if share < least:
            print(f"  missing: {dict(expected - found)}\n  extra: {dict(found - expected)}")
            failed = True
    return int(failed)


def main() -> int:
    ballast, program = (str(Path(path).resolve()) for path in sys.argv[1:])
    with tempfile.TemporaryDirectory() as folder:
        record = ["perf", *RECORD.split(), "--no-buildid-cache", "-o", "perf.data", program]
        if shutil.which("perf") is None or subprocess.call(record, cwd=folder) != 0:
            print("perf cannot record here.")
            return SKIPPED
        return check_forms(ballast, Path(folder))


if __name__ == "__main__":
    sys.exit(main())
