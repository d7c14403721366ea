"""Three seconds of play as a Gecko profile, from cpu.txt. One frame loads an island."""

import json
import random
from collections.abc import Iterator
from itertools import groupby

from harbor import cpu, outline
from simpleperf_report import Frame

SECONDS = 3
FRAME = 1000 / 60
TICK = 0.5  # milliseconds, as all times here
LATE_FRAME = 71

# When each thread starts within a frame, and how long it works.
SHIFTS = {
    "UnityMain": (0, 8),
    "UnityGfxDeviceW": (8, 5),
    "Job.Worker 0": (1, 2.5),
    "Job.Worker 1": (2, 2),
    "FMOD mixer": (5, 1),
}

Stack = tuple[Frame, ...]


def list_loading(update: Stack) -> list[Stack]:
    parts = {
        "ParseIslandJson > Json_ReadNumber": 96,
        "ParseIslandJson > Json_ReadString": 71,
        "ParseIslandJson > Island_AddProp": 58,
        "NavGrid_Rebuild": 44,
    }
    return [
        (*update, *(Frame("libil2cpp.so", name) for name in f"Island_Load > {calls}".split(" > ")))
        for calls, n_samples in parts.items()
        for _ in range(n_samples)
    ]


def play(weights: dict[Stack, int], start: float, work: float) -> Iterator[tuple[Stack, float]]:
    """Each frame runs a sample of the stacks, in the outline's order."""
    rng, stacks, time = random.Random(start), list(weights), 0.0
    for frame in range(SECONDS * 60):
        if frame * FRAME + start < time:
            continue
        count = round(work / TICK * rng.uniform(0.85, 1.15))
        chosen = rng.choices(range(len(stacks)), list(weights.values()), k=count)
        samples = [stacks[index] for index in sorted(chosen)]
        if frame == LATE_FRAME and start == 0:
            update = next(stack for stack in stacks if stack[-1].name == "Game_Update")
            samples[:0] = list_loading(update)
        time = frame * FRAME + start
        for stack in samples:
            yield stack, round(time, 2)
            time += TICK


def describe_thread(thread: Frame, weights: dict[Stack, int]) -> dict[str, object]:
    frames: dict[Frame, int] = {}
    nodes: dict[tuple[int | None, int], int] = {}
    samples = []
    for stack, time in play(weights, *SHIFTS[thread.name]):
        node = None
        for frame in stack:
            node = nodes.setdefault((node, frames.setdefault(frame, len(frames))), len(nodes))
        samples.append([node, time])

    return {
        "name": thread.name,
        "processName": "com.example.harbor",
        "pid": cpu.PID,
        "tid": int(thread.library),
        "samples": {"schema": {"stack": 0, "time": 1}, "data": samples},
        "stackTable": {"schema": {"prefix": 0, "frame": 1}, "data": list(nodes)},
        "frameTable": {"schema": {"location": 0}, "data": [[i] for i in frames.values()]},
        "stringTable": [f"{frame.name} (in {cpu.locate(frame).library})" for frame in frames],
    }


def report() -> str:
    threads = [
        describe_thread(thread, {tuple(stack[1:]): int(figures) for stack, figures in lines})
        for thread, lines in groupby(outline.read("cpu.txt"), lambda line: line[0][0])
    ]
    profile = {"meta": {"version": 24, "interval": TICK}, "libs": [], "threads": threads}
    return json.dumps(profile, separators=(",", ":")) + "\n"
