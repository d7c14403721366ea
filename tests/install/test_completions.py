#!/usr/bin/env python3
"""The installed completions, by pressing Tab in each shell."""

import os
import pty
import re
import subprocess
import tempfile
import unittest
from pathlib import Path
from shlex import quote

from installed import CLI, SHARE, main, run

BASH = SHARE / "bash-completion" / "completions" / "ballast"
FISH = SHARE / "fish" / "vendor_completions.d"
(ZSH,) = SHARE.glob("zsh/*/_ballast")

# What is typed before Tab, and what its last word becomes, in a folder that holds game.heap.
CASES = {
    "ballast insi": "insights",
    "ballast --exa": "--example",
    "ballast gam": "game.heap",
    "ballast game.heap gam": "game.heap",
    "ballast-cli top gam": "game.heap",
    "ballast-cli top game.heap --inv": "--invert",
    "ballast leaks --fail-o": "--fail-on-leak",
    "ballast leaks --fail-on-leak=li": "--fail-on-leak=likely",
    "ballast leaks --fail-on-leak gam": "game.heap",
    "ballast export --chart fl": "flame",
    "ballast export --chart=ow": "--chart=owners",
    "ballast info --format malloc_h": "malloc_history",
    "ballast top --table su": "summary",
    "ballast diff --basis s": "second",
    "ballast export --to fo": "folded",
    "ballast report --to h": "html",
    "ballast export --mode si": "side-by-side",
    "ballast export -o gam": "game.heap",
    "ballast export --baseline=gam": "--baseline=game.heap",
}


class Completions(unittest.TestCase):
    maxDiff = None

    def setUp(self) -> None:
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.environment = {"PATH": f"{CLI.parent}:{os.environ['PATH']}", "HOME": str(self.home)}
        (self.home / "game.heap").touch()

    def press_tab(self, shell: list[str], setup: str) -> None:
        """Functions stand in for the programs, and print their last argument."""
        stand_in = '() { printf "<<%s>>\\n" "${@: -1}"; }'
        lines = [setup, f"ballast{stand_in}", f"ballast-cli{stand_in}"]
        lines += [f"{typed}\t" for typed in CASES]
        terminal, shell_side = pty.openpty()
        self.addCleanup(os.close, terminal)
        self.addCleanup(os.close, shell_side)
        os.write(terminal, "\n".join([*lines, "exit\n"]).encode())
        output = subprocess.run(
            shell,
            stdin=shell_side,
            stdout=subprocess.PIPE,
            stderr=shell_side,
            cwd=self.home,
            env=self.environment | {"TERM": "dumb"},
            start_new_session=True,
            encoding="utf-8",
            timeout=120,
        ).stdout
        self.assertEqual(dict(zip(CASES, re.findall("<<(.*)>>", output))), CASES)

    def test_bash(self) -> None:
        run("shellcheck", BASH)
        self.press_tab(["bash", "--norc", "-i"], f"source {quote(str(BASH))}")

    def test_zsh(self) -> None:
        run("zsh", "-n", ZSH)
        setup = f"fpath=({quote(str(ZSH.parent))} $fpath); autoload compinit; compinit -u"
        self.press_tab(["zsh", "-f", "-i"], setup)

    def ask_fish(self, typed: str) -> list[str]:
        script = f"set fish_complete_path {quote(str(FISH))}; complete -C {quote(typed)}"
        answer = run("fish", "--no-config", "-c", script, cwd=self.home, env=self.environment)
        return [line.split("\t")[0] for line in answer.splitlines()]

    def test_fish(self) -> None:
        self.assertEqual({typed: self.ask_fish(typed)[0] for typed in CASES}, CASES)

    def test_the_options_are_those_of_the_help(self) -> None:
        for command in re.findall(r"^  ballast ([a-z]\S*)", run(CLI, "--help"), re.MULTILINE):
            options = re.findall(r"^  (?:-\w, )?(--[\w-]+)", run(CLI, command, "--help"), re.M)
            # Fish offers an option whose value is optional once more, with "=".
            offered = [word for word in self.ask_fish(f"ballast {command} --") if word[-1] != "="]
            self.assertCountEqual(offered, options)


if __name__ == "__main__":
    main()
