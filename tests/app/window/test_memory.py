#!/usr/bin/env python3
"""What does not fit under a cap on memory is refused, and the window carries on."""

import contextlib
import re
import resource
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from unittest import SkipTest

import runner
from desktop import Desktop
from window import EXAMPLES, Window, open_stacks

VMMAP = EXAMPLES / "harbor.vmmap.txt"
VMMAP_TOTAL = round((545.0 + 56.1) * 2**20)
N_ROWS = 1_000_000


def make_stacks() -> str:
    return "".join(f"main;f{i};g 1\n" for i in range(N_ROWS))


def make_graph() -> str:
    rows = "".join(f"{i},{i // 2},t{i},1\n" for i in range(2, N_ROWS + 1))
    return f"# format: blockref 1\nIndex,Parent,Type,Size\n1,,map,1\n{rows}"


def skip_under_asan(ballast: Path) -> None:
    if b"__asan_init" in ballast.read_bytes():
        raise SkipTest("the terabytes that ASan reserves count as data")


def is_asleep(window: Window) -> bool:
    for _ in range(5):
        for stat in Path(f"/proc/{window.process.pid}/task").glob("*/stat"):
            with contextlib.suppress(OSError):  # a thread may end meanwhile
                if stat.read_text(encoding="utf-8").rpartition(")")[2].split()[0] != "S":
                    return False
        time.sleep(0.02)
    return True


@contextlib.contextmanager
def capped(window: Window, spare_mebibytes: int) -> Iterator[None]:
    # Work that has begun, such as the insights, asked for its room before there was a cap.
    window.wait_for("every thread to sleep", lambda: is_asleep(window))
    status = Path(f"/proc/{window.process.pid}/status").read_text(encoding="utf-8")
    (kibibytes,) = re.findall(r"VmData:\s*(\d+)", status)
    usual = resource.prlimit(window.process.pid, resource.RLIMIT_DATA)
    cap = (int(kibibytes) << 10) + (spare_mebibytes << 20)
    resource.prlimit(window.process.pid, resource.RLIMIT_DATA, (cap, usual[1]))
    yield
    if window.process.poll() is None:
        resource.prlimit(window.process.pid, resource.RLIMIT_DATA, usual)


def test_a_lack_of_memory_is_a_message(desktop: Desktop, ballast: Path) -> None:
    """The cap leaves room for the message, and not for an inverted tree."""
    skip_under_asan(ballast)
    window = open_stacks(desktop, ballast, make_stacks())
    with capped(window, 40):
        window.activate("win.invert")
        window.wait_until("a message", lambda shown: "not enough memory" in shown.get("error", ""))

    window.drop(VMMAP)
    window.expect(total=VMMAP_TOTAL)
    window.quit()


def test_a_large_capture_is_refused(desktop: Desktop, ballast: Path) -> None:
    """Under the low caps it cannot be read, and under the high ones not shown."""
    skip_under_asan(ballast)
    for name, text in (("large.folded", make_stacks()), ("large.br", make_graph())):
        (desktop.home / name).write_text(text, encoding="utf-8")
        for cap in (40, 110, 260):
            window = Window(desktop, ballast, VMMAP)
            window.expect(total=VMMAP_TOTAL)
            with capped(window, cap):
                window.drop(desktop.home / name)
                window.wait_until("a refusal", lambda shown: "memory" in shown.get("error", ""))
                assert "error" not in window.expect_captures(2)[VMMAP.name]
            window.quit()


def test_the_findings_outlive_a_failed_allocation(desktop: Desktop, ballast: Path) -> None:
    skip_under_asan(ballast)
    window = open_stacks(desktop, ballast)
    window.select("load")
    window.press("b")
    window.expect(modified=True, storing=False)

    # GLib takes in a message from the bus whole, so the window cannot refuse this one. It is
    # larger than the room that idle threads leave when they end.
    send = (
        "from gi.repository import Gio, GLib; Gio.bus_get_sync(2).call_sync("
        f"'{window.id}', '/', 'a.b', 'c', GLib.Variant('(s)', ['x' * (100 << 20)]), None, 0, -1)"
    )
    with capped(window, 4):
        desktop.run("/usr/bin/python3", "-c", send, check=False)
        assert window.process.wait(60) == 1

    window = Window(desktop, ballast, asks_at_once=True)
    window.answer("Return")
    status = window.expect(finding=0, modified=True)
    assert "load" in status["findings"][0]["title"], status
    window.activate("win.discard-and-close")
    window.wait_for_exit()


if __name__ == "__main__":
    sys.exit(
        runner.main(
            test_a_lack_of_memory_is_a_message,
            test_a_large_capture_is_refused,
            test_the_findings_outlive_a_failed_allocation,
        )
    )
