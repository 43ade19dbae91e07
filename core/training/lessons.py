"""Batches from the generator, and how wrong each model of print is about them. `src/lessons.rs` writes them."""

from __future__ import annotations

from typing import IO

import torch
from models import LINKS, MAPS, MEASURES, OFFSETS, PATCH, PRECISION, TRAITS, UNKNOWN_SIGN, Finder, Reader
from parser_model import IMPOSSIBLE, INKING, NEAR, RELATIONS, Parser
from runs import read_array
from torch import Tensor
from torch.nn import functional

PAGE = (256, 768)
EDGE_STEPS, EDGE_START, EDGE_UNIT = 5, 8, 8
# The arrays of a batch for each course, with the type and shape of one row.
ARRAYS: dict[str, dict[str, tuple[torch.dtype, tuple[int, ...]]]] = {
    "finder": {"images": (torch.uint8, (1, *PAGE)), "maps": (torch.uint8, (MAPS, PAGE[0] // 2, PAGE[1] // 2))},
    "reader": {
        "patches": (torch.uint8, (1, PATCH, PATCH)),
        "measures": (torch.float32, (MEASURES,)),
        "links": (torch.int32, (LINKS,)),
        "offsets": (torch.float32, (LINKS * OFFSETS,)),
        "inking": (torch.float32, (INKING,)),
        "boxes": (torch.float32, (4,)),
        "near": (torch.int32, (NEAR,)),
        "labels": (torch.int32, (5,)),
        "places": (torch.float32, (2,)),
        "relations": (torch.int32, (NEAR,)),
    },
}

Batch = dict[str, Tensor]
# The loss, and figures for the log. They stay tensors, since reading one would stall a GPU.
Marks = tuple[Tensor, dict[str, Tensor]]


def read_batch(stream: IO[bytes], course: str) -> Batch:
    return {name: read_array(stream, kind, *shape) for name, (kind, shape) in ARRAYS[course].items()}


def darkness(pixels: Tensor) -> Tensor:
    return (pixels.to(PRECISION) / 255).contiguous(memory_format=torch.channels_last)


def in_low_precision(inputs: Tensor) -> torch.autocast:
    return torch.autocast(inputs.device.type, torch.bfloat16, enabled=PRECISION == torch.bfloat16)


def mean_of(values: Tensor, counts: Tensor) -> Tensor:
    return (values * counts).sum() / counts.sum().clamp(min=1)


def choice_loss(heads: dict[str, tuple[Tensor, Tensor, float]]) -> Marks:
    """Each head has its logits, the wanted choices and its weight. A choice under 0 is not known."""
    losses = {
        name: functional.cross_entropy(logits.float(), wanted.long(), ignore_index=-1)
        for name, (logits, wanted, _) in heads.items()
    }
    logits, wanted, _ = heads["class"]
    total = torch.stack([heads[name][2] * loss for name, loss in losses.items()]).sum()
    return total, losses | {"wrong": mean_of(logits.argmax(dim=1) != wanted, wanted >= 0)}


def finder_loss(batch: Batch, finder: Finder) -> Marks:
    with in_low_precision(batch["images"]):
        maps = finder.logits(darkness(batch["images"]))
    maps = maps.float().contiguous()
    wanted, wanted_edges = batch["maps"][:, :3] / 255, (batch["maps"][:, 3:] / EDGE_STEPS - EDGE_START) / EDGE_UNIT
    presence = functional.binary_cross_entropy_with_logits(maps[:, :3], wanted, reduction="sum")
    weights = wanted[:, :1] ** 2
    edges = ((maps[:, 3:] - wanted_edges).abs() * weights).sum()
    scale = weights.numel() / 30
    return (presence + edges) / scale, {"presence": presence / scale, "edge_pixels": 2 * edges / (weights.sum() + 1)}


def naming_loss(classes: Tensor, traits: Tensor, batch: Batch) -> Marks:
    labels = batch["labels"]
    *choices, place = torch.split(traits, list(TRAITS), dim=1)
    heads = {"class": (classes, labels[:, 0], 1.0)}
    for index, (name, weight) in enumerate([("face", 0.6), ("math", 0.5), ("level", 0.4), ("space", 0.5)]):
        heads[name] = (choices[index], labels[:, index + 1], weight)
    loss, figures = choice_loss(heads)
    baseline, size = (mean_of(error, labels[:, 0] > 0) for error in (place - batch["places"]).abs().unbind(dim=1))
    return loss + 2.0 * baseline + 0.7 * size, figures | {"baseline": baseline}


def standing_loss(relations: Tensor, batch: Batch) -> Marks:
    bits = torch.arange(RELATIONS, dtype=torch.int32, device=relations.device)
    is_right = (batch["relations"][..., None] >> bits & 1).bool().flatten(1)
    # Any right relation will do, so it is their chances together that count.
    surprise = -relations.float().log_softmax(dim=1).masked_fill(~is_right, IMPOSSIBLE).logsumexp(dim=1)
    is_known = surprise < -IMPOSSIBLE / 10
    standing = mean_of(surprise, is_known)
    return standing, {"standing": standing, "misplaced": mean_of(surprise > 0.69, is_known)}


def reader_loss(batch: Batch, reader: Reader, parser: Parser) -> Marks:
    """The two learn together, since the parser sees only what the reader hands it."""
    with in_low_precision(batch["patches"]):
        inputs = darkness(batch["patches"]), batch["measures"], batch["links"].long(), batch["offsets"]
        alone, classes, traits, states = reader(*inputs)
        *named_again, relations = parser(states, batch["inking"], batch["boxes"], batch["near"].long())
    # Only its neighbours tell a Russian o from a Latin one.
    shapes = torch.where(batch["labels"][:, 0] == UNKNOWN_SIGN, -1, batch["labels"][:, 0])
    shape = functional.cross_entropy(alone.float(), shapes.long(), ignore_index=-1)
    first, figures = naming_loss(classes, traits, batch)
    second, again = naming_loss(named_again[0], named_again[1], batch)
    standing, standings = standing_loss(relations, batch)
    figures |= standings | {"shape": shape, "parsed_class": again["class"], "parsed_wrong": again["wrong"]}
    return 0.2 * shape + 0.6 * (first + second) + 1.2 * standing, figures
