"""Train the models of print on generated pages, on a GPU if there is one. See README.md in this folder."""

from __future__ import annotations

import argparse
import contextlib
import queue
import random
import subprocess
import threading
import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterator

import lessons
import torch
import weights
from lessons import Batch, Marks
from models import MODELS, Finder, Reader
from optimiser import Optimiser
from parser_model import Parser
from runs import SECONDS_BETWEEN_SAVES, WARM_UP_STEPS, parser_for, rate_share
from torch import Tensor, nn

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
# With `--repeat`, so many batches are kept to be seen again.
KEPT_BATCHES = 800
# The networks that each course trains, by the names of their files, and its loss.
COURSES: dict[str, tuple[dict[str, type[nn.Module]], Callable[..., Marks]]] = {
    "finder": ({"finder": Finder}, lessons.finder_loss),
    "reader": ({"reader": Reader, "parser": Parser}, lessons.reader_loss),
}
# The reader would be shaken out of what it knows at the rate that suits its parser.
RATE_SHARES = {"reader": 0.4}


def batches(options: argparse.Namespace, generator_options: list[str]) -> Iterator[Batch]:
    ready: queue.Queue[Batch] = queue.Queue(maxsize=options.workers)

    def fetch(worker: int) -> None:
        # Should a generator fail on some rare page, another takes its place.
        for start in range(100):
            command = [options.generator.resolve(), "print", "--seed", str((options.seed * 100 + worker) * 100 + start)]
            command += ["--course", options.model, "--pages", str(options.pages), *generator_options]
            with subprocess.Popen(command, stdout=subprocess.PIPE, pipesize=1 << 20) as generator:
                assert generator.stdout is not None
                with contextlib.suppress(EOFError):
                    while True:
                        batch = lessons.read_batch(generator.stdout, options.model)
                        ready.put({name: array.to(DEVICE) for name, array in batch.items()})

    for worker in range(options.workers):
        threading.Thread(target=fetch, args=(worker,), daemon=True).start()
    kept: deque[Batch] = deque(maxlen=KEPT_BATCHES if options.repeat else 1)
    while True:
        with contextlib.suppress(queue.Empty):
            kept.append(ready.get(block=not options.repeat or len(kept) < WARM_UP_STEPS))
            yield kept[-1]
            continue
        yield random.choice(kept)


def arguments() -> tuple[argparse.Namespace, list[str]]:
    parser = parser_for(__doc__, list(COURSES))
    parser.add_argument("--pages", type=int, default=4, help="in a batch")
    parser.add_argument("--workers", type=int, default=1, help="generators; with more than 1, no run is like another")
    parser.add_argument("--repeat", action="store_true", help="see an earlier batch again rather than wait")
    parser.add_argument("--seconds", type=float, default=float("inf"), help="hasten the schedule to end within these")
    return parser.parse_known_args()


def starting_models(options: argparse.Namespace) -> dict[str, nn.Module]:
    """A network that has no weights yet starts from none."""
    models = {name: network() for name, network in COURSES[options.model][0].items()}
    for name, model in models.items():
        path, reader = (options.resume or MODELS) / f"{name}.onnx", models.get("reader")
        if path.exists() and not options.fresh:
            weights.load(model, path)
        elif isinstance(model, Parser) and isinstance(reader, Reader):
            model.agree_with(reader)
        model.to(DEVICE).to(memory_format=torch.channels_last)
    return models


def main() -> None:
    options, generator_options = arguments()
    started = time.monotonic()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.backends.cudnn.benchmark = True
    torch.manual_seed(options.seed)
    random.seed(options.seed)
    models = starting_models(options)
    optimisers = [(Optimiser(model), RATE_SHARES.get(name, 1.0)) for name, model in models.items()]

    history: dict[str, list[Tensor]] = defaultdict(list)
    saved_at = started
    for step, batch in enumerate(batches(options, generator_options), start=1):
        progress = max(step, options.steps * (time.monotonic() - started) / options.seconds)
        rate = options.rate * min(step / WARM_UP_STEPS, rate_share(progress, options.steps))
        loss, figures = COURSES[options.model][1](batch, *models.values())
        torch.autograd.backward(loss)
        for optimiser, share in optimisers:
            optimiser.step(share * max(rate, 0.0))
        for figure, value in figures.items():
            history[figure].append(value.detach())
        if time.monotonic() - saved_at > SECONDS_BETWEEN_SAVES or progress >= options.steps:
            print(step, *(f"{figure}={torch.stack(past).mean():.4f}" for figure, past in history.items()), flush=True)
            for name, model in models.items():
                weights.save(model, options.out / f"{name}.onnx")
            history.clear()
            saved_at = time.monotonic()
        if progress >= options.steps:
            return


if __name__ == "__main__":
    main()
