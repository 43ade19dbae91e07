"""Makes a changed copy of a scored set of pen-written formulas.

usage: handwriting_copies.py KIND SET OUT [--lines N] [--every N]
needs: pip install pillow
"""

from __future__ import annotations

import argparse
import random
import statistics
from collections.abc import Callable
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image, ImageChops, ImageDraw, ImageFilter

Stroke = list[tuple[float, float]]
# Pillow draws no soft edges, so pictures are drawn larger and then reduced.
FINENESS = 3


def strokes_of(path: Path) -> list[Stroke]:
    """Moved to the origin, and scaled so that a usual stroke is 1 large."""
    traces = ElementTree.parse(path).iterfind(".//{*}trace")
    points = [[point.split() for point in (trace.text or "").split(",")] for trace in traces]
    strokes = [[(float(values[0]), float(values[1])) for values in trace] for trace in points]
    size = statistics.median(max(max(axis) - min(axis) for axis in zip(*own, strict=True)) for own in strokes) or 1
    left, top = (min(point[axis] for stroke in strokes for point in stroke) for axis in (0, 1))
    return [[((x - left) / size, (y - top) / size) for x, y in stroke] for stroke in strokes]


def corner(strokes: list[Stroke]) -> tuple[float, float]:
    return max(x for stroke in strokes for x, _ in stroke), max(y for stroke in strokes for _, y in stroke)


def stacked(lines: list[list[Stroke]], rng: random.Random) -> list[Stroke]:
    sheet = lines[0]
    for line in lines[1:]:
        left, top = rng.uniform(0, 3), corner(sheet)[1] + rng.uniform(0.3, 1.5)
        sheet = sheet + [[(x + left, y + top) for x, y in stroke] for stroke in line]
    return sheet


def inkml(strokes: list[Stroke]) -> str:
    traces = ("<trace>" + ",".join(f"{x:.7g} {y:.7g}" for x, y in stroke) + "</trace>" for stroke in strokes)
    return f'<ink xmlns="http://www.w3.org/2003/InkML">{"".join(traces)}</ink>'


def shuffled(strokes: list[Stroke], rng: random.Random) -> str:
    return inkml([stroke[:: rng.choice([1, -1])] for stroke in rng.sample(strokes, len(strokes))])


def scaled(strokes: list[Stroke], rng: random.Random) -> str:
    factor = 10 ** rng.uniform(-3, 5)
    return inkml([[((x - 7) * factor, (y + 3) * factor) for x, y in stroke] for stroke in strokes])


def drawn(strokes: list[Stroke], rng: random.Random) -> Image.Image:
    """Black on white, with letters of 30 to 70 pixels and a pen of 2 to 4."""
    letter, pen = FINENESS * rng.uniform(30, 70), FINENESS * rng.randint(2, 4)
    width, height = corner(strokes)
    letter = min(letter, FINENESS * 2500 / max(width, height, 1))
    image = Image.new("L", (int((width + 1) * letter), int((height + 1) * letter)), 255)
    canvas = ImageDraw.Draw(image)
    for stroke in strokes:
        points = [((x + 0.5) * letter, (y + 0.5) * letter) for x, y in stroke]
        canvas.line(points, fill=0, width=pen)
        for point in points:
            canvas.circle(point, pen / 2 - 0.5, fill=0)
    return image.reduce(FINENESS)


def ruled(strokes: list[Stroke], rng: random.Random) -> Image.Image:
    """As if photographed on ruled or squared paper: tilted, shaded, blurred and grainy."""
    ink = drawn(strokes, rng).rotate(rng.uniform(-2, 2), Image.Resampling.BICUBIC, expand=True, fillcolor=255)
    side = 2 * max(ink.size)
    paper = Image.new("L", (side, side), 255)
    tone, gap, is_squared = rng.randint(110, 200), rng.randint(45, 90), rng.random() < 0.25
    for at in range(rng.randrange(gap), side, gap):
        ImageDraw.Draw(paper).line([(0, at), (side, at)], fill=tone, width=2)
    if is_squared:
        paper = ImageChops.darker(paper, paper.transpose(Image.Transpose.TRANSPOSE))
    left, top = (side - ink.width) // 2, (side - ink.height) // 2
    paper = paper.rotate(rng.uniform(-2, 2), Image.Resampling.BICUBIC).crop(
        (left, top, left + ink.width, top + ink.height)
    )
    light = Image.linear_gradient("L").rotate(90).resize(ink.size).point(lambda value: 235 - value // 4)
    photo = ImageChops.multiply(ImageChops.multiply(ink.point(lambda value: 40 + value * 215 // 255), paper), light)
    grain = Image.frombytes("L", ink.size, rng.randbytes(ink.width * ink.height)).point(lambda value: value // 20)
    return ImageChops.add(photo.filter(ImageFilter.GaussianBlur(0.6)), grain)


KINDS: dict[str, Callable[[list[Stroke], random.Random], str | Image.Image]] = {
    kind.__name__: kind for kind in (shuffled, scaled, drawn, ruled)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kind", choices=KINDS)
    parser.add_argument("set", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--lines", type=int, default=1, help="put so many formulas on each sheet")
    parser.add_argument("--every", type=int, default=1, help="take only every Nth formula")
    options = parser.parse_args()
    for folder in ("inputs", "truth"):
        (options.out / folder).mkdir(parents=True, exist_ok=True)
    names = sorted(file.stem for file in (options.set / "inputs").iterdir())[:: options.every]
    for at in range(0, len(names), options.lines):
        name, own, rng = names[at], names[at : at + options.lines], random.Random(names[at])
        sheet = stacked([strokes_of(options.set / f"inputs/{line}.inkml") for line in own], rng)
        copy = KINDS[options.kind](sheet, rng)
        if isinstance(copy, str):
            (options.out / f"inputs/{name}.inkml").write_text(copy)
        else:
            copy.save(options.out / f"inputs/{name}.png", compress_level=1)
        truths = [(options.set / f"truth/{line}.html").read_bytes() for line in own]
        (options.out / f"truth/{name}.html").write_bytes(b"".join(truths))


if __name__ == "__main__":
    main()
