#!/usr/bin/python3
"""What a screen reader is given, as lines of JSON. Only the system's Python has pyatspi.

  atspi-client.py list     the controls and pictures, with the first rows of each list
  atspi-client.py focus    the one that has the focus
  atspi-client.py listen   the same, whenever it or its words change
"""

import importlib
import json
import sys
from collections.abc import Iterator
from typing import Any

pyatspi = importlib.import_module("pyatspi")
GLib = importlib.import_module("gi.repository.GLib")

EVENTS = (
    "object:state-changed:focused",
    "object:property-change:accessible-name",
    "object:property-change:accessible-description",
)
PATIENCE_MS = 60_000
MAX_ROWS = 4


def has_focus(item: Any) -> bool:
    return bool(item.getState().contains(pyatspi.STATE_FOCUSED))


def describe(item: Any) -> str:
    states = [pyatspi.stateToString(state) for state in item.getState().getStates()]
    fields = {"role": item.getRoleName(), "name": item.name, "description": item.description}
    return json.dumps(fields | {"states": states, "path": item.path})


def walk() -> Iterator[Any]:
    """Each question is a round trip, so boxes and labels are passed over."""
    waiting = [window for application in pyatspi.Registry.getDesktop(0) for window in application]
    while waiting:
        item = waiting.pop()
        role = item.getRoleName()
        if role not in ("filler", "panel", "label"):
            yield item
        if role not in ("label", "push button", "scroll bar"):
            count = min(item.childCount, MAX_ROWS) if role == "list" else item.childCount
            waiting += [item.getChildAtIndex(index) for index in reversed(range(count))]


def list_objects() -> None:
    print(*[describe(item) for item in walk()], sep="\n")


def find_focus() -> None:
    print(describe(next(item for item in walk() if has_focus(item))))


def on_event(event: Any) -> None:
    try:
        event.source.clearCache()
        if has_focus(event.source):
            print(describe(event.source), flush=True)
    except GLib.Error:
        pass  # It has gone since.


def listen() -> None:
    pyatspi.Registry.registerEventListener(on_event, *EVENTS)
    print("ready", flush=True)
    pyatspi.Registry.start()


if __name__ == "__main__":
    pyatspi.setTimeout(PATIENCE_MS, PATIENCE_MS)
    {"list": list_objects, "focus": find_focus, "listen": listen}[sys.argv[1]]()
