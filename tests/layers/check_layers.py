#!/usr/bin/env python3
"""Check that each layer includes only what lies below it, and that nothing runs in a circle.

Prints TAP.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from posixpath import dirname

ROOT = Path(__file__).resolve().parents[2]

# The first prefix that fits a path is its layer.
LAYERS: dict[str, set[str]] = {
    "model/": set(),
    "importers/": {"model/"},
    "widgets/draw/": {"model/", "cairo"},
    "widgets/": {"model/", "widgets/draw/", "cairo", "GTK"},
    "app/workspace/": {"model/", "importers/"},
    "app/cli/": {"model/", "importers/", "widgets/draw/", "app/workspace/", "cairo"},
    "app/": {
        "model/", "importers/", "widgets/draw/", "widgets/", "app/workspace/", "app/cli/",
        "cairo", "GTK", "libadwaita",
    },
}  # fmt: skip
LIBRARIES = {"cairo": "cairo|pango", "GTK": "gtk|gdk|gsk|graphene", "libadwaita": "adw|libadw"}
INCLUDE = re.compile(r'\s*#\s*include\s*([<"])([^>"]+)')
DEFINITION = re.compile(r"^(?:const \w+ )?(ballast_\w+) [(=]", re.MULTILINE)

Sources = Mapping[str, str]
Uses = Mapping[str, set[str]]


def read_sources() -> Sources:
    return {
        file.relative_to(ROOT).as_posix(): file.read_text(encoding="utf-8")
        for layer in LAYERS
        for file in sorted((ROOT / layer).rglob("*.[ch]"))
    }


def find_layer(path: str) -> str | None:
    return next((layer for layer in LAYERS if path.startswith(layer)), None)


def find_fault(layer: str, line: str) -> str | None:
    match = INCLUDE.match(line)
    if match is None:
        return None
    bracket, header = match.groups()
    libraries = (name for name, pattern in LIBRARIES.items() if re.match(pattern, header))
    used = find_layer(header) or next(libraries, None)

    if ".." in header or (used is None and bracket == '"'):
        return f"write {header} from the top of the tree, starting with its layer"
    if used is not None and used != layer and used not in LAYERS[layer]:
        return f"{layer} may not include {header}, which is of {used}"
    return None


def check_layer(layer: str, sources: Sources) -> Iterator[str]:
    for path, text in sources.items():
        if find_layer(path) == layer:
            for number, line in enumerate(text.splitlines(), 1):
                if fault := find_fault(layer, line):
                    yield f"{path}:{number}: {fault}"


def list_includes(sources: Sources) -> Uses:
    return {path: set(re.findall(r'#include "(.*)"', text)) for path, text in sources.items()}


def list_calls(sources: Sources) -> Uses:
    code = {
        path: re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL)
        for path, text in sources.items()
        if path.endswith(".c")
    }
    homes = {name: path for path, text in code.items() for name in DEFINITION.findall(text)}
    return {
        path: {homes[name] for name in re.findall(r"\bballast_\w+", text) if name in homes} - {path}
        for path, text in code.items()
    }


def list_folder_uses(sources: Sources) -> Uses:
    folders: dict[str, set[str]] = defaultdict(set)
    for uses in list_includes(sources), list_calls(sources):
        for path, used in uses.items():
            folders[dirname(path)] |= {dirname(other) for other in used} - {dirname(path)}
    return folders


def check_circles(sources: Sources) -> Iterator[str]:
    for what, list_uses in [
        ("includes", list_includes),
        ("calls", list_calls),
        ("folders", list_folder_uses),
    ]:
        try:
            TopologicalSorter(list_uses(sources)).prepare()
        except CycleError as error:
            yield f"{what} run in a circle: {' <- '.join(error.args[1])}"


def check_rules() -> Iterator[str]:
    for layer, header in [
        ("model/", '"importers/io/ballast-span.h"'),
        ("model/", '"model/../app/ballast-window.h"'),
        ("importers/", "<pango/pangocairo.h>"),
        ("widgets/draw/", "<gtk/gtk.h>"),
        ("widgets/draw/", '"widgets/chart-view/ballast-canvas.h"'),
        ("widgets/", "<importers/open/ballast-import.h>"),
        ("widgets/", "<adwaita.h>"),
        ("app/workspace/", "<gtk/gtk.h>"),
        ("app/cli/", "<gdk/gdk.h>"),
        ("app/cli/", '"app/window/shell/ballast-window.h"'),
    ]:
        if find_fault(layer, f"#include {header}") is None:
            yield f"{header} would be let into {layer}"

    for what, sources in [
        ("includes", {"a.h": '#include "b.h"', "b.h": '#include "a.h"'}),
        ("calls", {"a.c": "ballast_a () { ballast_b }", "b.c": "ballast_b () { ballast_a }"}),
        ("folders", {"a/x.c": '#include "b/y.h"', "b/y.c": '#include "a/x.h"'}),
    ]:
        if [fault.split()[0] for fault in check_circles(sources)] != [what]:
            yield f"a circle of {what} would be let in"


def main() -> int:
    sources = read_sources()
    results = {layer: list(check_layer(layer, sources)) for layer in LAYERS}
    results["no circles"] = list(check_circles(sources))
    results["known violations are caught"] = list(check_rules())

    print(f"1..{len(results)}")
    for number, (name, faults) in enumerate(results.items(), 1):
        for fault in faults:
            print(fault, file=sys.stderr)
        print(f"{'not ok' if faults else 'ok'} {number} {name}")
    return int(any(results.values()))


if __name__ == "__main__":
    sys.exit(main())
