"""What Ballast says of its commands and formats, for the files that are written from it."""

import json
import os
import re
import subprocess
from pathlib import Path
from typing import NamedTuple

OPTION = re.compile(r"  (?:(-\w), )?(--[\w-]+)(?:=(\S+))? +(\S.*)")
# As in "How the file's trees run: caller or callee".
CHOICES = re.compile(r"(?:^|: )((?:[\w-]+, )*[\w-]+ or [\w-]+)(?:;|$)")


class Option(NamedTuple):
    names: tuple[str, ...]  # the long one last
    argument: str | None
    description: str
    choices: tuple[str, ...]
    is_optional: bool  # the argument, which then counts only after "="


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


def parse_option(line: str, format_ids: tuple[str, ...]) -> Option:
    match = OPTION.fullmatch(line)
    if match is None:
        raise ValueError(f"expected an option and its description: {line!r}")

    short, long, argument, description = match.groups()
    listed = CHOICES.search(description) if argument else None
    choices = tuple(re.split(", | or ", listed[1])) if listed else ()
    names = (short, long) if short else (long,)
    bare = argument and argument.strip("[]")
    choices = format_ids if long == "--format" else choices
    return Option(names, bare, description, choices, bare != argument)


def read_commands(program: str) -> list[Command]:
    format_ids = tuple(entry["id"] for entry in read_formats(program))
    commands = []
    for name in re.findall(r"^  ballast ([a-z][\w-]*) ", ask(program, "--help"), re.MULTILINE):
        usage, summary, rest = ask(program, name, "--help").split("\n\n", 2)
        lines = [line for line in rest.splitlines() if line.startswith("  -")]
        options = [parse_option(line, format_ids) for line in lines]
        commands.append(Command(name, usage.split("]", 1)[1].strip(), summary, options))
    return commands


def fill(template: Path, output: Path, **values: str) -> None:
    """Replace each @NAME@."""
    text = re.sub(r"@([A-Z_]+)@", lambda match: values[match[1]], template.read_text("utf-8"))
    output.write_bytes(text.encode())
