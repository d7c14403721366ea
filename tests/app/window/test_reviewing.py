#!/usr/bin/env python3
"""Findings are kept, copied, saved and presented, and nothing loses them."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import runner
from desktop import Desktop
from gvariant import Literal
from window import STACKS, Window, open_stacks

NOTE = "<b>x</b> & 纹理 | Текстуры"


def index(number: int) -> Literal:
    return Literal(f"uint32 {number}")


def expect_titles(window: Window, *words: str) -> None:
    """Each finding's title has its word."""
    window.wait_until(
        f"findings on {words}",
        lambda status: len(status["findings"]) == len(words)
        and all(word in finding["title"] for word, finding in zip(words, status["findings"])),
    )


def add_two_findings(desktop: Desktop, ballast: Path) -> Window:
    capture = desktop.home / "work" / "stacks.folded"
    capture.parent.mkdir()
    capture.write_text(STACKS, encoding="utf-8")
    window = Window(desktop, ballast, capture)
    window.expect(shown=capture.name)

    window.select("load")
    window.activate("win.zoom")
    window.expect(zoomed_total=60)
    window.press("b")
    expect_titles(window, "load")
    window.activate("win.describe-finding", Literal(f"(uint32 0, '', '{NOTE}')"))

    window.activate("win.reset-zoom")
    window.press("1")
    window.expect(zoom=None, chart="treemap")
    window.select("idle")
    window.press("b")
    expect_titles(window, "load", "idle")
    return window


def save(window: Window, review: Path, action: str = "win.save-to") -> Path:
    window.activate(action, str(review))
    window.expect(modified=False, storing=False)
    return review


def test_present_from_a_moved_folder(desktop: Desktop, ballast: Path) -> None:
    window = add_two_findings(desktop, ballast)
    save(window, desktop.home / "work" / "a.ballast")
    window.quit()

    moved = (desktop.home / "work").rename(desktop.home / "moved")
    window = Window(desktop, ballast, moved / "a.ballast")
    status = window.expect(finding=0, zoomed_total=60, modified=False)
    assert status["findings"][0]["note"] == NOTE, status
    assert not any("caution" in finding for finding in status["findings"]), status

    window.press("F11")
    window.wait_for_state("win.show-captures", False)
    window.press("Next")
    window.expect(finding=1, chart="treemap", selected="idle", zoom=None)
    window.press("2")
    window.expect(finding=None, chart="flame")
    window.press("Prior")
    window.expect(finding=0, zoomed_total=60)
    window.press("Escape")
    window.wait_for_state("win.show-captures", True)
    window.quit()


def test_reorder_delete_undo_and_pin(desktop: Desktop, ballast: Path) -> None:
    window = add_two_findings(desktop, ballast)
    window.activate("win.raise-finding", index(1))
    expect_titles(window, "idle", "load")
    window.activate("win.delete-finding", index(0))
    expect_titles(window, "load")
    window.press("ctrl+z")
    expect_titles(window, "idle", "load")
    window.press("ctrl+z")
    expect_titles(window, "load", "idle")
    window.press("ctrl+shift+z")
    expect_titles(window, "idle", "load")

    window.activate("win.show-finding", index(0))
    window.expect(finding=0, selected="idle")
    window.press("p")
    window.answer("z", "z", "Return")
    window.wait_until("a callout", lambda status: status.get("callouts", [""])[0].endswith("=zz"))

    # A finding brings back a capture that was closed.
    window.activate("win.close-capture")
    window.expect_captures(0)
    window.activate("win.show-finding", index(0))
    assert window.expect(finding=0, selected="idle")["callouts"][0].endswith("idle=zz")
    window.activate("win.discard-and-close")
    window.wait_for_exit()


def read_clipboard(desktop: Desktop, target: str) -> bytes:
    command = ["xclip", "-out", "-selection", "clipboard", "-target", target]
    return subprocess.run(command, env=desktop.environment, capture_output=True, timeout=60).stdout


def test_escape_works_under_a_message(desktop: Desktop, ballast: Path) -> None:
    window = open_stacks(desktop, ballast)
    for _ in range(5):
        window.search("copy")
        window.press("Return")
        window.activate("win.add-finding")
        window.activate("win.delete-finding", index(0))
        window.press("Escape")
        window.expect(search=None)
    window.activate("win.undo")
    assert len(window.status()["findings"]) == 1
    window.activate("win.discard-and-close")
    window.wait_for_exit()


def test_the_copied_command_gives_the_figures(desktop: Desktop, ballast: Path) -> None:
    window = open_stacks(desktop, ballast)
    window.select("sort")
    window.press("d")
    window.expect(total=95)
    window.select("copy")
    window.press("ctrl+shift+c")
    markdown = window.wait_for("Markdown", lambda: read_clipboard(desktop, "UTF8_STRING")).decode()
    assert read_clipboard(desktop, "image/png").startswith(b"\x89PNG")
    assert "65" in markdown, markdown

    (command,) = (line for line in markdown.splitlines() if line.strip().startswith("ballast "))
    script = f'PATH="$1:$PATH"; {command} --json'
    result = json.loads(desktop.run("sh", "-c", script, "sh", ballast.parent))
    assert result["total"] == 95, result
    assert {row["name"]: row["total"] for row in result["rows"]}["copy"] == 65, result
    window.quit()


def test_closing_asks_and_a_kill_loses_nothing(desktop: Desktop, ballast: Path) -> None:
    window = add_two_findings(desktop, ballast)
    window.press("ctrl+q")
    window.answer("Escape")
    window.expect(modified=True, storing=False)
    window.process.kill()
    window.process.wait()

    window = Window(desktop, ballast, asks_at_once=True)
    window.answer("Return")
    status = window.expect(finding=0, zoomed_total=60, modified=True)
    assert status["findings"][0]["note"] == NOTE, status
    expect_titles(window, "load", "idle")

    window.focus()
    window.press("ctrl+q")
    window.wait_for_dialog()
    window.press("alt+d")
    window.wait_for_exit()
    assert not list(desktop.home.rglob("*.ballast"))


def test_a_failed_save_is_said(desktop: Desktop, ballast: Path) -> None:
    window = add_two_findings(desktop, ballast)
    capture = desktop.home / "work" / "stacks.folded"
    for path in (desktop.home / "no such folder" / "a.ballast", capture):
        window.activate("win.save-to", str(path))
        window.answer("Escape")
        window.expect(modified=True, storing=False)
    assert capture.read_text(encoding="utf-8") == STACKS
    window.activate("win.discard-and-close")
    window.wait_for_exit()


def test_moved_and_changed_captures(desktop: Desktop, ballast: Path) -> None:
    window = add_two_findings(desktop, ballast)
    review = save(window, desktop.home / "a.ballast")
    window.quit()

    moved = (desktop.home / "work").rename(desktop.home / "far") / "stacks.folded"
    moved.write_text(STACKS + "main;load;more 7\n", encoding="utf-8")
    window = Window(desktop, ballast, review, asks_at_once=True)
    window.answer("Escape")
    assert "missing" in window.status()["findings"][0]["caution"]

    window.activate("win.locate-at", str(moved))
    finding = window.expect(finding=0, zoomed_total=67)["findings"][0]
    assert "changed" in finding["caution"] and finding["note"] == NOTE, finding
    window.activate("win.accept-changes")
    window.wait_until("no caution", lambda status: "caution" not in status["findings"][0])
    window.activate("win.save-and-close")
    window.wait_for_exit()
    assert "far/stacks.folded" in review.read_text(encoding="utf-8")


def test_one_file_for_a_colleague_and_a_report(desktop: Desktop, ballast: Path) -> None:
    window = add_two_findings(desktop, ballast)
    window.activate("win.example", "harbor-next.malloc_history.txt")
    delta = window.expect(runs=2)["delta"]
    window.activate("win.add-finding")
    review = save(window, desktop.home / "all.ballast", "win.save-with-captures-to")
    window.quit()

    shutil.rmtree(desktop.home / "work")
    window = Window(desktop, ballast)
    window.drop(review)
    window.expect(finding=0, zoomed_total=60)
    window.activate("win.show-finding", index(2))
    window.expect(finding=2, delta=delta)

    report = desktop.home / "report.html"
    window.activate("win.report-to", str(report))
    window.wait_for("the report", report.exists)
    html = report.read_text(encoding="utf-8")
    assert "&lt;b&gt;x&lt;/b&gt; &amp; 纹理" in html and "idle" in html
    window.quit()


def test_what_leaves_the_window_is_private(desktop: Desktop, ballast: Path) -> None:
    log = desktop.home / "shop.br"
    log.write_text(
        "Index,Parent,Type,Size,Describ,Label\n"
        "1,,map,8,,carts\n2,1,string,900,Bearer Hush,adaHush\n",
        encoding="utf-8",
    )
    window = Window(desktop, ballast)
    window.drop(log)
    window.expect(total=908)
    window.activate("win.chart", "owners")
    window.expect(chart="owners")

    def export(name: str) -> str:
        window.activate("win.export-to", str(desktop.home / name))
        window.wait_for(name, (desktop.home / name).exists)
        return (desktop.home / name).read_text(encoding="utf-8")

    window.activate("win.copy-markdown")
    markdown = window.wait_for("Markdown", lambda: read_clipboard(desktop, "UTF8_STRING")).decode()
    assert "~/shop.br" in markdown and "Hush" not in markdown, markdown
    assert "Hush" not in export("default.svg")

    window.activate("win.export")
    window.answer("alt+k", "alt+e")
    assert "adaHush" in export("asked.svg")


if __name__ == "__main__":
    sys.exit(
        runner.main(
            test_present_from_a_moved_folder,
            test_reorder_delete_undo_and_pin,
            test_escape_works_under_a_message,
            test_the_copied_command_gives_the_figures,
            test_closing_asks_and_a_kill_loses_nothing,
            test_a_failed_save_is_said,
            test_moved_and_changed_captures,
            test_one_file_for_a_colleague_and_a_report,
            test_what_leaves_the_window_is_private,
        )
    )
