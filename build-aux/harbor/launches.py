"""Ten launches of Harbor, as DYLD_PRINT_STATISTICS prints them. The first is a cold one."""

import random


def _line(label: str, time: float, total: float) -> str:
    return f"{label:>27}: {time:6.2f} milliseconds ({time / total * 100:.1f}%)\n"


def report(is_next: bool) -> str:
    """The next build links its frameworks statically, and starts its analytics later."""
    chance = random.Random(2 if is_next else 1)

    def vary(time: float) -> float:
        return round(time * (0.92 + 0.16 * chance.random()), 2)

    text = ""
    for launch in range(10):
        cold = launch == 0
        phases = {
            "dylib loading time": vary((118 if is_next else 204) * (2.1 if cold else 1)),
            "rebase/binding time": vary((54 if is_next else 58) * (1.6 if cold else 1)),
            "ObjC setup time": vary(47),
        }
        images = {
            "libSystem.B.dylib": vary(19),
            "TideAnalytics": vary(21 if is_next else 88),
            "Harbor": vary(104 if is_next else 92),
        }
        phases["initializer time"] = sum(images.values()) + vary(9)
        total = sum(phases.values())

        text += f"Total pre-main time: {total:.2f} milliseconds (100.0%)\n"
        text += "".join(_line(name, time, total) for name, time in phases.items())
        text += "           slowest intializers :\n"
        text += "".join(_line(f"{name:>30} ", time, total) for name, time in images.items())
        text += "\n"
    return text
