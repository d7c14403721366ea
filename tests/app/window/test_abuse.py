#!/usr/bin/env python3
"""A seeded random walk through the window, which must not crash, leak or lose a finding.

Most steps do not wait for the one before, so they land during loading and painting.
BALLAST_WALK_STEPS and BALLAST_WALK_SEED choose a longer walk, or another.
"""

import os
import random
import shutil
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path

import runner
from application import LEFT, WHEEL_DOWN, WHEEL_UP
from desktop import Desktop
from gvariant import Literal, Value
from window import EXAMPLES, FIXTURES, ROOT, Window

OTHER_REVIEW = ROOT / "tests" / "reviews" / "version-1-with-captures.ballast"
NAMES = ["main", "malloc", "step_1", "FoamTrail_Append", "MALLOC_LARGE", "0x102e00000", "", "<&"]
POINTS = [Literal(f"(uint32 {a}, uint32 {b})") for a, b in ((0, 1), (5, 2), (3, 3), (0, 999))]

# With what each may be given.
ACTIONS: dict[str, list[Value] | None] = {
    **dict.fromkeys(
        """back cancel close-capture collapse-recursion copy-finding copy-name drop escape flip
        focus forward hide-interpreter invert merge next-finding next-match present previous-finding
        previous-match regex reload reload rename reset-zoom shares show-captures show-inspector
        clear-range compare-rest next-hitch previous-hitch show-threads use-as-baseline
        show-unchanged swap table-as-tree up zoom zoom-in zoom-out""".split()
    ),
    "budget": ["100MiB", "", "much"],
    "compare-points": [*POINTS],
    "choose-thread": ["", "UnityMain", "nothing"],
    "range": [Literal(f"(int64 {a}, int64 {b})") for a, b in ((0, 10**9), (5, 2), (9**17, 9**18))],
    "example": ["", "harbor-session", "harbor-next.malloc_history.txt", "harbor.br"],
    "grouping": ["usage", "retained", "stack", "module", "class", "nothing"],
    "growth": ["", "FoamTrail_Append", "nothing"],
    "metric": ["bytes", "count", "dirty", "samples", "nothing"],
    "mode": ["side-by-side", "merged", "changes"],
    "select-name": [*NAMES],
    "show-owners": [*NAMES],
    "subject": [*NAMES],
    "zoom-to-depth": [Literal(f"uint32 {depth}") for depth in (0, 1, 50)],
}
CHARTS = ["treemap", "flame", "callers", "map", "owners", "trend"]

# Not Return or the space bar, which could press any button, nor B or P.
KEYS = "Left Right Up Down Down Down Next Prior BackSpace Escape a l m o 0 x 1 parenleft".split()


def write_stacks(n_stacks: int) -> bytes:
    """Enough of them to be still loading when the next step comes."""
    lines = (f"main;step_{i % 7};step_{i % 131};leaf_{i} {1 + i % 50}\n" for i in range(n_stacks))
    return "".join(lines).encode()


class Files:
    """Captures that are deleted, cut short and written again under the window."""

    def __init__(self, folder: Path) -> None:
        examples = EXAMPLES.glob("harbor*.*")
        self.contents = {folder / path.name: path.read_bytes() for path in examples}
        self.contents[folder / "before.folded"] = write_stacks(20_000)
        self.contents[folder / "after.folded"] = write_stacks(30_000)
        self.paths = sorted(self.contents)
        self._writer = threading.Thread()
        self._writer.start()
        folder.mkdir()
        self.restore()

    def restore(self) -> None:
        self._writer.join()
        for path, content in self.contents.items():
            path.write_bytes(content)

    def rewrite_slowly(self, path: Path) -> None:
        def write() -> None:
            content = self.contents[path]
            size = len(content) // 20 + 1
            with path.open("wb", buffering=0) as file:
                for start in range(0, len(content), size):
                    file.write(content[start : start + size])
                    time.sleep(0.02)

        self._writer.join()
        self._writer = threading.Thread(target=write)
        self._writer.start()


class Walk:
    def __init__(self, desktop: Desktop, ballast: Path, seed: int) -> None:
        self.desktop, self.ballast, self.rng = desktop, ballast, random.Random(seed)
        self.files = Files(desktop.home / "captures")
        self.others = [
            shutil.copytree(EXAMPLES / "harbor-session", desktop.home / "session"),
            FIXTURES / "memgraph" / "orchard",
            *sorted(
                path
                for path in FIXTURES.glob("*/*")
                if path.is_file() and path.parent.name != "series"
            ),
        ]
        self.review = desktop.home / "walk.ballast"
        self.titles: list[str] = []
        self.n_findings_made = 0
        self.trail: list[str] = []
        self.window = self.start(self.files.paths[0])

    def start(self, *files: Path, asks_at_once: bool = False) -> Window:
        environment = {
            # Mesa leaks, and is unloaded before a suppression could name it.
            "GDK_DEBUG": "gl-disable",
            "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":detect_leaks=1",
            "LSAN_OPTIONS": os.environ.get("LSAN_OPTIONS", ""),
        }
        return Window(
            self.desktop, self.ballast, *files, environment=environment, asks_at_once=asks_at_once
        )

    def do(self, action: str, parameter: Value | None = None) -> None:
        self.trail.append(f"  {action} {'' if parameter is None else parameter}")
        self.window.try_to_activate(f"win.{action}", parameter)

    def list_titles(self) -> list[str]:
        return [finding["title"] for finding in self.window.status()["findings"]]

    def pick_finding(self) -> int:
        """Now and then one past the last."""
        return self.rng.randint(0, len(self.titles))

    def act(self) -> None:
        action = self.rng.choice(sorted(ACTIONS))
        self.do(action, self.rng.choice(choices) if (choices := ACTIONS[action]) else None)

    def change_chart(self) -> None:
        self.do("chart", self.rng.choice(CHARTS))

    def let_it_finish(self) -> None:
        """Whatever came before, the window gets to a picture, a reason or the start page."""
        self.window.wait_until(
            "rest", lambda status: status["ready"] or "error" in status or "shown" not in status
        )

    def press_keys(self) -> None:
        if self.rng.random() < 0.3:
            self.do("search")
        self.window.press(*self.rng.choices(KEYS, k=3))

    def use_the_mouse(self) -> None:
        """On the picture or the captures' A and B, away from what edits findings."""
        rng = self.rng
        points = [(rng.uniform(0.35, 0.6), rng.uniform(0.2, 0.6)) for _ in range(2)]
        side = (rng.choice((30, 50)), rng.randrange(90, 300))
        button, times = rng.choice((LEFT, LEFT, WHEEL_UP, WHEEL_DOWN)), rng.randint(1, 2)
        gesture = rng.randrange(4)

        # The other pages have buttons that open dialogs.
        if "total" not in self.window.status():
            return
        if gesture == 0:
            self.window.drag(*points)
        else:
            self.window.click(side if gesture == 1 else points[0], button, times)

    def resize(self) -> None:
        size = self.rng.choice(((1, 1), (1, 900), (1700, 1), (1360, 820), (1700, 1000)))
        self.desktop.run("xdotool", "windowsize", self.window.window, *size)

    def change_style(self) -> None:
        self.window.try_to_activate("app.style", self.rng.choice(("light", "dark")))

    def open_file(self) -> None:
        paths = self.rng.choice((self.files.paths, self.files.paths, self.others[:2], self.others))
        self.do("open-uri", self.rng.choice(paths).as_uri())

    def close_during_a_paint(self) -> None:
        self.change_chart()
        self.do("close-capture")

    def close_all(self) -> None:
        self.do("close-all")

    def spoil_and_reload(self) -> None:
        path = self.rng.choice(self.files.paths)
        self.do("open-uri", path.as_uri())
        if self.rng.random() < 0.4:
            path.unlink(missing_ok=True)
        else:
            self.files.rewrite_slowly(path)
        self.do("reload")

    def export(self) -> None:
        name = self.rng.choice(("a.png", "a.svg", "a.csv", "a.folded", "a.html", "a.md"))
        action = "report-to" if name in ("a.html", "a.md") else "export-to"
        self.do(action, str(self.desktop.home / name))

    def add_finding(self) -> None:
        """It is refused while there is no picture."""
        self.do("add-finding")
        if len(self.list_titles()) > len(self.titles):
            self.n_findings_made += 1
            title = f"Finding {self.n_findings_made}"
            self.do("describe-finding", Literal(f"(uint32 {len(self.titles)}, '{title}', 'Note')"))
            self.titles.append(title)

    def revisit_finding(self) -> None:
        action = self.rng.choice(("show-finding", "show-finding", "update-finding"))
        self.do(action, Literal(f"uint32 {self.pick_finding()}"))

    def move_finding(self) -> None:
        old, new = self.pick_finding(), self.pick_finding()
        self.do("move-finding", Literal(f"(uint32 {old}, uint32 {new})"))
        if max(old, new) < len(self.titles):
            self.titles.insert(new, self.titles.pop(old))

    def delete_finding(self) -> None:
        index, undoes = self.pick_finding(), self.rng.random() < 0.4
        self.do("delete-finding", Literal(f"uint32 {index}"))
        if index < len(self.titles) and undoes:
            self.do("undo")
        elif index < len(self.titles):
            del self.titles[index]

    def use_a_second_window(self) -> None:
        """The program goes on after this one closes, so its threads come back to nothing."""
        window = self.window
        if not self.titles:
            return
        self.do("open-uri", OTHER_REVIEW.as_uri())
        numbers = window.wait_for("a window", lambda: window.list_window_numbers()[1:])
        window.window_number = numbers[0]
        window.wait_until("its review", lambda status: status["findings"])
        for _ in range(self.rng.randrange(5)):
            self.rng.choice((self.act, self.change_chart, self.open_file, self.export))()
        self.do("discard-and-close")
        window.window_number = 1
        window.wait_for("one window", lambda: window.list_window_numbers() == [1])
        window.focus()

    def save_and_quit(self) -> None:
        self.do("save-to", str(self.review))
        self.window.wait_until("the save", lambda now: not now["modified"] and not now["storing"])
        self.open_file()
        self.change_chart()
        self.do("discard-and-close")
        self.window.wait_for_exit()

    def quit_and_reopen(self) -> None:
        self.save_and_quit()
        self.files.restore()
        self.window = self.start(self.review)
        self.wait_for_findings()

    def drop_during_loads(self) -> None:
        """GTK 4.8 leaks on every drop, so this has a run of its own, which ends in a kill."""
        if not self.titles:
            return
        self.quit_and_reopen()
        for n_files in (1, 2, 3):
            self.open_file()
            self.window.drop(*self.rng.sample(self.files.paths, n_files))
            self.change_chart()
        self.kill_and_recover()

    def kill_and_recover(self) -> None:
        self.do("describe-finding", Literal("(uint32 0, '', 'Not saved')"))
        self.window.wait_until("the draft", lambda status: not status["storing"])
        self.window.process.kill()
        self.window.process.wait()
        self.files.restore()
        self.window = self.start(asks_at_once=True)
        self.window.answer("Return")
        self.wait_for_findings()
        assert self.window.status()["findings"][0]["note"] == "Not saved"
        self.window.focus()

    def wait_for_findings(self) -> None:
        self.window.wait_for(f"{self.titles}", lambda: self.list_titles() == self.titles)

    def take(self, step: Callable[["Walk"], None]) -> None:
        self.trail.append(step.__name__)
        step(self)

    def check_findings(self) -> None:
        assert self.list_titles() == self.titles, f"{self.list_titles()} are not {self.titles}"


WEIGHTS = {
    Walk.act: 70,
    Walk.change_chart: 20,
    Walk.let_it_finish: 20,
    Walk.press_keys: 14,
    Walk.use_the_mouse: 14,
    Walk.open_file: 14,
    Walk.add_finding: 8,
    Walk.resize: 6,
    Walk.spoil_and_reload: 6,
    Walk.revisit_finding: 6,
    Walk.close_during_a_paint: 4,
    Walk.delete_finding: 5,
    Walk.move_finding: 2,
    Walk.export: 2,
    Walk.change_style: 2,
    Walk.use_a_second_window: 2,
    Walk.close_all: 1,
    Walk.drop_during_loads: 1,
}


def test_random_walk(desktop: Desktop, ballast: Path) -> None:
    n_steps = int(os.environ.get("BALLAST_WALK_STEPS", 300))
    # GTK 4.8 leaks a date whenever it looks for old entries.
    desktop.set_gtk_setting("gtk-recent-files-max-age", "-1")
    walk = Walk(desktop, ballast, int(os.environ.get("BALLAST_WALK_SEED", 1)))
    deck = [step for step, weight in WEIGHTS.items() for _ in range(weight)]
    decks = (walk.rng.sample(deck, len(deck)) for _ in range(0, n_steps, len(deck)))
    steps = [step for shuffled in decks for step in shuffled]
    try:
        walk.window.expect()
        for number, step in enumerate((Walk.add_finding, *steps[:n_steps])):
            walk.take(step)
            if number % 10 == 0 or number == n_steps:
                walk.check_findings()
        walk.save_and_quit()
    except Exception:
        print("The last steps:", *walk.trail[-40:], sep="\n", file=sys.stderr)
        raise
    finally:
        walk.files.restore()
    assert walk.n_findings_made > 0


if __name__ == "__main__":
    sys.exit(runner.main(test_random_walk))
