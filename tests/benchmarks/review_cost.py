"""How long `mathlift review` takes to open a saved document, to turn a page and to save an edit.

usage: review_cost.py MATHLIFT SAVED.xml...

The peer for opening is `mathlift doubts`, which only loads the document and lists its doubts.
"""

from __future__ import annotations

import argparse
import http.client
import json
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

ROUNDS = 60


def ask(address: str, question: dict[str, object]) -> tuple[Any, float]:
    parts, start = urlsplit(address), time.perf_counter()
    connection = http.client.HTTPConnection(parts.netloc)
    connection.request("POST", parts.path + "ask", json.dumps(question))
    body = connection.getresponse().read()
    seconds, answer = time.perf_counter() - start, json.loads(body)
    if "error" in answer:
        raise SystemExit(answer["error"])
    return answer, seconds


def measure(mathlift: Path, saved: Path) -> str:
    start = time.perf_counter()
    subprocess.run([mathlift, "doubts", saved], stdout=subprocess.DEVNULL, check=True)
    loading, start = time.perf_counter() - start, time.perf_counter()
    with subprocess.Popen([mathlift, "review", saved, "--no-browser"], stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout is not None
        address = server.stdout.readline().split()[-1]
        pages = ask(address, {"ask": "view", "page": 0})[0]["pages"]
        opening, turns, edits = time.perf_counter() - start, [], []
        for page in (step * pages // ROUNDS for step in range(ROUNDS)):
            view, seconds = ask(address, {"ask": "view", "page": page})
            turns.append(seconds)
            for block in [block for block in view["blocks"] if block["kind"] == "paragraph"][:1]:
                change = {"edit": "text", "text": block["runs"][0]["source"] + " More."}
                edits.append(ask(address, {"ask": "edit", "page": page, "spot": block["spot"], "change": change})[1])
        server.terminate()
    turn, edit = (1000 * statistics.median(times) for times in (turns, edits))
    return f"{pages} pages: load {loading:.2f} s, open {opening:.2f} s, turn {turn:.1f} ms, edit {edit:.1f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("mathlift", type=Path)
    parser.add_argument("saved", type=Path, nargs="+")
    options = parser.parse_args()
    for saved in options.saved:
        with tempfile.TemporaryDirectory() as folder:
            print(measure(options.mathlift, Path(shutil.copy(saved, folder))))


if __name__ == "__main__":
    main()
