"""Checks the rules of a talking book that its DTDs cannot. Usage: python3 checker BOOK...

A book is a DAISY folder, a zipped one, or an EPUB. Each fault is a line: the book, the rule's code, and the place.
docs/talking-books-rules.md explains the codes.
"""

import sys
from pathlib import Path

import daisy3
import daisy202
import epub
from fileset import Fileset


def faults(path: Path) -> list[str]:
    book = Fileset(path)
    edition = epub if "mimetype" in book.names else daisy202 if "ncc.html" in book.names else daisy3
    try:
        edition.check(book)
    except (LookupError, ValueError, SyntaxError) as error:
        book.need(False, "unreadable", repr(error))
    return [f"{path.name}: {fault}" for fault in book.faults]


if __name__ == "__main__":
    found = [fault for name in sys.argv[1:] for fault in faults(Path(name))]
    sys.stdout.writelines(f"{fault}\n" for fault in found)
    sys.exit(1 if found or len(sys.argv) < 2 else 0)
