"""CPU time and memory of reading handwriting, beside those of reading printed pages.

usage: handwriting_cost.py MATHLIFT --ink FILE.inkml... --pages PAGE.png...
"""

from __future__ import annotations

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path

from handwriting_copies import Stroke, corner, inkml, strokes_of
from reading_cost import Cost, cost_of

COPIES = 12


def long_formula(files: Iterator[Path], count: int) -> list[Stroke]:
    """Formulas side by side, up to so many strokes."""
    row: list[Stroke] = []
    while len(row) < count:
        strokes = strokes_of(next(files))
        left, top = corner(row)[0] + 0.5 if row else 0, -corner(strokes)[1] / 2
        row += [[(x + left, y + top) for x, y in stroke] for stroke in strokes]
    return row[:count]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("mathlift", type=Path)
    parser.add_argument("--ink", type=Path, nargs="+", required=True)
    parser.add_argument("--pages", type=Path, nargs="+", required=True)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:

        def report(task: str, files: list[Path], *more: str) -> Cost:
            cost = cost_of([[options.mathlift, "convert", "--to", "xml", "--out", folder, *more, *files]])
            print(f"{task}: {1000 * cost.seconds / len(files):.0f} CPU ms each, {cost.megabytes:.0f} MB")
            return cost

        report(f"{len(options.pages)} printed pages", options.pages)
        report(f"{len(options.ink)} formulas", options.ink, "--formula")
        typical = sorted(options.ink, key=lambda file: len(strokes_of(file)))[len(options.ink) // 2]
        report(f"One run for one formula of {len(strokes_of(typical))} strokes", [typical], "--formula")
        for count in (30, 100, 300, 1000):
            sources, files = iter(options.ink), [Path(folder, f"{count}-{copy}.inkml") for copy in range(COPIES)]
            for file in files:
                file.write_text(inkml(long_formula(sources, count)))
            report(f"{count} strokes in one formula", files, "--formula")


if __name__ == "__main__":
    main()
