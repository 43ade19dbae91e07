"""Converts real PDFs, and puts the HTML, TeX and DOCX through other people's checkers.

usage: check_documents.py MATHLIFT MATHML-CORE.rng OUT PDF...

It needs pdflatex, xmllint, pandoc and html5lib. The saved documents are left in OUT.
"""

from __future__ import annotations

import argparse
import importlib
import re
import subprocess
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def run(*command: str | Path, folder: Path | None = None) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace", check=False)


def html_faults(page: Path, schema: Path) -> Iterator[str]:
    source = page.read_text(encoding="utf-8")
    parser = importlib.import_module("html5lib").HTMLParser()
    elements = list(parser.parse(source).iter())
    yield from (f"HTML: {error}" for error in parser.errors[:3])
    ids = Counter(element.get("id") for element in elements if element.get("id"))
    yield from (f"the id {name} is repeated" for name, count in ids.items() if count > 1)
    targets = {element.get("href") for element in elements if element.get("href")}
    yield from (f"the link {target} dangles" for target in targets if target[1:] not in ids)
    formulas = re.findall(r"<math[^>]*>(.*?)</math>", re.sub(r' data-\w+=""', "", source))
    rows = "".join(f"<mrow>{formula}</mrow>" for formula in set(formulas))
    page.with_suffix(".mml").write_text(f'<math xmlns="http://www.w3.org/1998/Math/MathML">{rows}</math>', "utf-8")
    verdict = run("xmllint", "--noout", "--relaxng", schema, page.with_suffix(".mml"))
    yield from verdict.stderr.splitlines()[: 3 if verdict.returncode else 0]


def tex_faults(source: Path) -> Iterator[str]:
    for _ in range(2):
        log = run("pdflatex", "-draftmode", "-interaction=nonstopmode", source.name, folder=source.parent).stdout
    yield from re.findall(
        r"^!.*\n(?:.*\n){0,6}?l\.\d+.*|^!.*|(?:Reference|Citation|Label|Hyper reference) .*defined", log, re.MULTILINE
    )[:3]


def docx_faults(saved: Path) -> Iterator[str]:
    text = re.sub(r"<page .*", "", saved.read_text(encoding="utf-8"))
    tree = run("pandoc", "--to", "json", saved.with_suffix(".docx")).stdout
    wanted, found = len(re.findall("<formula[ >]", text)), tree.count('"t":"Math"')
    if found != wanted:
        yield f"pandoc reads {found} of {wanted} formulas from the DOCX"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("mathlift", "schema", "out"):
        parser.add_argument(name, type=Path)
    parser.add_argument("inputs", type=Path, nargs="+")
    options = parser.parse_args()

    def faults(pdf: Path) -> list[str]:
        done = run(options.mathlift, "convert", pdf, "--to", "xml,html,tex,docx", "--force", "--out", options.out)
        saved = options.out / f"{pdf.stem}.xml"
        if done.returncode:
            return [done.stderr]
        page, source = saved.with_suffix(".html"), saved.with_suffix(".tex")
        return [
            f"{pdf.name}: {fault}"
            for fault in [*html_faults(page, options.schema), *tex_faults(source), *docx_faults(saved)]
        ]

    with ThreadPoolExecutor(2) as pool:
        found = [fault for own in pool.map(faults, options.inputs) for fault in own]
    print(*found, f"{len(options.inputs)} documents, {len(found)} faults", sep="\n")
    raise SystemExit(bool(found))


if __name__ == "__main__":
    main()
