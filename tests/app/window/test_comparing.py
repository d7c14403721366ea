#!/usr/bin/env python3
"""Two captures that get into the window are compared with no further step."""

import sys
from pathlib import Path

import runner
from desktop import Desktop
from window import FIXTURES, Window

BEFORE = "main;textures 21000\nmain;fog 3000\nmain;audio 6000\n"
AFTER = "main;textures 45000\nmain;bloom 1200\nmain;audio 6000\n"


def write(desktop: Desktop, name: str, text: str) -> Path:
    path = desktop.home / name
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def write_pair(desktop: Desktop) -> tuple[Path, Path]:
    return write(desktop, "before.folded", BEFORE), write(desktop, "after.folded", AFTER)


def test_drop_two_files_and_swap(desktop: Desktop, ballast: Path) -> None:
    before, after = write_pair(desktop)
    window = Window(desktop, ballast)
    window.drop(after, before)
    status = window.expect(baseline=before.name, shown=after.name, before=30000, delta=22200)
    assert status["explanation"].startswith("textures +24,000, fog −3,000, bloom +1,200"), status

    window.select("fog")
    window.press("x")
    window.expect(baseline=after.name, shown=before.name, delta=-22200, selected="fog")
    window.quit()


def test_modes_keep_the_search(desktop: Desktop, ballast: Path) -> None:
    window = Window(desktop, ballast, *write_pair(desktop))
    window.expect(delta=22200)
    assert window.state("win.mode") == "side-by-side"
    window.search("fog")
    for mode in ("merged", "changes"):
        for chart in ("treemap", "flame"):
            window.activate("win.mode", mode)
            window.activate("win.chart", chart)
            window.expect(mode=mode, delta=22200, matches=1)
            window.wait_for_state("win.chart", chart)
    window.quit()


def test_two_folders_become_runs(desktop: Desktop, ballast: Path) -> None:
    for run in range(3):
        write(desktop, f"old/{run}.folded", f"main;load {1000 + 10 * run}\n")
        write(desktop, f"new/{run}.folded", f"main;load {2000 + 20 * run}\n")
    window = Window(desktop, ballast)
    window.drop(desktop.home / "new", desktop.home / "old")
    window.expect(runs=6, before=1010, delta=1010)
    window.quit()


def test_before_and_after_example(desktop: Desktop, ballast: Path) -> None:
    window = Window(desktop, ballast)
    window.activate("win.example", "harbor-next.malloc_history.txt")
    status = window.expect(baseline="Harbor allocations", runs=2)
    assert status["delta"] > 0 and "malloc" not in status["explanation"], status
    window.quit()


def test_two_columns(desktop: Desktop, ballast: Path) -> None:
    path = write(desktop, "both.folded", "main;load 100 900\nmain;fog 300 0\nmain;mix 50 50\n")
    window = Window(desktop, ballast, path)
    window.expect(shown=path.name, before=450, delta=500)
    window.quit()


def test_unequal_recordings(desktop: Desktop, ballast: Path) -> None:
    report = (
        "Analysis of sampling Kart (pid 7) every 1 millisecond\nProcess: Kart [7]\n\n"
        "Call graph:\n    {0} Thread_1\n      {0} steer  (in Kart) + 4  [0x1000]\n\n"
        "Binary Images:\n"
    )
    before = write(desktop, "before.txt", report.format(2000))
    window = Window(desktop, ballast, before, write(desktop, "after.txt", report.format(4000)))
    window.expect(before=1000, delta=0)
    window.wait_for_state("win.per-second", True)
    window.activate("win.per-second")
    window.expect(before=2000, delta=2000)
    window.quit()


def test_different_events_are_not_compared(desktop: Desktop, ballast: Path) -> None:
    clock = FIXTURES / "simpleperf-report" / "flat.txt"
    text = clock.read_text(encoding="utf-8").replace("cpu-clock", "cache-misses")
    window = Window(desktop, ballast, clock, write(desktop, "misses.txt", text))
    assert all("format" in capture for capture in window.expect_captures(2).values())
    window.expect(shown=clock.name, baseline=None, delta=None)
    assert not window.is_enabled("win.swap")
    window.quit()


if __name__ == "__main__":
    sys.exit(
        runner.main(
            test_drop_two_files_and_swap,
            test_modes_keep_the_search,
            test_two_folders_become_runs,
            test_before_and_after_example,
            test_two_columns,
            test_unequal_recordings,
            test_different_events_are_not_compared,
        )
    )
