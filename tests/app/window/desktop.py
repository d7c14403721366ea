"""A private X display with a window manager and a session bus."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TypeVar

from picture import Picture, Rectangle, read_screen

HERE = Path(__file__).resolve().parent
PROGRAMS = ("Xvfb", "openbox", "dbus-run-session", "gdbus", "xdotool", "xclip")
TIMEOUT = 60

Result = TypeVar("Result")


def wait_for(what: str, condition: Callable[[], Result | None]) -> Result:
    """Return the first result of `condition` that is true."""
    start = time.monotonic()
    while not (result := condition()):
        waited = time.monotonic() - start
        if waited > TIMEOUT:
            raise TimeoutError(f"gave up waiting for {what}")
        # Most conditions start a program, which takes the processor from what is awaited.
        time.sleep(min(0.02 + waited / 4, 0.2))
    return result


def stop(process: subprocess.Popen[bytes]) -> None:
    process.terminate()
    try:
        process.wait(10)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


def isolate_environment(home: Path) -> dict[str, str]:
    inherited = ("PATH", "LD_LIBRARY_PATH", "XDG_DATA_DIRS", "UBSAN_OPTIONS", "G_SLICE")
    return {name: os.environ[name] for name in inherited if name in os.environ} | {
        "HOME": str(home),
        "XDG_RUNTIME_DIR": str(home),
        "LC_ALL": "C.UTF-8",
        "GDK_BACKEND": "x11",
        "GSK_RENDERER": "cairo",
        "GTK_A11Y": "none",
        "GIO_USE_VFS": "local",
        "GSETTINGS_BACKEND": "memory",
        "ADW_DISABLE_PORTAL": "1",
        "G_DEBUG": "fatal-criticals",
        # GTK does not free everything at exit.
        "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":detect_leaks=0",
    }


class Desktop:
    """Made by open_desktop(). `home` is an empty folder that tests may write in."""

    def __init__(self, cleanup: ExitStack, width: int, height: int, has_gl: bool) -> None:
        self.cleanup = cleanup
        self.screen = Rectangle(0, 0, width, height)
        self.home = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="ballast-")))
        self.environment = isolate_environment(self.home)
        self._start_display(has_gl)
        self._start_bus()
        self._start_window_manager()

    def _start_display(self, has_gl: bool) -> None:
        # Xvfb picks a free display, and prints its number once it takes connections.
        size = f"{self.screen.width}x{self.screen.height}x24"
        options = ["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", size]
        if not has_gl:
            options += ["-extension", "GLX"]
            self.environment["GDK_DEBUG"] = "gl-disable"
        _, read_lines = self.start_reporting(["Xvfb", *options, "-fbdir", self.home])
        self.environment["DISPLAY"] = ":" + wait_for("Xvfb", read_lines)[0]

    def _start_bus(self) -> None:
        # The session ends, and takes its daemon along, when cat's input is closed.
        script = 'echo "$DBUS_SESSION_BUS_ADDRESS"; exec cat'
        command = ["dbus-run-session", f"--config-file={HERE}/session-bus.xml", "sh", "-c", script]
        session = self.cleanup.enter_context(
            subprocess.Popen(
                command, env=self.environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE
            )
        )
        assert session.stdout is not None
        address = session.stdout.readline().decode().strip()
        assert address, "the session bus did not start"
        self.environment["DBUS_SESSION_BUS_ADDRESS"] = address

    def _start_window_manager(self) -> None:
        options = ["--sm-disable", "--startup", "echo ready", "--config-file"]
        # With that setting, Openbox 3.6 crashes when a full-screen window loses the focus.
        openbox = ["env", "-u", "G_SLICE", "openbox"]
        _, read_lines = self.start_reporting([*openbox, *options, HERE / "openbox.xml"])
        wait_for("openbox", lambda: "ready" in read_lines())

    def start(
        self,
        command: Sequence[str | Path],
        environment: Mapping[str, str] | None = None,
        output: int | None = None,
    ) -> subprocess.Popen[bytes]:
        """The process is stopped with the desktop."""
        process = subprocess.Popen(
            command,
            env={**self.environment, **(environment or {})},
            stdin=subprocess.DEVNULL,
            stdout=sys.stderr if output is None else output,
        )
        self.cleanup.callback(stop, process)
        return process

    def start_reporting(
        self, command: Sequence[str | Path]
    ) -> tuple[subprocess.Popen[bytes], Callable[[], list[str]]]:
        """Also gives a function that returns the lines printed so far."""
        with tempfile.NamedTemporaryFile(dir=self.home, prefix=".output-", delete=False) as log:
            process = self.start(command, output=log.fileno())

        def read_lines() -> list[str]:
            assert process.poll() is None, f"{command[0]} ended with status {process.returncode}"
            return Path(log.name).read_text(encoding="utf-8").split("\n")[:-1]

        return process, read_lines

    def set_gtk_setting(self, name: str, value: str) -> None:
        """For programs that start from now on."""
        path = self.home / ".config" / "gtk-4.0" / "settings.ini"
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8") as file:
            file.write(f"[Settings]\n{name}={value}\n")

    def run(self, *command: object, check: bool = True) -> str:
        done = subprocess.run(
            [str(word) for word in command],
            env=self.environment,
            capture_output=True,
            encoding="utf-8",
            timeout=TIMEOUT,
        )
        assert done.returncode == 0 or not check, f"{command} failed: {done.stderr}"
        return done.stdout.removesuffix("\n")

    def find_window(self, process: subprocess.Popen[bytes]) -> str:
        def search() -> list[str]:
            assert process.poll() is None, f"{process.args!r} ended: status {process.returncode}"
            command = ("xdotool", "search", "--onlyvisible", "--pid", process.pid)
            return sorted(self.run(*command, check=False).split(), key=int)

        return wait_for("a window", search)[0]

    def locate(self, window: str) -> Rectangle:
        lines = self.run("xdotool", "getwindowgeometry", "--shell", window).splitlines()
        values = dict(line.split("=") for line in lines)
        return Rectangle(*(int(values[name]) for name in ("X", "Y", "WIDTH", "HEIGHT")))

    def screenshot(self, area: Rectangle | None = None) -> Picture:
        """Xvfb draws the pointer into it."""
        return read_screen(self.home / "Xvfb_screen0", area or self.screen)


@contextmanager
def open_desktop(width: int = 1760, height: int = 1100, has_gl: bool = True) -> Iterator[Desktop]:
    """Cairo draws either way, but with OpenGL the server and GTK each take long to load Mesa."""
    with ExitStack() as cleanup:
        desktop = Desktop(cleanup, width, height, has_gl)
        desktop.run("xdotool", "mousemove", width - 1, 0)
        yield desktop
