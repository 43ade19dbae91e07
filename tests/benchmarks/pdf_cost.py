"""Measures what the `pdf` format costs, beside OCRmyPDF.

    pdf_cost.py MATHLIFT SCAN.pdf [--pages 1000]

First both programs turn the scan into searchable PDF/A on one thread. Then mathlift writes two long books
from saved documents. They have the same words, and the second has far larger page images, so that
memory which grows with the images would show. Needs ocrmypdf and pdfinfo.
"""

import argparse
import hashlib
import os
import random
import re
import subprocess
import tempfile
from pathlib import Path

WORDS_ON_A_PAGE = 400


def measured(command: list[str | Path]) -> str:
    """The CPU time of a command and all that it starts, and the peak memory of the largest of them."""
    environment = {**os.environ, "OMP_THREAD_LIMIT": "1", "RTEN_NUM_THREADS": "1"}
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=environment)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise SystemExit(f"{command[0]} failed")
    return f"{usage.ru_utime + usage.ru_stime:.1f} CPU s, {usage.ru_maxrss // 1024} MB"


def compare(mathlift: Path, scan: Path, folder: Path) -> None:
    info = subprocess.run(["pdfinfo", scan], check=True, capture_output=True, text=True).stdout
    pages = int(re.findall(r"^Pages:\s+(\d+)", info, re.MULTILINE)[0])
    ours, theirs = folder / f"{scan.stem}.searchable.pdf", folder / "peer.pdf"
    runs: list[tuple[str, list[str | Path], Path]] = [
        ("mathlift", [mathlift, "convert", scan, "--to", "pdf", "--jobs", "1", "--out", folder], ours),
        ("OCRmyPDF", ["ocrmypdf", "--redo-ocr", "--jobs", "1", scan, theirs], theirs),
    ]
    for name, command, result in runs:
        cost = measured(command)
        growth = (result.stat().st_size - scan.stat().st_size) / pages / 1000
        print(f"{name}, {pages} pages: {cost}, grown by {growth:.1f} KB a page")


def write_scan(path: Path, pages: int, side: int) -> None:
    """A PDF whose pages are each a grey square of noise, `side` pixels wide."""
    chance, offsets = random.Random(1), list[int]()
    with path.open("wb") as out:

        def add(entries: str, data: bytes | None = None) -> None:
            offsets.append(out.tell())
            stream = b">>" if data is None else b"/Length %d>>stream\n%s\nendstream" % (len(data), data)
            out.write(b"%d 0 obj\n<<%s%s\nendobj\n" % (len(offsets), entries.encode(), stream))

        out.write(b"%PDF-1.4\n")
        add("/Type/Catalog/Pages 2 0 R")
        kids = " ".join(f"{4 + 2 * page} 0 R" for page in range(pages))
        add(f"/Type/Pages/MediaBox[0 0 600 600]/Count {pages}/Kids[{kids}]")
        add("", b"600 0 0 600 0 0 cm /Im Do")
        for page in range(pages):
            add(f"/Type/Page/Parent 2 0 R/Contents 3 0 R/Resources<</XObject<</Im {5 + 2 * page} 0 R>>>>")
            image = f"/Subtype/Image/Width {side}/Height {side}/ColorSpace/DeviceGray/BitsPerComponent 8"
            add(image, chance.randbytes(side * side))
        start, count = out.tell(), len(offsets) + 1
        out.write(b"xref\n0 %d\n0000000000 65535 f \n" % count)
        out.writelines(b"%010d 00000 n \n" % offset for offset in offsets)
        out.write(b"trailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n" % (count, start))


def write_document(path: Path, scan: Path, pages: int) -> None:
    with scan.open("rb") as source:
        digest = hashlib.file_digest(source, "sha256").hexdigest()
    with path.open("w") as out:
        out.write(f'<document xmlns="urn:mathlift:document" version="1"><source path="{scan.name}" sha256="{digest}"/>')
        out.writelines(f'<page source="1" index="{page + 1}" width="600" height="600"/>' for page in range(pages))
        out.write("<body>")
        for page in range(1, pages + 1):
            corners = [(50 + 40 * (word % 12), 50 + 12 * (word // 12)) for word in range(WORDS_ON_A_PAGE)]
            words = " ".join(f'<w at="{page} {x} {y} {x + 36} {y + 7}">number</w>' for x, y in corners)
            out.write(f"<p>{words}</p>\n")
        out.write("</body></document>")


def long_books(mathlift: Path, pages: int, folder: Path) -> None:
    scan, saved = folder / "long.pdf", folder / "book.xml"
    for side in (100, 1000):
        write_scan(scan, pages, side)
        write_document(saved, scan, pages)
        cost = measured([mathlift, "convert", saved, "--to", "pdf", "--out", folder])
        print(f"mathlift, {pages} saved pages over {scan.stat().st_size // 10**6} MB of images: {cost}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("mathlift", type=Path)
    parser.add_argument("scan", type=Path)
    parser.add_argument("--pages", type=int, default=1000, help="of each long book")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        compare(arguments.mathlift.resolve(), arguments.scan, Path(folder))
        long_books(arguments.mathlift.resolve(), arguments.pages, Path(folder))


if __name__ == "__main__":
    main()
