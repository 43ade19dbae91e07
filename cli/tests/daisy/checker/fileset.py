"""The files of one book, and what the three editions' rules have in common."""

import re
import zipfile
from collections.abc import Iterable
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import mp3

MATHML = "http://www.w3.org/1998/Math/MathML"
ARITY = {"mfrac": 2, "mroot": 2, "msub": 2, "msup": 2, "munder": 2, "mover": 2, "msubsup": 3, "munderover": 3}
PRESENTATION = {
    *ARITY,
    *[
        "math",
        "mi",
        "mn",
        "mo",
        "mtext",
        "mspace",
        "mrow",
        "msqrt",
        "menclose",
        "mmultiscripts",
        "mprescripts",
        "none",
        "mtable",
        "mtr",
        "mtd",
    ],
}
PICTURES = {"png": b"\x89PNG", "jpg": b"\xff\xd8"}


def name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def every(root: Element, *names: str) -> list[Element]:
    return [element for element in root.iter() if name(element) in names]


def text(element: Element) -> str:
    return "".join(element.itertext()).strip()


def metas(root: Element, key: str) -> list[str]:
    return [meta.get("content", "") for meta in every(root, "meta") if meta.get("name") == key]


def seconds(clock: str) -> float:
    parts = clock.removeprefix("npt=").removesuffix("s").split(":")
    return sum(float(part) * 60.0**place for place, part in enumerate(reversed(parts)))


def is_speakable(words: str) -> bool:
    return bool(re.search(r"\w", words)) and not re.search(r"\\[a-z]|[_^]\{|\beigh\b", words)


class Fileset:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.archive = zipfile.ZipFile(path) if path.is_file() else None
        files = (file.relative_to(path).as_posix() for file in path.rglob("*") if file.is_file())
        self.names = self.archive.namelist() if self.archive else sorted(files)
        # Where the package file is, which its references start from.
        self.folder = ""
        self.faults: list[str] = []
        self._trees: dict[str, Element] = {}
        self._ids: dict[str, dict[str, Element]] = {}
        self._streams: dict[str, mp3.Stream] = {}

    def need(self, holds: object, rule: str, place: object) -> bool:
        if not holds:
            self.faults.append(f"{rule} {place}")
        return bool(holds)

    def has(self, file: str) -> bool:
        return self.folder + file in self.names

    def read(self, file: str) -> bytes:
        if not self.has(file):
            raise KeyError(file)
        return self.archive.read(self.folder + file) if self.archive else (self.path / self.folder / file).read_bytes()

    def tree(self, file: str) -> Element:
        """Without its DOCTYPE, so that nothing is taken from a DTD's defaults."""
        if file not in self._trees:
            root = ElementTree.fromstring(
                re.sub(rb"<!DOCTYPE[^>\[]*(\[.*?\]\s*)?>", b"", self.read(file), count=1, flags=re.DOTALL)
            )
            named = [element for element in root.iter() if "id" in element.attrib]
            self._trees[file], self._ids[file] = root, {element.attrib["id"]: element for element in named}
            self.need(len(self._ids[file]) == len(named), "ids", f"{file} has an id twice")
        return self._trees[file]

    def target(self, link: str, within: str = "") -> Element | None:
        file, _, fragment = link.partition("#")
        file = file or within
        if file not in self._ids and not self.has(file):
            return None
        self.tree(file)
        return self._ids[file].get(fragment)

    def points_to(self, link: str, *names: str, within: str = "") -> bool:
        found = self.target(link, within)
        return found is not None and (not names or name(found) in names)

    def is_picture(self, file: str) -> bool:
        return self.has(file) and self.read(file).startswith(PICTURES.get(file.rpartition(".")[2], b"<"))

    def clips(self, root: Element, rule: str, media_rule: str) -> float:
        """Checks every clip under `root`, and returns their length in seconds."""
        length = 0.0
        for audio in every(root, "audio"):
            file = audio.attrib["src"]
            begin, end = (
                seconds(audio.get(f"clip{edge}") or audio.attrib[f"clip-{edge.lower()}"]) for edge in ("Begin", "End")
            )
            if file not in self._streams:
                self._streams[file] = mp3.measure(self.read(file))
                self.need(self._streams[file].is_constant, media_rule, f"{file} is not MP3 at a constant rate")
            self.need(0 <= begin < end <= self._streams[file].seconds, rule, f"{file} from {begin} to {end}")
            length += end - begin
        return length

    def check_narrated(self, roots: Iterable[Element], played: set[Element], rule: str) -> None:
        """No word, formula or picture lies outside the elements that are played."""
        waiting = [root for root in roots if root not in played]
        while waiting:
            element = waiting.pop()
            loose = "".join([element.text or "", *(child.tail or "" for child in element)])
            self.need(
                name(element) not in ("math", "img") and not re.search(r"\w", loose),
                rule,
                f"{name(element)} {loose!r} is never played",
            )
            waiting.extend(child for child in element if child not in played)

    def check_mathml(self, math: Element, rule: str) -> None:
        for element in math.iter():
            is_known = element.tag.startswith(f"{{{MATHML}}}") and name(element) in PRESENTATION
            self.need(
                is_known and len(element) == ARITY.get(name(element), len(element)),
                rule,
                f"{name(element)} in {math.get('id')}",
            )
