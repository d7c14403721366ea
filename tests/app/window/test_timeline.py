#!/usr/bin/env python3
"""Time ranges, threads and hitches, on the example that has one."""

import json
import subprocess
import sys
from pathlib import Path

import runner
from desktop import Desktop
from gvariant import Literal
from window import EXAMPLES, Status, Window

RECORDING = EXAMPLES / "harbor.gecko.json"
HITCH = {"from": "1183.33ms", "until": "1324.83ms", "threads": ["UnityMain (18271)"]}
NO_RANGE = {"from": None, "until": None, "against": None}

# In a window of 1280 by 720.
AXIS, FIRST_STRIP, SECOND_STRIP, CHIPS = 64, 94, 114, 229
NAMES, ON_THE_HITCH = 260, 624


def open_recording(desktop: Desktop, ballast: Path) -> Window:
    window = Window(desktop, ballast, RECORDING)
    window.resize(1280, 720)
    window.expect(shown=RECORDING.name)
    window.wait_for("the timeline", lambda: is_red(window, (ON_THE_HITCH, FIRST_STRIP)))
    return window


def is_red(window: Window, point: tuple[int, int]) -> bool:
    red, green, blue = window.screenshot().pixel(*point)
    return red > 1.5 * green and red > 1.5 * blue


def count_samples(status: Status) -> int:
    """Straight from the file."""
    threads = json.loads(RECORDING.read_bytes())["threads"]
    start, end = (float(status[key].removesuffix("ms")) for key in ("from", "until"))
    return sum(start <= time < end for thread in threads for _, time in thread["samples"]["data"])


def drag(window: Window, start: int, end: int) -> Status:
    old = window.status().get("until")
    window.drag((start, AXIS), (end, AXIS))
    return window.wait_until("a range", lambda now: now["ready"] and now.get("until") != old)


def test_a_range_holds_until_it_is_cleared(desktop: Desktop, ballast: Path) -> None:
    window = open_recording(desktop, ballast)
    whole = window.status()["total"]
    first = drag(window, 400, 500)
    assert first["total"] == count_samples(first) < whole / 4

    longer = drag(window, 500, 560)
    assert longer["from"] == first["from"] and longer["total"] == count_samples(longer)
    window.press("1", "i")
    window.expect(chart="treemap", inverted=True, total=longer["total"])
    window.activate("win.grouping", "thread,stack")
    window.expect(grouping="thread,stack", total=longer["total"])

    window.click((900, AXIS))
    window.expect(total=whole, **NO_RANGE)
    window.press("alt+Left")
    window.expect(total=longer["total"])
    window.click((260, CHIPS))
    window.expect(total=whole, **NO_RANGE)

    window.click((NAMES, SECOND_STRIP))
    window.expect(threads=["UnityGfxDeviceW"])
    window.click((NAMES, SECOND_STRIP))
    window.expect(threads=None, total=whole)
    window.quit()


def test_keys(desktop: Desktop, ballast: Path) -> None:
    window = open_recording(desktop, ballast)
    window.press("shift+F6", "Right")
    first = window.wait_until("a range", lambda status: status["ready"] and "until" in status)
    window.press("Right", "shift+Right", "Down")
    moved = window.expect(threads=["UnityMain"])
    assert first["from"] == "0ms" != moved["from"] and moved["until"] != first["until"]
    window.press("Escape")
    window.expect(**NO_RANGE)
    window.press("n")
    window.expect(selected="ParseIslandJson", **HITCH)
    window.press("l")
    window.wait_for("no strips", lambda: not is_red(window, (ON_THE_HITCH, FIRST_STRIP)))
    window.quit()


def test_two_ranges_are_compared_and_swapped(desktop: Desktop, ballast: Path) -> None:
    window = open_recording(desktop, ballast)
    a = drag(window, 400, 500)
    window.press("7")
    window.expect(chart="time-order")
    window.press("a")
    window.expect(against=f"{a['from']}..{a['until']}", delta=0)
    b = drag(window, 580, 680)
    assert b["against"] == f"{a['from']}..{a['until']}" and "Json_Read" in b["explanation"]
    window.press("x")
    window.expect(until=a["until"], against=f"{b['from']}..{b['until']}", delta=-b["delta"])

    # There is no rest of the whole, and that costs only the comparison.
    window.press("c")
    window.expect(against="rest")
    window.activate("win.range", Literal(f"(int64 0, int64 {4 * 10**9})"))
    window.expect(against=None, until="4000ms")
    window.quit()


def test_a_hitch_against_the_rest_is_a_finding(desktop: Desktop, ballast: Path) -> None:
    window = open_recording(desktop, ballast)
    window.click((ON_THE_HITCH, FIRST_STRIP))
    window.expect(chart="flame", selected="ParseIslandJson", **HITCH)
    window.press("c")
    delta = window.expect(against="rest", runs=2)["delta"]
    assert delta > 0 and not window.is_enabled("win.swap")

    review, report = desktop.home / "hitch.ballast", desktop.home / "hitch.md"
    window.activate("win.add-finding")
    window.activate("win.save-to", str(review))
    window.expect(modified=False, storing=False)
    window.quit()
    assert json.loads(review.read_bytes())["version"] == 2

    window = Window(desktop, ballast, review)
    window.expect(finding=0, against="rest", delta=delta, **HITCH)
    window.activate("win.open-uri", (EXAMPLES / "harbor.br").as_uri())
    window.expect(shown="harbor.br", threads=None, **NO_RANGE)
    window.quit()

    subprocess.run([ballast, "report", review, "-o", report], check=True)
    text = report.read_text(encoding="utf-8")
    assert "A: The rest of the recording. B: 1.18 s to 1.32 s." in text
    assert "Recorded for" not in text and "in total" not in text
    assert "--from=1183.33ms" in text and "--against=rest" in text


if __name__ == "__main__":
    sys.exit(
        runner.main(
            test_a_range_holds_until_it_is_cleared,
            test_keys,
            test_two_ranges_are_compared_and_swapped,
            test_a_hitch_against_the_rest_is_a_finding,
        )
    )
