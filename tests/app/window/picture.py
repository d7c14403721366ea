"""Screenshots, read from the file in which Xvfb keeps its screen."""

import mmap
import struct
import zlib
from pathlib import Path
from typing import NamedTuple


class Rectangle(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class Picture(NamedTuple):
    width: int
    height: int
    rgb: bytes

    def pixel(self, x: int, y: int) -> tuple[int, ...]:
        start = 3 * (y * self.width + x)
        return tuple(self.rgb[start : start + 3])

    def count_colours(self) -> int:
        """Among a sample of the pixels."""
        return len({self.rgb[start : start + 3] for start in range(0, len(self.rgb), 3 * 101)})

    def save(self, path: Path) -> None:
        """As PNG."""
        stride = 3 * self.width
        rows = (b"\0" + self.rgb[y * stride : (y + 1) * stride] for y in range(self.height))
        chunks = [
            b"IHDR" + struct.pack(">IIBBBBB", self.width, self.height, 8, 2, 0, 0, 0),
            b"IDAT" + zlib.compress(b"".join(rows)),
            b"IEND",
        ]
        with path.open("wb") as out:
            out.write(b"\x89PNG\r\n\x1a\n")
            for chunk in chunks:
                out.write(struct.pack(">I", len(chunk) - 4) + chunk)
                out.write(struct.pack(">I", zlib.crc32(chunk)))


def read_screen(path: Path, area: Rectangle) -> Picture:
    """The file is in XWD format: a header, a colour table, then four bytes a pixel."""
    with path.open("rb") as file:
        data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    header = struct.unpack_from(">25I", data)
    width, height, is_big_endian, stride = header[4], header[5], header[7], header[12]
    start = header[0] + 12 * header[19]

    left, right = max(area.x, 0), min(area.x + area.width, width)
    rows = range(max(area.y, 0), min(area.y + area.height, height))
    pixels = b"".join(
        data[start + y * stride + 4 * left : start + y * stride + 4 * right] for y in rows
    )
    rgb = bytearray(len(pixels) // 4 * 3)
    for channel, offset in enumerate((1, 2, 3) if is_big_endian else (2, 1, 0)):
        rgb[channel::3] = pixels[offset::4]
    return Picture(right - left, len(rows), bytes(rgb))
