#!/usr/bin/env python3
"""Write the man page from the table of options."""

import argparse
import textwrap
from collections.abc import Iterator
from pathlib import Path

from cli_help import Command, Option, ask, fill, read_commands, read_formats


def escape(text: str) -> str:
    """Typed characters stay as they are typed, and no line becomes a request."""
    escapes = {"\\": r"\e", "-": r"\-", "'": r"\(aq", '"': r"\(dq", "`": r"\(ga"}
    plain = "".join(escapes.get(c, c if c.isascii() else rf"\[u{ord(c):04X}]") for c in text)
    return rf"\&{plain}" if plain.startswith(".") else plain


def make_item(term: str, text: str) -> str:
    return "\n".join([".TP", term, *map(escape, textwrap.wrap(text, 60, break_on_hyphens=False))])


def describe_commands(commands: list[Command]) -> Iterator[str]:
    for command in commands:
        operands = rf" \fI{escape(command.operands)}\fR" if command.operands else ""
        yield make_item(rf"\fB{escape(command.name)}\fR{operands}", command.summary)


def describe_options(commands: list[Command]) -> Iterator[str]:
    """Each option once, under the commands that take it."""
    takers: dict[Option, list[str]] = {}
    for command in commands:
        for option in command.options:
            takers.setdefault(option, []).append(command.name)

    groups: dict[tuple[str, ...], list[Option]] = {}
    for option, names in takers.items():
        groups.setdefault(tuple(names), []).append(option)

    for group in sorted(groups, key=len, reverse=True):
        yield ".SS For " + ("every command" if len(group) == len(commands) else ", ".join(group))
        for option in groups[group]:
            term = ", ".join(rf"\fB{escape(name)}\fR" for name in option.names)
            argument = rf" \fI{escape(option.argument)}\fR" if option.argument else ""
            if option.is_optional:
                argument = f"[={argument.strip()}]"
            yield make_item(term + argument, option.description)


def describe_formats(formats: list[dict[str, str]]) -> Iterator[str]:
    for entry in formats:
        yield make_item(rf"\fB{escape(entry['id'])}\fR", entry["title"])
        if "command" in entry:
            yield f".br\n.I {escape(entry['command'])}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("template", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--date", required=True)
    parser.add_argument("--datadir", required=True)
    arguments = parser.parse_args()

    commands = read_commands(arguments.program)
    fill(
        arguments.template,
        arguments.output,
        DATE=arguments.date,
        DATADIR=escape(arguments.datadir),
        VERSION=ask(arguments.program, "--version").split()[-1],
        COMMANDS="\n".join(describe_commands(commands)),
        OPTIONS="\n".join(describe_options(commands)),
        FORMATS="\n".join(describe_formats(read_formats(arguments.program))),
    )


if __name__ == "__main__":
    main()
