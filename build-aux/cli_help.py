"""What Ballast says of its commands and formats, for the files that are written from it."""

import json
import os
import re
import subprocess
from pathlib import Path
from typing import Any, NamedTuple


class Option(NamedTuple):
    names: tuple[str, ...]  # the long one last
    argument: str | None
    description: str
    choices: tuple[str, ...]
    is_optional: bool  # the argument, which then counts only after "="
    is_path: bool


# GLib gives every command this one.
HELP = Option(("-h", "--help"), None, "Show help options", (), False, False)


class Command(NamedTuple):
    name: str
    operands: str
    summary: str
    options: list[Option]


def ask(program: str, *arguments: str) -> str:
    english = os.environ | {"LC_ALL": "C"}
    return subprocess.check_output([program, *arguments], env=english, encoding="utf-8")


def read_formats(program: str) -> list[dict[str, str]]:
    return list(json.loads(ask(program, "formats", "--json"))["formats"])


def read_option(entry: dict[str, Any]) -> Option:
    long, argument = f"--{entry['name']}", entry.get("argument", "")
    names = (f"-{entry['letter']}", long) if entry["letter"] else (long,)
    bare, choices = argument.strip("[]"), tuple(entry["choices"])
    return Option(names, bare or None, entry["help"], choices, bare != argument, entry["is_path"])


def read_commands(program: str) -> list[Command]:
    return [
        Command(**entry | {"options": [HELP, *map(read_option, entry["options"])]})
        for entry in json.loads(ask(program, "--help", "--json"))["commands"]
    ]


def fill(template: Path, output: Path, **values: str) -> None:
    """Replace each @NAME@."""
    text = re.sub(r"@([A-Z_]+)@", lambda match: values[match[1]], template.read_text("utf-8"))
    output.write_bytes(text.encode())
