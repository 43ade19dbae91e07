#!/usr/bin/env python3
"""Measures the reading of braille beside liblouis's back-translation.

words: how many words of our prose liblouis gives too. The rest of both are listed.
speed: CPU time for one file, and for that file many times over.
"""

import argparse
import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

from braille_speed import NAMESPACE, measure

WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")
PAGE_NUMBER = re.compile(r" {3,}\S+$")
# What liblouis gives for cells that it cannot read.
UNREAD = re.compile(r"\\\d+/")


def back_translation(table: str) -> list[str]:
    return ["lou_translate", "--backward", f"en-us-brf.dis,{table}"]


def our_words(program: str, brf: Path, folder: str) -> Counter[str]:
    subprocess.run(
        [program, "convert", brf, "--to", "xml", "--out", folder, "--force"], capture_output=True, check=True
    )
    body = ElementTree.parse(Path(folder, f"{brf.stem}.xml")).getroot().find(f"{NAMESPACE}body")
    assert body is not None
    for element in body.iter():
        if element.tag != f"{NAMESPACE}w":
            element.text, element.tail = " ", " "
    return Counter(WORD.findall("".join(body.itertext()).replace("’", "'")))


def their_words(brf: Path, table: str, has_heads: bool) -> Counter[str]:
    """liblouis knows nothing of pages, so it is given the text without their numbers and heads, as one line."""
    pages = [page.strip("\r\n").splitlines() for page in brf.read_text().upper().split("\f") if page.strip()]
    lines = []
    for page in pages:
        page[0], page[-1] = "" if has_heads else PAGE_NUMBER.sub("", page[0]), PAGE_NUMBER.sub("", page[-1])
        lines += page
    cells = " ".join(word for word in " ".join(lines).split() if not re.search(r"([7G=3\"-])\1{4}", word))
    # It takes 2,048 cells at a time, and a backslash as an escape.
    chunks = re.findall(r"\S.{0,999}(?= |$)", cells)
    text = "\n".join(chunks).replace("\\", "\\\\") + "\n"
    done = subprocess.run(back_translation(table), input=text, capture_output=True, text=True, check=True)
    return Counter(WORD.findall(UNREAD.sub(" ", done.stdout).replace("’", "'")))


def words(arguments: argparse.Namespace) -> None:
    for brf in arguments.files:
        with tempfile.TemporaryDirectory() as folder:
            ours = our_words(arguments.program, brf, folder)
        theirs = their_words(brf, "en-ueb-g1.ctb" if arguments.uncontracted else "en-ueb-g2.ctb", arguments.heads)
        print(f"{brf.name}: {ours.total()} words, agreeing: {100 * (ours & theirs).total() / ours.total():.2f}%")
        print("  only ours:", *(ours - theirs).elements())
        print("  only liblouis's, with what it makes of mathematics:", *(theirs - ours).elements())


def speed(arguments: argparse.Namespace) -> None:
    for brf in arguments.files:
        for times in (1, arguments.times):
            with tempfile.TemporaryDirectory() as folder:
                long, escaped = Path(folder, "long.brf"), Path(folder, "escaped.txt")
                long.write_bytes(brf.read_bytes() * times)
                escaped.write_text(long.read_text().replace("\\", "\\\\").replace("\f", ""))
                theirs, _ = measure(back_translation("en-ueb-g2.ctb"), escaped)
                ours, memory = measure([arguments.program, "convert", str(long), "--to", "xml", "--out", folder], long)
                size = long.stat().st_size // 1000
                print(f"{brf.name}, {size} kB: {ours:.2f} CPU s and {memory:.0f} MB; lou_translate {theirs:.2f} CPU s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=["words", "speed"])
    parser.add_argument("program")
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--uncontracted", action="store_true")
    parser.add_argument("--heads", action="store_true", help="the first line of each page is a running head")
    parser.add_argument("--times", type=int, default=8)
    arguments = parser.parse_args()
    {"words": words, "speed": speed}[arguments.measure](arguments)


if __name__ == "__main__":
    main()
