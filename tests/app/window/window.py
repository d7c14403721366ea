"""Ballast's window, with what its action "win.status" says that it shows."""

import hashlib
import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from application import Application
from desktop import Desktop

ROOT = Path(__file__).resolve().parents[3]
EXAMPLES = ROOT / "data" / "examples"
FIXTURES = ROOT / "tests" / "fixtures"

# Near the picture's top left corner, where its heaviest part lies in every chart.
HEAVIEST = (0.22, 0.19)

STACKS = """\
main;load;parse;copy 40
main;load;read 20
main;draw;draw;draw;copy 25
main;draw;sort 5
main;idle 10
"""

Status = dict[str, Any]


class Window(Application):
    def __init__(
        self,
        desktop: Desktop,
        ballast: Path,
        *arguments: str | Path,
        environment: Mapping[str, str] | None = None,
        asks_at_once: bool = False,
    ) -> None:
        super().__init__(desktop, [ballast, *arguments], environment, asks_at_once=asks_at_once)

    def status(self) -> Status:
        """The fields of the view state are brought up beside the others."""
        status: Status = json.loads(self.state("win.status"))
        return status | dict(status.pop("view", {}))

    def wait_until(self, what: str, condition: Callable[[Status], object]) -> Status:
        def check() -> Status | None:
            status = self.status()
            return status if condition(status) else None

        try:
            return self.wait_for(what, check)
        except TimeoutError as error:
            raise TimeoutError(f"{error}; the status is {self.status()}") from None

    def expect(self, **fields: object) -> Status:
        """Wait for a painted view with these fields. None stands for an absent one."""
        wanted = {"ready": True} | fields
        return self.wait_until(
            str(wanted), lambda status: all(status.get(name) == wanted[name] for name in wanted)
        )

    def expect_captures(self, count: int) -> dict[str, Status]:
        """Wait until that many are listed and none is loading, and give them by label."""
        status = self.wait_until(
            f"{count} captures",
            lambda status: [capture["loading"] for capture in status["captures"]]
            == [False] * count,
        )
        return {capture["label"]: capture for capture in status["captures"]}

    def search(self, text: str) -> Status:
        self.press("ctrl+f")
        self.type(text)
        return self.expect(search=text)

    def select(self, name: str) -> None:
        self.activate("win.select-name", name)
        self.expect(selected=name)


def write_review(path: Path, n_findings: int) -> Path:
    """Of STACKS, which it holds. Finding N is titled "Finding N", from 1."""
    names = ("load", "parse", "read", "draw", "sort", "idle")
    digest = hashlib.sha256(STACKS.encode()).hexdigest()
    findings = [
        {
            "title": f"Finding {number}",
            "note": "It is worth a second look, in a note of two lines.",
            "captures": [0],
            "view": {"select": names[number % len(names)]},
        }
        for number in range(1, n_findings + 1)
    ]
    captures = [{"label": "stacks", "text": STACKS, "sha256": digest}]
    review = {"format": "ballast-review", "version": 1, "captures": captures, "findings": findings}
    path.write_text(json.dumps(review), encoding="utf-8")
    return path


def open_stacks(desktop: Desktop, ballast: Path, text: str = STACKS) -> Window:
    """The text is kept as stacks.folded in the desktop's home."""
    path = desktop.home / "stacks.folded"
    path.write_text(text, encoding="utf-8")
    window = Window(desktop, ballast, path)
    window.expect(shown=path.name)
    return window
