#!/usr/bin/env python3
"""An installed Ballast is found and started as a file manager does it."""

import os
import shutil
import sys
from pathlib import Path

import runner
from desktop import Desktop
from window import STACKS, open_stacks


def test_a_file_reaches_the_running_window(desktop: Desktop, ballast: Path) -> None:
    share = desktop.home / ".local" / "share"
    for folder in ("applications", "mime/packages"):
        shutil.copytree(ballast.parents[1] / "share" / folder, share / folder)
    desktop.environment["PATH"] = f"{ballast.parent}:{os.environ['PATH']}"
    desktop.run("update-mime-database", share / "mime")
    desktop.run("update-desktop-database", share / "applications")

    window = open_stacks(desktop, ballast)
    path = desktop.home / "第二 100% #2.folded"
    path.write_text(STACKS, encoding="utf-8")
    desktop.run("gio", "open", path)

    window.expect(shown=path.name)
    assert list(window.expect_captures(2)) == ["stacks.folded", path.name]
    window.quit()


if __name__ == "__main__":
    sys.exit(runner.main(test_a_file_reaches_the_running_window))
