"""Run window tests, each on a desktop of its own, and print TAP."""

import argparse
import os
import shutil
import signal
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from unittest import SkipTest

from desktop import PROGRAMS, Desktop, open_desktop

Test = Callable[[Desktop, Path], None]

# So that a use of freed memory shows, even in libraries that are built without ASan.
SPOIL_FREED_MEMORY = {"MALLOC_PERTURB_": "165", "GLIBC_TUNABLES": "glibc.malloc.tcache_count=0"}


def passes(test: Test, ballast: Path) -> bool:
    with open_desktop(has_gl=False) as desktop:
        desktop.environment |= SPOIL_FREED_MEMORY
        try:
            test(desktop, ballast)
        except SkipTest:
            raise
        except Exception:
            traceback.print_exc()
            if folder := os.environ.get("G_TEST_BUILDDIR"):
                path = Path(folder, f"{test.__name__}.png")
                desktop.screenshot().save(path)
                print(f"The screen at that moment: {path}", file=sys.stderr)
            return False
    return True


def main(*tests: Test) -> int:
    parser = argparse.ArgumentParser()
    parser.add_argument("ballast", type=Path)
    parser.add_argument("part", nargs="?", default="", help="run only tests with this in the name")
    arguments = parser.parse_args()

    if missing := [program for program in PROGRAMS if shutil.which(program) is None]:
        print(f"1..0 # SKIP window tests need {', '.join(missing)}")
        return 0

    # Unwinding stops the processes that a test started.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))

    chosen = [test for test in tests if arguments.part in test.__name__]
    results = []
    print(f"1..{len(chosen)}", flush=True)
    for number, test in enumerate(chosen, 1):
        try:
            results.append(passes(test, arguments.ballast.resolve()))
        except SkipTest as reason:
            print(f"ok {number} {test.__name__} # SKIP {reason}", flush=True)
            continue
        print(f"{'ok' if results[-1] else 'not ok'} {number} {test.__name__}", flush=True)
    return 0 if all(results) else 1
