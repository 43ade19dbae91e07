"""Compares the headings, theorems and links of a saved document with the LaTeX that its PDF was made from.

usage: structure_accuracy.py SOURCE.tex SAVED.xml [--show]

pdflatex runs once on a copy of the source's folder, to learn the number of each label.
A reference counts as linked if some link, not counted before, leads to a thing of its kind and number.
A link is wrong if its own words give one number and its target has another.
"""

from __future__ import annotations

import argparse
import difflib
import re
import shutil
import subprocess
import tempfile
import unicodedata
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

NAMESPACE = "{urn:mathlift:document}"
DIVISIONS = ["part", "chapter", "section", "subsection", "subsubsection"]
GROUP = r"\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}"
NUMBER = re.compile(r"\b(?:\d+|[A-Z]|[IVX]+)(?:\.(?:\d+|[A-Z]\b))*[a-z]?\b")
FLOORS = {"headings": 97.0, "statements": 95.0, "references": 95.0}
MOST_WRONG = 1.0


def expanded(path: Path, root: Path) -> str:
    text = re.sub(r"(?<!\\)%.*", "", path.read_text(errors="replace"))
    text = re.sub(r"\\begin\{(verbatim|lstlisting|texcode|comment)\}.*?\\end\{\1\}", "", text, flags=re.DOTALL)
    text = re.sub(r"\\(?:verb|lstinline)([^a-z{]).*?\1", "", text)

    def included(found: re.Match[str]) -> str:
        pattern = re.sub(r"\\[a-z]+", "*", found[1]).removesuffix(".tex") + ".tex"
        return "".join(expanded(file, root) for file in root.glob(pattern))

    return re.sub(r"\\(?:input|include)\{([^}]*)\}", included, text)


def letters(text: str) -> str:
    return re.sub("[^a-z]", "", unicodedata.normalize("NFKD", text).lower())


def label_numbers(source: Path) -> dict[str, str]:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(source.parent, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
        # A source may read a file that its own build would have made.
        for name in re.findall(r"\\input\{([\w.]+)\}", source.read_text(errors="replace")):
            (Path(folder) / name).with_suffix(".tex").touch()
        command = ["pdflatex", "-draftmode", "-interaction=batchmode", source.name]
        subprocess.run(command, cwd=folder, capture_output=True, check=False)
        auxiliary = (Path(folder) / source.name).with_suffix(".aux").read_text(errors="replace")
    labels = re.findall(r"\\newlabel\{([^}]*)\}\{" + GROUP, auxiliary)
    citations = re.findall(r"\\bibcite\{([^}]*)\}\{\{?(\d+)", auxiliary)
    return {name: re.sub(r"\\[a-zA-Z]+|[{}() ]", "", number).rstrip(".") for name, number in labels} | {
        "cite:" + name: number for name, number in citations
    }


def source_headings(body: str) -> list[tuple[str, int]]:
    """A heading's level is how many headings it is under, itself included. Its entry in the contents may rerank it."""
    found, above, names = [], list[int](), "|".join(DIVISIONS)
    pattern = rf"\\({names})\*?(?:\[[^]]*\])?{GROUP}(?:\s*\\addcontentsline\{{toc\}}\{{({names})\}})?"
    for typed, title, listed in re.findall(pattern, body):
        command = listed or typed
        above = [rank for rank in above if rank < DIVISIONS.index(command)] + [DIVISIONS.index(command)]
        found.append((letters(re.sub(r"\$.*?\$|\\[a-zA-Z]+", "", title)), len(above)))
    return found


def source_statements(text: str, body: str) -> list[str]:
    names = {"proof": "proof"}
    names |= {name: letters(word) for name, word in re.findall(r"\\newtheorem\*?\{(\w+)\}(?:\[\w+\])?\{(\w+)", text)}
    declared = re.findall(r"\\declaretheorem\[.*?\bname=\{?(?:\\\w+\{)?(\w+).*?\]\{([\w*]+)\}", text)
    names |= {name: letters(word) for word, name in declared}
    wrappers = re.findall(r"\\newenvironment\{([\w*]+)\}.*?\\begin\{([\w*]+)\}", text)
    names |= {name: names[inner] for name, inner in wrappers if inner in names}
    return [names[name] for name in re.findall(r"\\begin\{([\w*]+)\}", body) if name in names]


def source_references(body: str, numbers: dict[str, str]) -> Counter[tuple[bool, str]]:
    found = re.findall(r"\\(cite|(?!page|h|hyper)[a-zA-Z]*ref)\*?(?:\[[^]]*\])?\{([^}]*)\}", body)
    names = [("cite:" if command == "cite" else "") + name.strip() for command, all in found for name in all.split(",")]
    return Counter((name.startswith("cite:"), numbers[name]) for name in names if numbers.get(name))


def words(element: ElementTree.Element | None) -> str:
    """Without formulas and the marks of notes."""
    if element is None or element.tag in (NAMESPACE + "formula", NAMESPACE + "note-mark"):
        return ""
    return (element.text or "") + "".join(words(child) + (child.tail or "") for child in element)


def number_of(target: ElementTree.Element) -> str:
    kind = target.tag.removeprefix(NAMESPACE)
    holder = (
        target if kind == "heading" else target.find(NAMESPACE + ("caption" if kind in "figure table" else "label"))
    )
    text = " ".join(words(holder).split()[:3])
    found = NUMBER.search(text)
    return text.strip("()[].") if kind in ("row", "item") else found[0] if found else ""


def share(right: int, count: int) -> float:
    return 100 * right / count if count else 100.0


def compare_headings(wanted: list[tuple[str, int]], root: ElementTree.Element, misses: list[str]) -> int:
    found = [(letters(words(heading)), int(heading.get("level", 0))) for heading in root.iter(NAMESPACE + "heading")]
    right = start = 0
    for title, level in wanted:
        at = next(
            (at for at in range(start, len(found))[: 12 if len(title) < 16 else None] if found[at][0].endswith(title)),
            None,
        )
        if at is not None:
            misses += [f"extra heading: {extra}" for extra in found[start:at]]
            start = at + 1
        if at is not None and found[at][1] == level:
            right += 1
        else:
            misses.append(f"heading {title} {level}: {'missing' if at is None else found[at][1]}")
    return right


def compare_statements(wanted: list[str], root: ElementTree.Element, misses: list[str]) -> int:
    labels = [words(statement.find(NAMESPACE + "label")) for statement in root.iter(NAMESPACE + "statement")]
    found = [next((letters(word) for word in label.split() if len(letters(word)) > 1), "") for label in labels]
    matcher = difflib.SequenceMatcher(None, wanted, found, autojunk=False)
    for change, start, end, own_start, own_end in matcher.get_opcodes():
        if change != "equal":
            misses.append(
                f"after {labels[own_start - 1 : own_start]}: {wanted[start:end]}, not {labels[own_start:own_end]}"
            )
    return sum(block.size for block in matcher.get_matching_blocks())


def compare_links(
    wanted: Counter[tuple[bool, str]], root: ElementTree.Element, misses: list[str]
) -> tuple[int, int, int]:
    targets = {element.get("id"): element for element in root.iter() if element.get("id")}
    entries = {item for works in root.iter(NAMESPACE + "bibliography") for item in works}
    numbers = {number for _, number in wanted}
    found, wrong = Counter[tuple[bool, str]](), 0
    for link in root.iter(NAMESPACE + "link"):
        target, own = targets[link.get("to")], re.findall(r"[\w.′]*\w", re.sub(r"(?<=\d)\(.*", "", words(link)))
        # A line of the contents or a page of the index names no number of the source.
        if not own or own[-1] not in numbers or (target.tag == NAMESPACE + "p" and own[-1].isdigit()):
            continue
        if number_of(target) == own[-1]:
            found[target in entries, own[-1]] += 1
        elif number_of(target) and not own[-1].isdigit():
            wrong += 1
            misses.append(f"{words(link)} leads to {link.get('to')}")
    misses.append(f"not linked: {sorted((wanted - found).items())}")
    return (wanted & found).total(), wrong, found.total() + wrong


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("source", type=Path)
    parser.add_argument("saved", type=Path)
    parser.add_argument("--show", action="store_true", help="list the misses")
    options = parser.parse_args()
    text, root = expanded(options.source, options.source.parent), ElementTree.parse(options.saved).getroot()
    body, misses = text.split(r"\begin{document}", 1)[1], list[str]()
    headings, statements = source_headings(body), source_statements(text, body)
    references = source_references(body, label_numbers(options.source))
    linked, wrong, links = compare_links(references, root, misses)
    counts = {
        "headings": (compare_headings(headings, root, misses), len(headings)),
        "statements": (compare_statements(statements, root, misses), len(statements)),
        "references": (linked, references.total()),
    }
    if options.show:
        print(*misses, sep="\n")
    figures = ", ".join(f"{name} {right} of {count}" for name, (right, count) in counts.items())
    print(f"{options.saved.stem}: {figures}, wrong links {wrong} of {links}")
    is_short = any(share(*counts[name]) < floor for name, floor in FLOORS.items())
    raise SystemExit(is_short or (wrong > 0 and share(wrong, links) >= MOST_WRONG))


if __name__ == "__main__":
    main()
