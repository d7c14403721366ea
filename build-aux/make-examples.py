#!/usr/bin/env python3
"""Write the captures of Harbor, an invented game, that Ballast offers as examples.

The same sources always give the same bytes.
"""

import argparse
import sys
from pathlib import Path

from harbor import cpu, heap, launches, recording, server, session, vmmap


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="compare instead of writing")
    check = parser.parse_args().check
    folder = Path(__file__).resolve().parent.parent / "data" / "examples"

    allocations = heap.list_allocations(is_next=False)
    examples = {
        "harbor.vmmap.txt": vmmap.report(
            sum(entry.size for entry in allocations), sum(entry.calls for entry in allocations)
        ),
        "harbor.malloc_history.txt": heap.report(is_next=False),
        "harbor-next.malloc_history.txt": heap.report(is_next=True),
        "harbor.simpleperf.txt": cpu.report(),
        "harbor.gecko.json": recording.report(),
        "harbor.dyld.txt": launches.report(is_next=False),
        "harbor-next.dyld.txt": launches.report(is_next=True),
        "harbor.br": server.report(),
        **{f"harbor-session/minute-{minute}.txt": session.report(minute) for minute in range(1, 9)},
    }

    for name, text in examples.items():
        if not check:
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_bytes(text.encode())
        elif (folder / name).read_text(encoding="utf-8") != text:
            print(f"{name} is out of date: run build-aux/make-examples.py", file=sys.stderr)
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
