"""Draws sentences and formulas from saved documents, and has mathlift speak them."""

import os
import random
import re
import subprocess
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.sax.saxutils import escape

NAMESPACE = "urn:mathlift:document"
SENTENCE = re.compile(r"(?<=[a-z]{2}\. )[A-Z][A-Za-z0-9 ,;:'’-]+[a-z]{2}\.(?= [A-Z]| $)")


class Clip(NamedTuple):
    # The text, or a formula's alternative text.
    words: str
    is_formula: bool
    file: Path
    begin: float
    end: float


def name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def prose(element: Element) -> str:
    """With # for whatever is not a sure word, so that no sentence is drawn across it."""
    if name(element) not in ("p", "w", "link") or "certainty" in element.attrib:
        return "#"
    return (element.text or "") + "".join(prose(child) + (child.tail or "") for child in element)


def sentences(documents: list[Path], count: int, seed: int) -> list[str]:
    """Whole sentences of 8 to 25 words, with no formula."""
    paragraphs = (each for path in documents for each in ElementTree.parse(path).iter() if name(each) == "p")
    found = {match for each in paragraphs for match in SENTENCE.findall(f"so. {' '.join(prose(each).split())} ")}
    pool = sorted(sentence for sentence in found if 8 <= len(sentence.split()) <= 25)
    return random.Random(seed).sample(pool, count)


def formulas(documents: list[Path], count: int, seed: int) -> list[str]:
    """The markup of sure formulas of 3 to 15 symbols."""
    ElementTree.register_namespace("", NAMESPACE)
    found = set[str]()
    for formula in (each for path in documents for each in ElementTree.parse(path).iter() if name(each) == "formula"):
        if "certainty" not in formula.attrib and 3 <= sum(len(part) == 0 for part in formula.iter()) <= 15:
            found.add("".join(ElementTree.tostring(part, encoding="unicode") for part in formula))
    return random.Random(seed).sample(sorted(found), count)


def write_document(path: Path, sentences: list[str], formulas: list[str]) -> None:
    blocks = [f"<p>{escape(sentence)}</p>" for sentence in sentences]
    blocks += [f'<display><row punctuation="."><formula>{each}</formula></row></display>' for each in formulas]
    path.write_text(f'<document xmlns="{NAMESPACE}" version="1"><facts/><body>{"".join(blocks)}</body></document>')


def convert(program: str, document: Path, options: list[str], cache: Path | None = None) -> Path:
    """Returns the DAISY 3 book, which lies beside the document."""
    command = [program, "convert", str(document), "--to", "daisy3", "--out", str(document.parent), *options]
    environment = os.environ | ({"MATHLIFT_CACHE": str(cache)} if cache else {})
    subprocess.run(command, check=True, env=environment, stdout=subprocess.DEVNULL)
    return document.with_suffix(".daisy3")


def clips(book: Path) -> list[Clip]:
    """In the order of playing, without the title."""
    text = (book / "book.xml").read_text()
    elements = {each.get("id"): each for each in ElementTree.fromstring(text[text.index("<dtbook") :]).iter()}
    found = []
    for smil in sorted(book.glob("*.smil")):
        for shown, audio in (each for each in ElementTree.parse(smil).iter() if name(each) == "par"):
            element = elements[shown.attrib["src"].partition("#")[2]]
            words = element.get("alttext") or "".join(element.itertext())
            begin, end = (seconds(audio.attrib[edge]) for edge in ("clipBegin", "clipEnd"))
            found.append(Clip(words, name(element) == "math", book / audio.attrib["src"], begin, end))
    return found[1:]


def seconds(clock: str) -> float:
    hours, minutes, rest = clock.split(":")
    return 3600 * int(hours) + 60 * int(minutes) + float(rest)
