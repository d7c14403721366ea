#!/usr/bin/env python3
"""The window and the commands make the same of the same files."""

import json
import shutil
import sys
from pathlib import Path

import runner
from desktop import Desktop
from window import Window

REPORT = """\
malloc_history Report Version:  2.0
Process:         Skiff [{pid}]
Date/Time:       2026-05-01 09:{minute:02}:00.000 +0000
Analysis Tool:   /usr/bin/malloc_history
----

9 calls for 94371840 bytes: 0x10 (Skiff) main | 0x20 (Skiff) Sea_Load | 0x90 (libc) malloc

1 call for {size} bytes: 0x10 (Skiff) main | 0x30 (Skiff) Wake_Append | 0x90 (libc) malloc

2 calls for 4096 bytes: 0x10 (Skiff) main | 0x40 (Skiff) Hud_Build | 0x90 (libc) malloc

"""
STAGES = ["start.txt", "menu.txt", "lobby.txt", "race.txt", "podium.txt", "end.txt"]


def make_report(minute: int, pid: int = 70) -> str:
    return REPORT.format(pid=pid, minute=minute, size=minute << 20)


def make_untidy_folder(desktop: Desktop) -> Path:
    folder = desktop.home / "session"
    folder.mkdir()
    cut = make_report(7)
    texts = {name: make_report(minute) for minute, name in enumerate(STAGES, 1)} | {
        "race copy.txt": make_report(4),
        "again.txt": make_report(9, pid=71),
        "last.txt": cut[: cut.index("1 call")],
        "NOTES.md": "Taken on the test phone.\n",
    }
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def assert_same_series(desktop: Desktop, ballast: Path, path: Path, labels: list[str]) -> Window:
    answer = json.loads(desktop.run(ballast, "leaks", path, "--json"))
    assert answer["captures"] == labels, answer
    assert [suspect["name"] for suspect in answer["suspects"]] == ["Wake_Append"], answer

    window = Window(desktop, ballast)
    window.drop(path)
    window.expect(labels=labels, suspects=["Wake_Append"], notes=answer["notes"])
    return window


def test_an_untidy_folder(desktop: Desktop, ballast: Path) -> None:
    window = assert_same_series(desktop, ballast, make_untidy_folder(desktop), STAGES)
    notes = " ".join(window.status()["notes"])
    assert all(name in notes for name in ["race copy", "again", "last", "NOTES"]), notes
    window.quit()


def test_its_archive(desktop: Desktop, ballast: Path) -> None:
    folder = make_untidy_folder(desktop)
    archive = Path(shutil.make_archive(str(folder), "zip", desktop.home, folder.name))
    window = assert_same_series(desktop, ballast, archive, STAGES)
    window.expect_captures(10)
    window.quit()


def test_a_log_and_its_review(desktop: Desktop, ballast: Path) -> None:
    log, review = desktop.home / "poll.txt", desktop.home / "poll.ballast"
    log.write_text("".join(map(make_report, range(1, 7))), encoding="utf-8")
    labels = [f"poll.txt #{number}" for number in range(1, 7)]
    window = assert_same_series(desktop, ballast, log, labels)
    window.activate("win.reload")
    window.expect(labels=labels)
    window.press("b")
    window.activate("win.save-to", str(review))
    window.expect(modified=False, storing=False)
    window.quit()

    text = desktop.run(ballast, "report", review, "--to", "md", "-o", "-", "--keep-home")
    assert "Wake_Append keeps growing" in text and "poll.txt#6" in text, text
    window = Window(desktop, ballast, review)
    window.expect(labels=labels, suspects=["Wake_Append"])
    window.quit()


def test_two_reports_in_one_file(desktop: Desktop, ballast: Path) -> None:
    log = desktop.home / "two.txt"
    log.write_text(make_report(5) + make_report(2), encoding="utf-8")
    assert json.loads(desktop.run(ballast, "diff", log, "--json"))["delta"] == 3 << 20

    window = Window(desktop, ballast, log)
    window.expect(baseline="two.txt #2", shown="two.txt #1", delta=3 << 20)
    window.quit()


if __name__ == "__main__":
    sys.exit(
        runner.main(
            test_an_untidy_folder,
            test_its_archive,
            test_a_log_and_its_review,
            test_two_reports_in_one_file,
        )
    )
