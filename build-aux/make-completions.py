#!/usr/bin/env python3
"""Write a shell's completions from the table of options."""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path
from shlex import quote

from cli_help import Command, Option, fill, read_commands

ALONE = {
    "--example": "Open the window on the examples",
    "--help": "List the commands",
    "--version": "Show the version",
}

# What fills a template: the first word of a command line, and the rest.
Parts = tuple[str, str]


def list_first_words(commands: list[Command]) -> dict[str, str]:
    return {command.name: command.summary for command in commands} | ALONE


def list_bash_cases(command: Command) -> Iterator[str]:
    for option in command.options:
        if option.choices:
            marks = ["="] if option.is_optional else ["", "="]
            words = [f"{command.name} {name}{mark}" for name in option.names for mark in marks]
            patterns = " | ".join(map(quote, words))
            yield f"      {patterns}) words={quote(' '.join(option.choices))} ;;"
    names = " ".join(option.names[-1] for option in command.options)
    yield f"      '{command.name} '*) [[ $word != -* ]] || words={quote(names)} ;;"


def write_bash(commands: list[Command]) -> Parts:
    cases = [case for command in commands for case in list_bash_cases(command)]
    return " ".join(list_first_words(commands)), "\n".join(cases)


def list_zsh_specs(option: Option) -> Iterator[str]:
    description = re.sub(r"[][\\:]", r"\\\g<0>", option.description)
    action = "_files" if option.is_path else " "
    if option.choices:
        action = f"({' '.join(option.choices)})"
    for name in option.names:
        equals = "=" if option.argument and name.startswith("--") else ""
        value = f":{option.argument}:{action}" if option.argument else ""
        if option.is_optional:
            equals, value = "=-", f":{value}"
        yield quote(f"*{name}{equals}[{description}]{value}")


def write_zsh(commands: list[Command]) -> Parts:
    first = [f"  {quote(f'{word}:{text}')}" for word, text in list_first_words(commands).items()]
    cases = []
    for command in commands:
        specs = [spec for option in command.options for spec in list_zsh_specs(option)]
        call = " \\\n    ".join(["_arguments", *specs, "'*:capture:_files'"])
        cases.append(f"  {command.name}) {call} ;;")
    return "\n".join(first), "\n".join(cases)


def make_fish_line(command: str, words: list[str], description: str) -> str:
    condition = quote(f'__ballast_command_is "{command}"')
    return f"complete -c $program -n {condition} {' '.join(words)} -d {quote(description)}"


def list_fish_words(option: Option) -> Iterator[str]:
    for name in option.names:
        yield f"-l {name[2:]}" if name.startswith("--") else f"-s {name[1:]}"
    if option.argument and not option.is_optional:
        yield "-r" if option.is_path else "-x"
    if option.choices:
        yield f"-a {quote(' '.join(option.choices))}"


def write_fish(commands: list[Command]) -> Parts:
    first = [
        make_fish_line("", [f"-l {word[2:]}" if word in ALONE else f"-a {word}"], text)
        for word, text in list_first_words(commands).items()
    ]
    cases = [
        make_fish_line(command.name, list(list_fish_words(option)), option.description)
        for command in commands
        for option in command.options
    ]
    return "\n".join(first), "\n".join(cases)


def main() -> None:
    writers = {"bash": write_bash, "fish": write_fish, "zsh": write_zsh}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("template", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--shell", choices=writers, required=True)
    arguments = parser.parse_args()

    first_words, cases = writers[arguments.shell](read_commands(arguments.program))
    fill(arguments.template, arguments.output, FIRST_WORDS=first_words, CASES=cases)


if __name__ == "__main__":
    main()
