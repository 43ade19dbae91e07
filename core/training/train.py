"""Train the finder or the reader on generated pages. See README.md in this folder."""

from __future__ import annotations

import argparse
import subprocess
import time
from collections import defaultdict
from functools import partial
from pathlib import Path

import lessons
import torch
import weights
from models import MODELS, Finder, Reader
from optimiser import Optimiser

SECONDS_BETWEEN_SAVES = 120
WARM_UP_STEPS = 60


def parser_for(description: str | None, models: list[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=description, epilog="Other options go to the generator.", allow_abbrev=False
    )
    parser.add_argument("model", choices=models)
    parser.add_argument("--generator", type=Path, required=True, help="the mathlift-training program")
    parser.add_argument("--out", type=Path, required=True, help="the ONNX file to write")
    parser.add_argument("--resume", type=Path, help="weights to start from (default: the committed ones)")
    parser.add_argument("--fresh", action="store_true", help="start from random weights")
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--rate", type=float, default=2e-3)
    parser.add_argument("--seed", type=int, required=True, help="use a new one for each run, to see new data")
    return parser


def rate_share(step: int, steps: int) -> float:
    """Rises, holds, then falls to almost nothing over the last 60% of the run."""
    return min((step + 1) / WARM_UP_STEPS, 1.0, 0.01 + (1 - step / steps) / 0.6)


def main() -> None:
    parser = parser_for(__doc__, ["finder", "reader"])
    parser.add_argument("--upper-layers", action="store_true", help="leave the reader's first two layers as they are")
    options, generator_options = parser.parse_known_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(options.seed)
    model = Finder() if options.model == "finder" else Reader()
    if not options.fresh:
        weights.load(model, options.resume or MODELS / f"{options.model}.onnx")
    if options.upper_layers and isinstance(model, Reader):
        model.shapes.first.requires_grad_(False)
        model.shapes.second.requires_grad_(False)
    model.to(memory_format=torch.channels_last)
    optimiser = Optimiser(model)

    command = [options.generator.resolve(), options.model, "--seed", str(options.seed), *generator_options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, pipesize=1 << 20) as generator:
        assert generator.stdout is not None
        if isinstance(model, Finder):
            batches, loss_of = lessons.finder_batches(generator.stdout), partial(lessons.finder_loss, model)
        else:
            batches, loss_of = lessons.reader_batches(generator.stdout), partial(lessons.reader_loss, model)
        totals: dict[str, float] = defaultdict(float)
        saved_at, count = time.monotonic() - SECONDS_BETWEEN_SAVES + 20, 0
        for step, batch in zip(range(options.steps), batches, strict=False):
            loss, figures = loss_of(batch)
            torch.autograd.backward(loss)
            optimiser.step(options.rate * rate_share(step, options.steps))
            for name, value in figures.items():
                totals[name] += value
            count += 1
            if time.monotonic() - saved_at > SECONDS_BETWEEN_SAVES or step + 1 == options.steps:
                print(step + 1, *(f"{name}={total / count:.4f}" for name, total in totals.items()), flush=True)
                weights.save(model, options.out)
                totals, saved_at, count = defaultdict(float), time.monotonic(), 0
        generator.terminate()


if __name__ == "__main__":
    main()
