"""How the CPU time and memory of each reader, writer and interface grow from a small book to a large one.

usage: format_growth.py MATHLIFT LIBRARY SMALL.tex LARGE.tex

LIBRARY is the example `convert` of mathlift-pipeline. Talking books get no audio.
needs: pandoc, pdflatex, mutool
"""

from __future__ import annotations

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from reading_cost import Cost, cost_of

WRITERS = ["html", "tex", "md", "docx", "py", "brf", "pef", "ebrl", "proof", "tactile", "daisy3", "daisy202", "epub"]
READERS = ["xml", "html", "md", "txt", "docx", "pptx", "epub", "daisy3", "brf", "pdf"]
# What each interface is asked for.
JOB = ["html", "docx", "brf", "epub"]
# So many bytes of LaTeX give one scanned page, since the whole book would take too long.
BYTES_FOR_A_SCAN = 88_000


def in_review(mathlift: str, saved: Path) -> Cost:
    """Opens the document, and exports it."""
    server = subprocess.Popen([mathlift, "review", saved, "--no-browser"], stdout=subprocess.PIPE, text=True)
    assert server.stdout is not None
    address, opener = server.stdout.readline().split()[-1], urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def ask(**question: object) -> Any:
        return json.load(opener.open(address + "desk", json.dumps({"work": 0, **question}).encode()))

    ask(ask="export", choices={"formats": JOB, "audio": False})
    while not (job := ask(ask="job"))["isOver"]:
        time.sleep(0.1)
    assert not job["hasFailed"], job
    server.send_signal(signal.SIGTERM)
    usage = os.wait4(server.pid, 0)[2]
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def costs(mathlift: str, library: str, source: Path, folder: Path) -> Iterator[tuple[str, Cost]]:
    def convert(path: Path, formats: str, out: str, *options: str) -> Cost:
        return cost_of([[mathlift, "convert", path, "--to", formats, "--no-audio", "--out", folder / out, *options]])

    def run(*command: str | Path) -> None:
        subprocess.run(command, cwd=folder, capture_output=True, check=False)

    yield "read tex", convert(source, "xml", ".", "--join", "book")
    book = folder / "book.xml"
    for writer in WRITERS:
        yield f"write {writer}", convert(book, writer, ".")
    convert(book, "brf", "whole", "--unpaginated")
    shutil.copy(folder / "whole/book.brf", folder)
    shutil.copy(folder / "book.md", folder / "book.txt")
    run("pandoc", "book.md", "--slide-level=3", "--output", "book.pptx")
    run("pdflatex", "-interaction=batchmode", "book.tex")
    for reader in READERS:
        yield f"read {reader}", convert(book.with_suffix(f".{reader}"), "xml", reader)
    yield "write pdf", convert(folder / "pdf/book.xml", "pdf", "pdf")
    (folder / "scan").mkdir()
    last = 2 + round(source.stat().st_size / BYTES_FOR_A_SCAN)
    run("mutool", "draw", "-r", "300", "-c", "gray", "-o", "scan/%d.png", "book.pdf", f"3-{last}")
    yield "read scan", convert(folder / "scan", "xml", "scanned")

    formats, shelf = ",".join(JOB), folder / "shelf"
    shelf.mkdir()
    word = Path(shutil.copy(book.with_suffix(".docx"), shelf))
    (folder / "silent.toml").write_text("no-audio = true")
    batch: list[str | Path] = [mathlift, "batch", shelf, folder / "batch", "--settings", folder / "silent.toml"]
    yield "convert", convert(word, formats, "convert")
    yield "batch", cost_of([[*batch, "--typed", "--to", formats]])
    yield "review", in_review(mathlift, folder / "docx/book.xml")
    yield "library", cost_of([[library, word, folder / "library", *JOB]])


def main() -> None:
    mathlift, library, *books = sys.argv[1:]
    small, large = map(Path, books)
    print(f"The large book is {large.stat().st_size / small.stat().st_size:.1f} times the small one.")
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
        runs = costs(mathlift, library, small, Path(one)), costs(mathlift, library, large, Path(other))
        for (task, less), (_, more) in zip(*runs, strict=True):
            growth = f"{less.seconds:.2f} to {more.seconds:.2f} CPU s, {more.seconds / less.seconds:.1f} times"
            print(f"{task}: {growth}; {less.megabytes:.0f} to {more.megabytes:.0f} MB", flush=True)


if __name__ == "__main__":
    main()
