"""The window as a screen reader meets it, through AT-SPI on the desktop's own bus."""

import json
import re
import subprocess
from pathlib import Path
from typing import NamedTuple

from desktop import HERE, Desktop, wait_for

PYTHON = Path("/usr/bin/python3")
REGISTRY = Path("/usr/libexec/at-spi2-registryd")
CLIENT = (PYTHON, HERE / "atspi-client.py")
MAX_STOPS = 100


class Item(NamedTuple):
    role: str
    name: str
    description: str
    states: list[str]
    path: str  # the same for as long as its widget lasts

    def matches(self, pattern: str) -> bool:
        return re.match(pattern, f"{self.name}: {self.description}") is not None


def is_installed() -> bool:
    check = [str(PYTHON), "-c", "import pyatspi"]
    return REGISTRY.exists() and PYTHON.exists() and subprocess.run(check).returncode == 0


class ScreenReader:
    """Start it before the application."""

    def __init__(self, desktop: Desktop) -> None:
        self.desktop = desktop
        self._first_focus: list[Item] = []
        del desktop.environment["GTK_A11Y"]
        desktop.environment["AT_SPI_BUS_ADDRESS"] = desktop.environment["DBUS_SESSION_BUS_ADDRESS"]
        desktop.start([REGISTRY])
        desktop.run("gdbus", "wait", "--session", "org.a11y.atspi.Registry")
        _, self._read_lines = desktop.start_reporting([*CLIENT, "listen"])
        wait_for("the screen reader", self._read_lines)

    def _ask(self, question: str) -> list[Item]:
        """The walk starts again if a widget goes under it. Under load it can outlast TIMEOUT."""

        def walk() -> list[Item]:
            command = [*map(str, CLIENT), question]
            done = subprocess.run(command, env=self.desktop.environment, stdout=subprocess.PIPE)
            return [Item(**json.loads(line)) for line in done.stdout.splitlines() if line]

        return wait_for(f"an answer to {question!r}", walk)

    def list_items(self) -> list[Item]:
        return self._ask("list")

    def wait_for_item(self, pattern: str, state: str) -> None:
        def find() -> bool:
            return any(item.matches(pattern) and state in item.states for item in self.list_items())

        wait_for(f"{pattern!r} to be {state}", find)

    def list_heard(self) -> list[Item]:
        return [Item(**json.loads(line)) for line in self._read_lines()[1:]]

    def get_focus(self) -> Item:
        """What had the focus before the application came on the bus is looked for."""
        if not self.list_heard() and not self._first_focus:
            self._first_focus = self._ask("focus")
        return (self.list_heard() or self._first_focus)[-1]

    def expect(self, pattern: str) -> Item:
        """Wait for the focus to be spoken as "name: description", from its start."""

        def check() -> Item | None:
            item = self.get_focus()
            return item if item.matches(pattern) else None

        try:
            return wait_for(f"{pattern!r} to be spoken", check)
        except TimeoutError as error:
            raise TimeoutError(f"{error}; the last was {self.get_focus()}") from None

    def press(self, key: str) -> Item:
        """A key that changes what is spoken."""
        before = self.get_focus()[:3]
        self.desktop.run("xdotool", "key", key)
        wait_for(f"{key} to lead on from {before}", lambda: self.get_focus()[:3] != before)
        return self.get_focus()

    def go_to(self, pattern: str, key: str = "Tab") -> list[Item]:
        """Press `key` until that is spoken, and give all that was on the way."""
        way = [self.press(key)]
        while not way[-1].matches(pattern):
            assert len(way) < MAX_STOPS, f"{key} does not lead to {pattern!r}: {way}"
            way.append(self.press(key))
        return way
