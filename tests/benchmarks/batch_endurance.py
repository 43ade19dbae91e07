"""Checks that a batch which is killed again and again, or run in shards, ends as one that is left alone.

usage: batch_endurance.py MATHLIFT FOLDER [--to FORMATS]

The shards are run by GNU parallel, as docs/batch.md has it.
"""

from __future__ import annotations

import argparse
import os
import random
import signal
import subprocess
import tempfile
import time
from pathlib import Path

KILLS = 20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("mathlift")
    parser.add_argument("folder")
    parser.add_argument("--to", default="xml,tex,pdf")
    options = parser.parse_args()
    chance = random.Random(1)
    with tempfile.TemporaryDirectory() as scratch:

        def batch(name: str) -> list[str]:
            return [options.mathlift, "batch", options.folder, str(Path(scratch, name)), "--to", options.to]

        start = time.monotonic()
        print(subprocess.run(batch("alone"), stdout=subprocess.PIPE, text=True).stdout.splitlines()[-1])
        whole, kills = time.monotonic() - start, 0
        for _ in range(KILLS):
            with subprocess.Popen(batch("killed"), stdout=subprocess.DEVNULL, start_new_session=True) as run:
                time.sleep(chance.uniform(0, 1.5 * whole / KILLS))
                if run.poll() is None:
                    # Its workers too, or the batch alone.
                    chance.choice([os.killpg, os.kill])(run.pid, signal.SIGKILL)
                    kills += 1
        subprocess.run(batch("killed"), stdout=subprocess.DEVNULL)
        shards = ["parallel", "-j4", *batch("shared"), "--jobs", "1", "--shard", "{}/4", ":::", *"1234"]
        subprocess.run(shards, stdout=subprocess.DEVNULL)
        for other in ["killed", "shared"]:
            subprocess.run(["diff", "-rq", "alone", other], cwd=scratch, check=True)
        print(f"The same files after {kills} kills, and from 4 shards. Left alone it took {whole:.0f} s.")


if __name__ == "__main__":
    main()
