"""Measures how well searchable PDFs give back the words of their saved documents.

    measure.py [--show] DOCUMENT.xml...

Each STEM.searchable.pdf must be beside its STEM.xml. Prints one figure a line, in per cent over all the files:
for each extractor, the words found whole and in order; and `boxes`, the words whose box in Poppler
and the box of their ink share at least 0.7 of their union.
"""

import argparse
import difflib
import html
import re
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

Box = tuple[float, float, float, float]

NAMESPACE = "{urn:mathlift:document}"
LEAST_OVERLAP = 0.7
LONGER_SIDE_IN_PIXELS = 2400
EXTRACTORS = {
    "poppler": ["pdftotext", "{}", "-"],
    "poppler-raw": ["pdftotext", "-raw", "{}", "-"],
    "mupdf": ["mutool", "draw", "-q", "-F", "text", "-o", "-", "{}"],
    "pdf.js": ["node", str(Path(__file__).with_name("pdfjs_text.mjs")), "{}"],
}


@dataclass
class Word:
    text: str
    box: Box


def output(command: list[str]) -> bytes:
    return subprocess.run(command, check=True, capture_output=True).stdout


def words_by_page(root: ElementTree.Element) -> list[list[Word]]:
    """A hyphenated word counts at the larger of its places."""
    pages: list[list[Word]] = [[] for _ in root.iter(f"{NAMESPACE}page")]
    for figure in root.iter(f"{NAMESPACE}figure"):
        # The caption is saved first, and read last.
        figure[:] = sorted(figure, key=lambda part: part.tag == f"{NAMESPACE}caption")
    for word in root.findall(f"{NAMESPACE}body//{NAMESPACE}w[@at]"):
        places = [[float(number) for number in place.split()] for place in word.attrib["at"].split(",")]
        page, left, top, right, bottom = max(places, key=lambda place: (place[3] - place[1]) * (place[4] - place[2]))
        pages[int(page) - 1].append(Word(word.text or "", (left, top, right, bottom)))
    return pages


def tokens(text: str) -> list[str]:
    """Words without the punctuation round them. Punctuation alone is not a word."""
    return re.findall(r"[^\W_]+", text)


def missed(expected: list[str], found: list[str]) -> list[str]:
    changes = difflib.SequenceMatcher(None, expected, found, autojunk=False).get_opcodes()
    return [word for kind, start, end, _, _ in changes if kind != "equal" for word in expected[start:end]]


def area(box: Box) -> float:
    return max(box[2] - box[0], 0) * max(box[3] - box[1], 0)


def overlap(a: Box, b: Box) -> float:
    shared = area((max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])))
    return shared / (area(a) + area(b) - shared) if shared else 0.0


def ink_boxes(pdf: Path, number: int, longer_side: float, words: list[Word]) -> list[Box]:
    """The box of the dark pixels in each word's place."""
    page = ["-f", str(number), "-l", str(number), "-cropbox", "-scale-to", str(LONGER_SIDE_IN_PIXELS)]
    _, size, _, pixels = output(["pdftoppm", "-gray", *page, str(pdf)]).split(b"\n", 3)
    width, scale = int(size.split()[0]), LONGER_SIDE_IN_PIXELS / longer_side
    paper = sorted(pixels[::997])[len(pixels) // 997 // 2]
    dark = pixels.translate(bytes(int(grey < 0.75 * paper) for grey in range(256)))
    boxes: list[Box] = []
    for word in words:
        left, top, right, bottom = (max(round(edge * scale), 0) for edge in word.box)
        rows = {y: row for y in range(top, bottom) if 1 in (row := dark[y * width + left : y * width + right])}
        if rows:
            start, end = min(row.index(1) for row in rows.values()), max(row.rindex(1) for row in rows.values()) + 1
            left, top, right, bottom = left + start, min(rows), left + end, max(rows) + 1
        boxes.append((left / scale, top / scale, right / scale, bottom / scale))
    return boxes


def poppler_boxes(pdf: Path) -> list[list[Word]]:
    listing = output(["pdftotext", "-cropbox", "-bbox", str(pdf), "-"]).decode()
    word = re.compile(r'<word xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)</word>')
    return [
        [Word(html.unescape(text), (float(a), float(b), float(c), float(d))) for a, b, c, d, text in word.findall(page)]
        for page in listing.split("<page ")[1:]
    ]


def misses(document: Path) -> list[tuple[str, int, int, list[str]]]:
    """For each figure and page: the figure, the page, how many words were looked for, and those not found."""
    root, pdf = ElementTree.parse(document).getroot(), document.with_suffix(".searchable.pdf")
    pages, results = words_by_page(root), []
    for name, command in EXTRACTORS.items():
        texts = output([part.format(pdf) for part in command]).decode().split("\f")
        for number, (words, text) in enumerate(zip(pages, texts[:-1], strict=True), 1):
            expected = [token for word in words for token in tokens(word.text)]
            results.append((name, number, len(expected), missed(expected, tokens(text))))
    sizes = [max(float(page.attrib["width"]), float(page.attrib["height"])) for page in root.iter(f"{NAMESPACE}page")]
    for number, (words, found, size) in enumerate(zip(pages, poppler_boxes(pdf), sizes, strict=True), 1):
        words = [word for word in words if tokens(word.text)]
        astray = [
            word.text
            for word, ink in zip(words, ink_boxes(pdf, number, size, words), strict=True)
            if not any(word.text in other.text and overlap(ink, other.box) >= LEAST_OVERLAP for other in found)
        ]
        results.append(("boxes", number, len(words), astray))
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("documents", nargs="+", type=Path)
    parser.add_argument("--show", action="store_true", help="list the misses on standard error")
    arguments = parser.parse_args()
    sought: Counter[str] = Counter()
    lost: Counter[str] = Counter()
    for document in arguments.documents:
        for name, page, count, words in misses(document):
            sought[name] += count
            lost[name] += len(words)
            if arguments.show and words:
                print(f"{document.stem} page {page}, {name}, {len(words)} of {count}:", *words[:20], file=sys.stderr)
    for name, count in sought.items():
        print(f"{name} {100 - 100 * lost[name] / count:.2f} of {count}")


if __name__ == "__main__":
    main()
