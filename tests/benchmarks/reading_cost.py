"""CPU time and memory of reading, beside Tesseract for scans and pdftotext for a born-digital PDF.

usage: reading_cost.py MATHLIFT --scans PAGE.png... --digital BOOK.pdf
"""

from __future__ import annotations

import argparse
import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Cost:
    seconds: float = 0.0
    megabytes: float = 0.0


def cost_of(commands: list[list[str | Path]]) -> Cost:
    cost = Cost()
    for command in commands:
        environment = {**os.environ, "OMP_THREAD_LIMIT": "1"}
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            raise SystemExit(f"{command[0]} failed")
        cost.seconds += usage.ru_utime + usage.ru_stime
        cost.megabytes = max(cost.megabytes, usage.ru_maxrss / 1024)
    return cost


def compare(task: str, ours: Cost, peer_name: str, peer: Cost) -> None:
    print(
        f"{task}: mathlift {ours.seconds:.1f} CPU s and {ours.megabytes:.0f} MB; "
        f"{peer_name} {peer.seconds:.1f} CPU s and {peer.megabytes:.0f} MB; ratio {ours.seconds / peer.seconds:.2f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("mathlift", type=Path)
    parser.add_argument("--scans", type=Path, nargs="+", default=[])
    parser.add_argument("--digital", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        convert: list[str | Path] = [options.mathlift, "convert", "--to", "xml", "--jobs", "2", "--out", folder]
        if options.scans:
            ours = cost_of([[*convert, "--join", "scans", *options.scans]])
            peer = cost_of([["tesseract", scan, "stdout"] for scan in options.scans])
            compare(f"{len(options.scans)} scanned pages", ours, "Tesseract", peer)
        if options.digital:
            peer = cost_of([["pdftotext", options.digital, "-"]])
            compare(options.digital.name, cost_of([[*convert, options.digital]]), "pdftotext", peer)


if __name__ == "__main__":
    main()
