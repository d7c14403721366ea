#!/usr/bin/env python3
"""The window follows the desktop's wishes: high contrast, large text, no animation."""

import sys
from pathlib import Path

import runner
from desktop import Desktop
from window import EXAMPLES, Window, open_stacks

EDGE = (71, 71, 71)  # of a shape in light high contrast
NARROW = (1024, 600)


def count_edge_pixels(window: Window) -> int:
    return window.screenshot().rgb.count(bytes(EDGE) * 20) * 20


def test_pictures_in_high_contrast(desktop: Desktop, ballast: Path) -> None:
    window = open_stacks(desktop, ballast)
    assert count_edge_pixels(window) == 0
    window.quit()

    desktop.environment["ADW_DEBUG_HIGH_CONTRAST"] = "1"
    for capture, chart in ("vmmap.txt", "treemap"), ("vmmap.txt", "map"), ("br", "owners"):
        window = Window(desktop, ballast, EXAMPLES / f"harbor.{capture}")
        window.activate("win.chart", chart)
        window.expect(chart=chart)
        window.wait_for(f"edges in the {chart}", lambda: count_edge_pixels(window) > 1000)
        window.quit()


def test_large_text_fits_a_small_screen(desktop: Desktop, ballast: Path) -> None:
    desktop.set_gtk_setting("gtk-font-name", "Cantarell 11")
    (desktop.home / ".Xdefaults").write_text("Xft.dpi: 120\n", encoding="utf-8")
    window = Window(desktop, ballast)
    for example, field, value in (
        ("harbor.br", "shown", "Harbor server"),
        ("harbor.vmmap.txt", "shown", "Harbor memory"),
        ("harbor-next.malloc_history.txt", "runs", 2),
        ("harbor-session", "points", 8),
    ):
        window.resize(1366, 768)
        window.activate("win.example", example)
        window.expect(**{field: value})
        window.press("ctrl+f")
        window.resize(*NARROW)
    window.quit()


def list_moves(desktop: Desktop, ballast: Path, is_animated: bool) -> set[str]:
    """A loaded machine may show no frame of an animation, so the canvas's log is asked."""
    desktop.set_gtk_setting("gtk-enable-animations", str(int(is_animated)))
    log = desktop.home / "log"
    logged = ("-c", 'exec env G_MESSAGES_DEBUG=all "$0" "$1" >"$2"', ballast)
    window = Window(desktop, Path("sh"), *logged, EXAMPLES / "harbor.vmmap.txt", log)

    def read_moves() -> set[str]:
        lines = log.read_text(encoding="utf-8").splitlines()
        return {line.split(": ")[-1] for line in lines if line.endswith((" glides", " jumps"))}

    def magnify_until(chart: str) -> bool:
        window.activate("win.zoom-in")
        return any(move.startswith(chart) for move in read_moves())

    for chart in "treemap", "map":
        window.activate("win.chart", chart)
        window.expect(chart=chart)
        window.wait_for(f"the {chart} to move", lambda: magnify_until(chart))
    window.quit()
    return read_moves()


def test_no_animation_when_the_desktop_says_so(desktop: Desktop, ballast: Path) -> None:
    assert list_moves(desktop, ballast, True) == {"treemap glides", "map glides"}
    assert list_moves(desktop, ballast, False) == {"treemap jumps", "map jumps"}


if __name__ == "__main__":
    sys.exit(
        runner.main(
            test_pictures_in_high_contrast,
            test_large_text_fits_a_small_screen,
            test_no_animation_when_the_desktop_says_so,
        )
    )
