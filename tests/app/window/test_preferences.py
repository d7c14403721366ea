#!/usr/bin/env python3
"""The window comes back as it was left."""

import sys
from pathlib import Path

import runner
from desktop import Desktop
from window import Window, open_stacks

DEFAULT_SIZE = (1360, 820)

# As the first release writes it. Every later one must read this.
FIRST_RELEASE = """\
[Appearance]
style=dark

[Window]
width=1200
height=700
maximized=false
show-captures=false
show-inspector=true
"""


def get_file(desktop: Desktop) -> Path:
    folder = desktop.home / ".config" / "ballast"
    folder.mkdir(parents=True, exist_ok=True)
    return folder / "preferences.ini"


def get_size(window: Window) -> tuple[int, int]:
    area = window.desktop.locate(window.window)
    return area.width, area.height


def describe(window: Window) -> tuple[object, ...]:
    actions = ("app.style", "win.show-captures", "win.show-inspector")
    return get_size(window), *map(window.state, actions)


def test_choices_outlive_the_window(desktop: Desktop, ballast: Path) -> None:
    window = open_stacks(desktop, ballast)
    window.activate("app.style", "dark")
    window.activate("win.show-inspector")
    window.resize(1240, 760)
    window.expect()
    window.quit()

    window = open_stacks(desktop, ballast)
    assert describe(window) == ((1240, 760), "dark", True, False)
    assert max(window.screenshot().pixel(600, 3)) < 100, "the header bar is not dark"
    window.quit()


def test_presenting_is_not_kept(desktop: Desktop, ballast: Path) -> None:
    window = open_stacks(desktop, ballast)
    window.activate("win.show-captures")
    window.activate("win.present")
    window.wait_for("the whole screen", lambda: get_size(window) == desktop.screen[2:])
    window.quit()

    window = open_stacks(desktop, ballast)
    assert describe(window) == (DEFAULT_SIZE, "system", False, True)
    window.quit()


def test_maximized_window_keeps_its_other_size(desktop: Desktop, ballast: Path) -> None:
    text = FIRST_RELEASE.replace("maximized=false", "maximized=true")
    get_file(desktop).write_text(text)
    window = open_stacks(desktop, ballast)
    window.wait_for("the whole screen", lambda: get_size(window) == desktop.screen[2:])
    window.quit()
    assert get_file(desktop).read_text() == text


def test_other_releases_are_read_and_kept(desktop: Desktop, ballast: Path) -> None:
    linked = desktop.home / "dotfile"
    linked.write_text(FIRST_RELEASE + "\n[Later]\nzoom=2\n")
    get_file(desktop).symlink_to(linked)

    window = open_stacks(desktop, ballast)
    assert describe(window) == ((1200, 700), "dark", False, True)
    window.activate("app.style", "light")
    window.quit()
    assert {"style=light", "zoom=2"} <= set(linked.read_text().split())


def test_nonsense_gives_the_defaults(desktop: Desktop, ballast: Path) -> None:
    wrong_values = b"[Appearance]\nstyle=sepia\n[Window]\nwidth=999999\nheight=9\nshow-captures=?\n"
    for content in (wrong_values, b"\xff\x00 not a key file"):
        get_file(desktop).write_bytes(content)
        window = open_stacks(desktop, ballast)
        assert describe(window) == (DEFAULT_SIZE, "system", True, True)
        window.quit()


def test_failing_to_save_is_harmless(desktop: Desktop, ballast: Path) -> None:
    get_file(desktop).mkdir()
    window = open_stacks(desktop, ballast)
    window.activate("app.style", "dark")
    window.wait_for_state("app.style", "dark")
    window.quit()


if __name__ == "__main__":
    sys.exit(
        runner.main(
            test_choices_outlive_the_window,
            test_presenting_is_not_kept,
            test_maximized_window_keeps_its_other_size,
            test_other_releases_are_read_and_kept,
            test_nonsense_gives_the_defaults,
            test_failing_to_save_is_harmless,
        )
    )
