"""A running GTK application, driven as a user would and through its actions."""

import itertools
import os
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import gvariant
from desktop import TIMEOUT, Desktop, stop, wait_for
from picture import Picture

BALLAST_ID = "io.github.ballast.Ballast"
LEFT, MIDDLE, RIGHT, WHEEL_UP, WHEEL_DOWN = range(1, 6)

Result = TypeVar("Result")
# Shares of the window's width and height when floats, pixels from its corner when integers.
Point = tuple[float, float]
CENTRE = (0.5, 0.5)


class Application:
    """Actions are named as in GTK: "win.back" or "app.quit"."""

    def __init__(
        self,
        desktop: Desktop,
        command: Sequence[str | Path],
        environment: Mapping[str, str] | None = None,
        application_id: str = BALLAST_ID,
        asks_at_once: bool = False,
    ) -> None:
        self.desktop = desktop
        self.id = application_id
        self.window_number = 1  # the window whose actions "win." means
        self.process = desktop.start(command, environment)
        self.window = desktop.find_window(self.process)
        self.wait_for("the first frame", lambda: self.screenshot().count_colours() > 2)
        if not asks_at_once:
            self.focus()

    def wait_for(self, what: str, condition: Callable[[], Result | None]) -> Result:
        """Fails at once if the application ends."""

        def check() -> Result | None:
            status = self.process.poll()
            assert status is None, f"ended with status {status} while waiting for {what}"
            return condition()

        return wait_for(what, check)

    def _call(self, group: str, method: str, *arguments: str) -> Any:
        path = "/" + self.id.replace(".", "/")
        path += {"app": "", "win": f"/window/{self.window_number}"}[group]
        target = ("--dest", self.id, "--object-path", path, "--method", f"org.gtk.Actions.{method}")
        return gvariant.read(self.desktop.run("gdbus", "call", "--session", *target, *arguments))

    def _describe(self, action: str) -> Any:
        group, name = action.split(".", 1)
        return self._call(group, "Describe", gvariant.write(name))[0]

    def list_actions(self, group: str = "win") -> list[str]:
        return [f"{group}.{name}" for name in self._call(group, "List")[0]]

    def is_enabled(self, action: str) -> bool:
        return bool(self._describe(action)[0])

    def state(self, action: str) -> Any:
        (state,) = self._describe(action)[2]
        return state

    def wait_for_state(self, action: str, expected: object) -> None:
        def is_reached() -> bool:
            return bool(self.state(action) == expected)

        try:
            self.wait_for(f"{action} to be {expected!r}", is_reached)
        except TimeoutError as error:
            raise TimeoutError(f"{error}; it is {self.state(action)!r}") from None

    def activate(self, action: str, parameter: gvariant.Value | None = None) -> None:
        # GTK ignores a disabled action in silence.
        self.wait_for(f"{action} to be enabled", lambda: self.is_enabled(action))
        self.try_to_activate(action, parameter)

    def try_to_activate(self, action: str, parameter: gvariant.Value | None = None) -> None:
        group, name = action.split(".", 1)
        parameters = "[]" if parameter is None else f"[<{gvariant.write(parameter)}>]"
        self._call(group, "Activate", gvariant.write(name), parameters, "{}")

    def set_state(self, action: str, value: gvariant.Value) -> None:
        group, name = action.split(".", 1)
        self._call(group, "SetState", gvariant.write(name), f"<{gvariant.write(value)}>", "{}")

    def list_window_numbers(self) -> list[int]:
        path = f"/{self.id.replace('.', '/')}/window"
        target = ("--session", "--dest", self.id, "--object-path", path)
        nodes = self.desktop.run("gdbus", "introspect", *target)
        return sorted(int(number) for number in re.findall(r"node (\d+) ", nodes))

    def _xdotool(self, *arguments: object) -> str:
        return self.desktop.run("xdotool", *arguments)

    def title(self) -> str:
        return self._xdotool("getwindowname", self.window)

    def focus(self) -> None:
        self._xdotool("windowactivate", self.window)
        self.wait_for("the focus", lambda: self._xdotool("getwindowfocus") == self.window)

    def resize(self, width: int, height: int) -> None:
        self._xdotool("windowsize", self.window, width, height)
        self.wait_for("the size", lambda: self.desktop.locate(self.window)[2:] == (width, height))

    def press(self, *keys: str) -> None:
        """Keys as xdotool names them: "ctrl+f", "alt+Left", "Escape"."""
        self._xdotool("key", *keys)

    def type(self, text: str) -> None:
        self._xdotool("type", "--", text)

    def _to_screen(self, point: Point) -> tuple[int, int]:
        area = self.desktop.locate(self.window)
        x, y = (
            value if isinstance(value, int) else round(value * length)
            for value, length in zip(point, (area.width, area.height))
        )
        return max(area.x + x, 0), max(area.y + y, 0)  # a drag may have moved the window aside

    def hover(self, point: Point) -> None:
        self._xdotool("mousemove", *self._to_screen(point))

    def click(self, point: Point, button: int = LEFT, times: int = 1) -> None:
        self.hover(point)
        self._xdotool("click", "--repeat", times, "--delay", 30, button)

    def drag(self, start: Point, end: Point) -> None:
        self.hover(start)
        self._xdotool("mousedown", LEFT)
        self.hover(((start[0] + end[0]) / 2, (start[1] + end[1]) / 2))
        self.hover(end)
        self._xdotool("mouseup", LEFT)

    def screenshot(self) -> Picture:
        return self.desktop.screenshot(self.desktop.locate(self.window))

    def _wiggle(self, x: int, y: int, reach: int, what: str, is_done: Callable[[], bool]) -> None:
        """Drag and drop advances on motion only, so a single jump is not enough."""
        offsets = itertools.cycle((-reach, 0, reach, 0))

        def move() -> bool:
            self._xdotool("mousemove", x + next(offsets), y)
            return is_done()

        self.wait_for(what, move)

    def drop(self, *arguments: str | Path, at: Point = CENTRE) -> None:
        """Drag files, or "--text" and a text, from another program onto the window."""
        source, read_stages = self.desktop.start_reporting([os.environ["DRAG_SOURCE"], *arguments])
        area = self.desktop.locate(self.desktop.find_window(source))
        x, y = area.x + area.width // 2, area.y + area.height // 2
        self.wait_for("the drag source", lambda: "ready" in read_stages())

        self._xdotool("mousemove", x, y, "mousedown", LEFT)
        try:
            self._wiggle(x, y, 24, "the drag to begin", lambda: "begin" in read_stages())
            x, y = self._to_screen(at)
            self._wiggle(x, y, 3, "a drop target", lambda: read_stages()[-1] == "accepted")
        finally:
            self._xdotool("mouseup", LEFT)

        self.wait_for("the drop to end", lambda: {"finished", "cancelled"} & {*read_stages()})
        assert "finished" in read_stages(), f"the drop was cancelled: {read_stages()}"
        stop(source)
        self.focus()

    def answer(self, *keys: str) -> None:
        """Wait for a dialog to take the keyboard, press keys in it, and wait for it to go."""
        self.wait_for_dialog()
        dialog = self._xdotool("getwindowfocus")
        self.press(*keys)
        wait_for("the dialog to close", lambda: self._get_focus() != dialog)

    def _get_focus(self) -> str:
        return self.desktop.run("xdotool", "getwindowfocus", check=False)

    def wait_for_dialog(self) -> None:
        def find() -> bool:
            own = self.desktop.run("xdotool", "search", "--pid", self.process.pid, check=False)
            return self._get_focus() in set(own.split()) - {self.window}

        self.wait_for("a dialog", find)

    def quit(self) -> None:
        """Every test ends with this, which is where a late crash shows."""
        self.press("ctrl+q")
        self.wait_for_exit()

    def wait_for_exit(self) -> None:
        status = self.process.wait(TIMEOUT)
        assert status == 0, f"ended with status {status}"
