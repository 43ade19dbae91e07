"""How many cells of printed tables come out in the right row and column.

usage: table_accuracy.py TRUTH SAVED [--show] [--need PERCENT]

TRUTH holds NAME.json, a list whose entries of type "table" have LaTeX as their data. SAVED holds NAME.xml.
A cell that is not empty is right if the cell that starts in its row and column has nearly its letters and digits.
"""

from __future__ import annotations

import argparse
import json
import re
import unicodedata
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

NAMESPACE = "{urn:mathlift:document}"
GROUP = r"\s*\{((?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*)\}"
OPTION = r"(?:\s*\[[^]]*\])?"
UNPRINTED = [
    rf"\\(?:c(?:mid)?(?:rule|line)|cdashline|hhline|Xhline){OPTION}(?:\([a-z]*\))?{GROUP}",
    rf"\\(?:(?:cell|row|text)?color|[hv]space\*?|[hv]?phantom|noalign|rotatebox|cite\w*|raisebox){OPTION}{GROUP}",
    rf"\\(?:\w+rule|addlinespace)\[[^]]*\]|\\rule{OPTION}{GROUP}{GROUP}|\\specialrule{GROUP}{GROUP}{GROUP}",
    rf"\\multirow{OPTION}{GROUP}{OPTION}(?:{GROUP}|\*){OPTION}|\\(?:makecell|shortstack|thead){OPTION}",
]

Grid = dict[tuple[int, int], str]


def plain(text: str) -> str:
    return "".join(re.findall("[a-z0-9]", unicodedata.normalize("NFKD", text).lower()))


def split(text: str, separator: str) -> list[str]:
    """At the separators that are outside all braces."""
    parts, depth = [""], 0
    for token in re.findall(r"\\begin|\\end|\\.|.", text, flags=re.DOTALL):
        depth += (token in ("{", r"\begin")) - (token in ("}", r"\end"))
        if token == separator and depth == 0:
            parts.append("")
        else:
            parts[-1] += token
    return parts


def true_grid(latex: str) -> Grid:
    opening = rf"\\begin\{{tabular\}}{OPTION}{GROUP}"
    body = re.sub(opening, "", re.sub(r"(?<!\\)%.*", "", latex), count=1).rsplit(r"\end{tabular}", 1)[0]
    grid, row = {}, 0
    for line in split(body, "\\\\"):
        line = re.sub(
            "|".join([r"^\s*\[[^]]*(?:pt|ex|em|mm|cm)\]", opening, r"\\end\{tabular\}", *UNPRINTED]), "", line
        )
        if not re.sub(r"\\\w+(rule|line|space)\b|[\s&{}]", "", line):
            continue
        column = 0
        for cell in split(line, "&"):
            span = re.search(rf"\\multicolumn{GROUP}{GROUP}", cell)
            grid[row, column] = plain(re.sub(r"\\[a-zA-Z]+", "", cell.replace(span[0], "") if span else cell))
            column += int(span[1]) if span else 1
        row += 1
    return {place: text for place, text in grid.items() if text}


def found_grid(table: ElementTree.Element) -> Grid:
    grid, taken = {}, set[tuple[int, int]]()
    for row, cells in enumerate(table.findall(NAMESPACE + "row")):
        column = 0
        for cell in cells:
            while (row, column) in taken:
                column += 1
            grid[row, column] = plain("".join(cell.itertext()))
            rows, columns = (int(cell.get(name, 1)) for name in ("rows", "columns"))
            taken |= {(row + down, column + across) for down in range(rows) for across in range(columns)}
    return grid


def is_same(wanted: str, found: str) -> bool:
    """Scripts may come in either order, and a command such as \\log prints letters of its own."""
    shared = (Counter(wanted) & Counter(found)).total()
    return sorted(wanted) == sorted(found) or (not wanted.isdigit() and shared >= 0.8 * max(len(wanted), len(found)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("truth", type=Path)
    parser.add_argument("saved", type=Path)
    parser.add_argument("--show", action="store_true", help="list the tables with misses")
    parser.add_argument("--need", type=float, default=0)
    options = parser.parse_args()
    right = count = tables = 0
    for file in sorted(options.truth.glob("*.json")):
        saved = ElementTree.parse(options.saved / f"{file.stem}.xml")
        grids = [found_grid(table) for table in saved.iter(NAMESPACE + "table")] or [{}]
        for entry in (entry for entry in json.loads(file.read_text()) if entry["type"] == "table"):
            wanted = true_grid(entry["data"])
            misses = [[at for at, text in wanted.items() if not is_same(text, grid.get(at, ""))] for grid in grids]
            missed, grid = min(zip(misses, grids, strict=True), key=lambda pair: len(pair[0]))
            right, count, tables = right + len(wanted) - len(missed), count + len(wanted), tables + 1
            if options.show and missed:
                examples = [(at, wanted[at], grid.get(at)) for at in missed[:3]]
                print(file.stem, f"{len(missed)} of {len(wanted)}", max(wanted), max(grid, default=None), examples)
    print(f"tables: {100 * right / count:.2f}% of {count} cells in {tables} tables")
    raise SystemExit(100 * right / count < options.need)


if __name__ == "__main__":
    main()
