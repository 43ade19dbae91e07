"""CPU time and memory of reading, beside Tesseract for scans and pdftotext for a born-digital PDF.

usage: reading_cost.py MATHLIFT --scans PAGE.png... --digital BOOK.pdf --growth PAGE.pdf

--growth binds copies of one scanned page into books of 100 and 1,000 pages, with qpdf.
"""

from __future__ import annotations

import argparse
import os
import shutil
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Cost:
    seconds: float = 0.0
    megabytes: float = 0.0
    waited: float = 0.0


def cost_of(commands: list[list[str | Path]]) -> Cost:
    cost, start = Cost(), time.monotonic()
    for command in commands:
        environment = {**os.environ, "OMP_THREAD_LIMIT": "1"}
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            raise SystemExit(f"{command[0]} failed")
        cost.seconds += usage.ru_utime + usage.ru_stime
        cost.megabytes = max(cost.megabytes, usage.ru_maxrss / 1024)
    cost.waited = time.monotonic() - start
    return cost


def compare(task: str, ours: Cost, peer_name: str, peer: Cost) -> None:
    print(
        f"{task}: mathlift {ours.seconds:.1f} CPU s and {ours.megabytes:.0f} MB; "
        f"{peer_name} {peer.seconds:.1f} CPU s and {peer.megabytes:.0f} MB; ratio {ours.seconds / peer.seconds:.2f}"
    )


def bound(page: Path, count: int, folder: Path) -> Path:
    copies = [shutil.copyfile(page, folder / f"copy{number}.pdf") for number in range(count)]
    subprocess.run(["qpdf", "--empty", "--pages", *copies, "--", folder / f"{count}.pdf"], check=True)
    return folder / f"{count}.pdf"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("mathlift", type=Path)
    parser.add_argument("--scans", type=Path, nargs="+", default=[])
    parser.add_argument("--digital", type=Path)
    parser.add_argument("--growth", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        convert: list[str | Path] = [options.mathlift, "convert", "--to", "xml", "--out", folder, "--jobs", "2"]
        if options.scans:
            ours = cost_of([[*convert, "--join", "scans", *options.scans]])
            peer = cost_of([["tesseract", scan, "stdout"] for scan in options.scans])
            compare(f"{len(options.scans)} scanned pages", ours, "Tesseract", peer)
            alone = cost_of([[*convert[:-1], "1", "--join", "scans", *options.scans]])
            print(f"Two jobs are {alone.waited / ours.waited:.2f} times as fast as one")
        for count in [100, 1000] if options.growth else []:
            cost = cost_of([[*convert, bound(options.growth, count, Path(folder))]])
            print(f"{count} pages: {cost.seconds / count:.3f} CPU s a page, {cost.megabytes:.0f} MB")
        if options.digital:
            peer = cost_of([["pdftotext", options.digital, "-"]])
            compare(options.digital.name, cost_of([[*convert, options.digital]]), "pdftotext", peer)


if __name__ == "__main__":
    main()
