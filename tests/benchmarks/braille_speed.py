#!/usr/bin/env python3
"""Times a saved document's way to braille volumes, beside lou_translate over its plain text.

tests/benchmarks/braille_speed.py target/release/mathlift BOOK.xml [OPTION...]
"""

import os
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path
from xml.etree import ElementTree

NAMESPACE = "{urn:mathlift:document}"


def plain_text(book: Path) -> str:
    """The words of the body, and the bare symbols of its formulas."""
    body = ElementTree.parse(book).getroot().find(f"{NAMESPACE}body")
    assert body is not None
    for image in body.iter(f"{NAMESPACE}image"):
        image.text = ""
    words = " ".join("".join(block.itertext()) for block in body).replace("\\", "\\\\")
    return "\n".join(textwrap.wrap(words, 200)) + "\n"


def measure(command: list[str], text: Path) -> tuple[float, float]:
    """CPU seconds and the most memory in MB."""
    with text.open() as source:
        process = subprocess.Popen(command, stdin=source, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{command[0]} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    program, book, *options = sys.argv[1:]
    with tempfile.TemporaryDirectory() as folder:
        text = Path(folder, "plain.txt")
        text.write_text(plain_text(Path(book)))
        theirs, _ = measure(["lou_translate", "en-ueb-g2.ctb"], text)
        ours, memory = measure([program, "convert", book, "--to", "brf", "--out", folder, *options], text)
        volumes = [volume.read_bytes().count(b"\f") for volume in sorted(Path(folder).glob("*.brf"))]
        print(f"lou_translate: {len(text.read_text().split())} words in {theirs:.2f} CPU s")
    print(f"mathlift: {sum(volumes)} pages in {len(volumes)} volumes, {ours:.2f} CPU s, {memory:.0f} MB")
    print(f"that is {ours / theirs:.1f} runs of lou_translate")


if __name__ == "__main__":
    main()
