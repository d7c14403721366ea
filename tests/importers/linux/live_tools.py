#!/usr/bin/env python3
"""Usage: live_tools.py BALLAST GRANARY

Runs granary.c under the tools that are installed, and compares Ballast with their own reports.
"""

import ctypes.util
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

BALLAST, GRANARY = (os.path.abspath(path) for path in sys.argv[1:3])
TCMALLOC = ctypes.util.find_library("tcmalloc_minimal") or ""
ROW = 1000 * 3000


def run(*command: str | Path, preload: str = "") -> subprocess.CompletedProcess[str]:
    environment = {**os.environ, "LC_ALL": "C", "LD_PRELOAD": preload}
    return subprocess.run(
        command, input="", capture_output=True, check=True, text=True, env=environment
    )


def run_pmap(options: str, pid: int) -> str:
    """A report that agrees with itself.

    The totals of -X and -XX come from another reading than their rows, and PSS moves in between
    when any process that shares a library starts or ends.
    """
    for _ in range(100):
        report = run("pmap", options, str(pid)).stdout
        _, names, *rows, _, totals = (line.split() for line in report.splitlines())
        if "Pss" not in names:
            return report
        column = names.index("Pss")
        if sum(int(row[column]) for row in rows) == int(totals[column - names.index("Size")]):
            return report
    raise AssertionError(f"pmap's rows never add up to its total:\n{report}")


class LiveTools(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def ask(self, command: str, capture: Path, *options: str) -> Any:
        result = run(BALLAST, command, capture, "--json", *options)
        self.assertRegex(result.stderr, r"^(.*warning: .*4 GiB.*\n)?$")
        return json.loads(result.stdout)

    def read_totals(self, text: str) -> Any:
        (self.folder / "capture").write_text(text)
        return self.ask("info", self.folder / "capture")["totals"]

    def read_own_bytes(self, capture: Path, name: str, metric: str) -> Any:
        rows = self.ask("top", capture, "--metric", metric)["rows"]
        return next(row["self"] for row in rows if row["name"] == name)

    def find(self, pattern: str, text: str) -> int:
        return int(re.findall(pattern, text)[0].replace(",", ""))

    def test_glibc(self) -> None:
        # malloc_info counts a flag bit into the size of each free chunk.
        for form, slack in (("text", 0), ("xml", 1100)):
            result = run(GRANARY, form)
            in_use, system = map(int, result.stdout.split())
            totals = self.read_totals(result.stderr)
            self.assertEqual(totals["system"], system)
            self.assertAlmostEqual(totals["in_use"], in_use, delta=slack)
            self.assertGreater(totals["free"], ROW)

    @unittest.skipUnless(TCMALLOC, "tcmalloc is not installed")
    def test_tcmalloc(self) -> None:
        result = run(GRANARY, preload=TCMALLOC)
        totals = self.read_totals(result.stderr)
        self.assertEqual(totals["system"], self.find(r"(\d+) .*Actual memory", result.stderr))
        # The report has a buffer of its own.
        self.assertAlmostEqual(totals["in_use"], int(result.stdout.split()[0]), delta=32768)

    @unittest.skipUnless(shutil.which("pmap"), "pmap is not installed")
    def test_mappings(self) -> None:
        pipe = subprocess.PIPE
        with subprocess.Popen([GRANARY], stdin=pipe, stdout=pipe, stderr=pipe) as process:
            assert process.stdout is not None
            process.stdout.readline()
            texts = [Path(f"/proc/{process.pid}/smaps").read_text()]
            for options in ("-XX", "-X", "-d", "-p", "-x"):
                texts.append(run_pmap(options, process.pid))

        stated = [int(cell) * 1024 for cell in texts[-1].split()[-3:]]
        totals = [self.read_totals(text) for text in texts]
        self.assertEqual([totals[-1][name] for name in ("virtual", "resident", "dirty")], stated)
        self.assertEqual({each["virtual"] for each in totals}, {stated[0]})
        # The program may touch a few more pages on its way to waiting.
        for each in totals[:3]:
            self.assertAlmostEqual(each["resident"], stated[1], delta=stated[1] // 10)

    @unittest.skipUnless(shutil.which("ms_print"), "valgrind is not installed")
    def test_massif(self) -> None:
        capture = self.folder / "massif"
        run("valgrind", "--tool=massif", f"--massif-out-file={capture}", GRANARY)
        report = run("ms_print", capture).stdout
        peak = self.find(r"(\d+) \(peak\)", report)
        stated = self.find(rf"\n *{peak} +[\d,]+ +[\d,]+ +([\d,]+)", report)
        self.assertEqual(self.ask("info", capture)["totals"]["bytes"], stated)
        self.assertEqual(self.read_own_bytes(capture, "fill", "bytes"), ROW)

    @unittest.skipUnless(shutil.which("heaptrack"), "heaptrack is not installed")
    @unittest.skipIf(shutil.which("heaptrack_gui"), "heaptrack would open its window")
    def test_heaptrack(self) -> None:
        run("heaptrack", "-o", self.folder / "run", GRANARY)
        (capture,) = self.folder.iterdir()
        report = run("heaptrack_print", capture).stdout
        totals = self.ask("info", capture)["totals"]
        self.assertEqual(totals["allocations"], self.find(r"allocation functions: (\d+)", report))
        self.assertIn(f"peak heap memory consumption: {totals['peak'] / 1e6:.2f}M", report)
        self.assertEqual(self.read_own_bytes(capture, "fill", "leaked"), ROW)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1], verbosity=2)
