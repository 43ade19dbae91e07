"""Prints the notices that go with a copy of the program. Fails if a part of it has a licence that is not accepted.

python3 scripts/notices.py [--target TRIPLE] [--features handwriting] > THIRD-PARTY.txt
"""

import argparse
import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

Package = dict[str, Any]

ROOT = Path(__file__).resolve().parent.parent
OWN_LICENCE = "MIT OR Apache-2.0"
# None of these binds the rest of the program.
ACCEPTED = set(
    "0BSD Apache-2.0 BSD-2-Clause BSD-3-Clause bzip2-1.0.6 CC0-1.0 CDLA-Permissive-2.0 ISC MIT MIT-0 MPL-2.0 OFL-1.1 "
    "Unicode-3.0 Unicode-DFS-2016 Unlicense WTFPL Zlib".split()
)
# Accepted only for these crates of data.
EXCEPTIONS = {"mathlift-words": {"CC-BY-SA-4.0"}, "mathlift-ink-weights": {"CC-BY-NC-SA-3.0"}}
# As its licence file says; its manifest names none.
UNDECLARED = {"language-tokenizer": "WTFPL"}
# What a crate embeds under terms that its manifest leaves out.
DATA = {
    "hayro-cmap": ("Adobe's character maps", "BSD-3-Clause"),
    "hayro-font": ("Foxit's standard PDF fonts, from PDFium", "BSD-3-Clause"),
    "hayro-interpret": ("colour profiles", "CC0-1.0"),
    "hayro-jpeg2000": ("colour profiles", "CC0-1.0"),
    "misaki-rs": ("the pronouncing dictionaries of hexgrad's misaki", "Apache-2.0"),
    "ratex-katex-fonts": ("KaTeX's fonts", "OFL-1.1"),
}
NOTICE_FILE = re.compile(r"licen[cs]e|copying|copyright|notice|^ofl\b", re.IGNORECASE)
FONT_ENDINGS = {".otf", ".pfb", ".ttf", ".woff", ".woff2"}
UNBUILT_FOLDERS = {"benches", "examples", "tests"}


def is_met(expression: str, accepted: set[str]) -> bool:
    """Whether an SPDX expression can be met with the accepted licences alone.

    >>> [is_met(terms, {"MIT"}) for terms in ["MIT/GPL-3.0", "MIT AND GPL-3.0", "(Zlib OR MIT) AND MIT", ""]]
    [True, False, True, False]
    """
    while group := re.search(r"\(([^()]*)\)", expression):
        expression = expression.replace(group[0], min(accepted) if is_met(group[1], accepted) else "refused")
    choices = [choice.split(" AND ") for choice in re.split(" OR |/", expression)]
    return any(all(part.split(" WITH ")[0].strip() in accepted for part in choice) for choice in choices)


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], cwd=ROOT, text=True)


def packages(target: str, features: str) -> list[Package]:
    """The crates that the program is built from."""
    tree = ["tree", "--package=mathlift-cli", "--edges=normal", "--prefix=none", f"--features={features}"]
    used = {tuple(line.split()[:2]) for line in cargo(*tree, f"--target={target}").splitlines()}
    metadata = json.loads(cargo("metadata", "--format-version=1", "--all-features", f"--filter-platform={target}"))
    return [package for package in metadata["packages"] if (package["name"], "v" + package["version"]) in used]


def files(package: Package) -> list[Path]:
    folder = Path(package["manifest_path"]).parent
    if not package["source"]:
        return [folder / "README.md"]
    built = (path for path in folder.rglob("*") if not UNBUILT_FOLDERS & set(path.relative_to(folder).parts))
    return sorted(path for path in built if path.is_file())


def licence(package: Package) -> str:
    return str(package["license"] or UNDECLARED.get(package["name"], "no stated licence"))


def fault(package: Package) -> str | None:
    name = package["name"]
    for terms in [licence(package), *DATA.get(name, ())[1:]]:
        if not is_met(terms, ACCEPTED | EXCEPTIONS.get(name, set())):
            return f"{name} has {terms}, which is not accepted"
    if name not in DATA and any(path.suffix in FONT_ENDINGS for path in files(package)):
        return f"{name} holds fonts; give their terms in DATA"
    return None


def entry(package: Package) -> str:
    name, version = package["name"], package["version"]
    lines = [f"{name} {version}: {licence(package)}"]
    if package["authors"]:
        lines.append("By " + ", ".join(author.split(" <")[0] for author in package["authors"]))
    if name in DATA:
        lines.append("Holds {}: {}".format(*DATA[name]))
    if package["source"]:
        lines.append(f"Source: https://crates.io/crates/{name}/{version}")
    return "\n    ".join(lines)


def notices(parts: list[Package]) -> str:
    holders = defaultdict(list)
    for package in parts:
        for path in files(package):
            if not package["source"] or (NOTICE_FILE.search(path.name) and path.suffix != ".rs"):
                holders[path.read_text(encoding="utf-8", errors="replace").strip()].append(package["name"])
    opening = (
        "mathlift holds the following work of others. Their licences and notices follow the list, each text once.\n"
        "Where a crate comes with no text, the standard text of the licence that it names applies."
    )
    texts = [f"{'=' * 80}\nFor {', '.join(dict.fromkeys(names))}\n\n{text}" for text, names in holders.items()]
    return "\n\n".join([opening, *map(entry, parts), *texts])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--target", default="x86_64-unknown-linux-gnu")
    parser.add_argument("--features", default="")
    options = parser.parse_args()
    used = packages(options.target, options.features)
    parts = [package for package in used if package["source"] or package["license"] != OWN_LICENCE]
    if faults := list(filter(None, map(fault, parts))):
        sys.exit("\n".join(faults))
    sys.stdout.buffer.write(f"{notices(parts)}\n".encode())


if __name__ == "__main__":
    main()
