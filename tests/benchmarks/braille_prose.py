#!/usr/bin/env python3
"""Compares our contracted UEB with lou_translate over the prose of some LaTeX files.

cargo build --workspace --example translate
tests/benchmarks/braille_prose.py target/debug/examples/translate FOLDER... [--show 40]
"""

import argparse
import re
import subprocess
from collections import Counter
from pathlib import Path

MATHEMATICS = re.compile(
    r"\$\$.*?\$\$|\$.*?\$|\\\[.*?\\\]|\\\(.*?\\\)"
    r"|\\begin\{(equation|align|eqnarray|gather|multline|displaymath|tikzpicture|prooftree|verbatim)\*?\}.*?\\end\{\1\*?\}",
    re.DOTALL,
)
EMPHASIS = re.compile(r"\\(?:emph|textbf|textit)\{([^{}]*)\}")
WORD = re.compile(r"[A-Za-z]+(?:['’-][A-Za-z]+)*")
TOKEN = re.compile(rf"[(“]?(?:{WORD.pattern}|\d+(?:\.\d+)*)[.,;:?!)”]*")
WORDS_IN_A_LINE = 12


def tokens(source: str) -> list[str]:
    """The words of running text with their punctuation. Whatever touches markup or mathematics is left out."""
    text = re.sub(r"(?<!\\)%.*", "", source.split(r"\begin{document}")[-1])
    text = EMPHASIS.sub(r"\1", MATHEMATICS.sub("$", text)).replace("``", "“").replace("''", "”").replace("~", " ")
    return [token for token in text.split() if TOKEN.fullmatch(token)]


def translate(command: list[str], lines: list[str]) -> list[str]:
    done = subprocess.run(command, input="\n".join(lines) + "\n", capture_output=True, text=True, check=True)
    return done.stdout.splitlines()


def compare(program: str, lines: list[str]) -> Counter[tuple[str, str, str]]:
    """How often each word differs, with our cells and liblouis's."""
    ours = translate([program, "prose"], lines)
    theirs = translate(["lou_translate", "en-us-brf.dis,en-ueb-g2.ctb"], lines)
    differences: Counter[tuple[str, str, str]] = Counter()
    for line in zip(lines, ours, theirs, strict=True):
        words, our_words, their_words = (version.split(" ") for version in line)
        for word, our in zip(words, our_words, strict=True):
            their = their_words.pop(0)
            # liblouis joins numbers that stand side by side. Each join counts as a difference.
            if re.search(r"\d[.,]*$", word) and their.startswith(our + '"'):
                their_words.insert(0, "#" + their.removeprefix(our + '"'))
            if our != their:
                differences[word, our, their] += 1
    return differences


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program", help="the translate example of mathlift-braille")
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--show", type=int, default=0, help="list this many differences")
    arguments = parser.parse_args()

    files = sorted(file for folder in arguments.folders for file in folder.rglob("*.tex"))
    running = [token for file in files for token in tokens(file.read_text(errors="replace"))]
    lines = [" ".join(running[at : at + WORDS_IN_A_LINE]) for at in range(0, len(running), WORDS_IN_A_LINE)]
    distinct = sorted({word for token in running for word in WORD.findall(token)})
    for name, count, sample in (("running", len(running), lines), ("distinct", len(distinct), distinct)):
        differences = compare(arguments.program, sample)
        print(f"{name} words: {count}, agreeing: {100 * (1 - differences.total() / count):.3f}%")
        for (word, our, their), times in differences.most_common(arguments.show):
            print(f"  {times} {word}  ours {our}  liblouis {their}")


if __name__ == "__main__":
    main()
