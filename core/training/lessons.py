"""Batches from the generator, and how wrong a model is about them. `src/lessons.rs` writes the same layout."""

from __future__ import annotations

from collections.abc import Iterator
from typing import IO

import torch
from models import LINKS, MAPS, MEASURES, OFFSETS, PATCH, PRECISION, TRAITS, UNKNOWN_SIGN, Finder, Reader
from torch import Tensor
from torch.nn import functional

FINDER_PAGE = (192, 512)
FINDER_PAGES = 4
# A fixed number, because the convolution library prepares itself anew for each size.
READER_MARKS = 1536

Batch = list[Tensor]
Figures = dict[str, float]


def read_array(stream: IO[bytes], dtype: torch.dtype, *shape: int) -> Tensor:
    header = stream.read(4)
    if not header:
        raise EOFError("the generator stopped")
    data = bytearray(stream.read(int.from_bytes(header, "little")))
    return torch.frombuffer(data, dtype=dtype).view(-1, *shape) if data else torch.empty(0, *shape, dtype=dtype)


def darkness(pixels: Tensor) -> Tensor:
    return (pixels.to(PRECISION) / 255).contiguous(memory_format=torch.channels_last)


def finder_batches(stream: IO[bytes]) -> Iterator[Batch]:
    height, width = FINDER_PAGE
    while True:
        pages = [
            (
                read_array(stream, torch.uint8, 1, height, width),
                read_array(stream, torch.float32, MAPS, height // 2, width // 2),
            )
            for _ in range(FINDER_PAGES)
        ]
        yield [torch.cat(arrays) for arrays in zip(*pages, strict=True)]


def reader_batches(stream: IO[bytes]) -> Iterator[Batch]:
    while True:
        pages, count = [], 0
        while count < READER_MARKS:
            page = [
                read_array(stream, torch.uint8, 1, PATCH, PATCH),
                read_array(stream, torch.float32, MEASURES),
                read_array(stream, torch.int32, LINKS).long() + count,
                read_array(stream, torch.float32, LINKS * OFFSETS),
                read_array(stream, torch.int32, 5).long(),
                read_array(stream, torch.float32, 2),
            ]
            pages.append(page)
            count += len(page[0])
        batch = [torch.cat(arrays)[:READER_MARKS] for arrays in zip(*pages, strict=True)]
        # The last page is cut short; its marks lose the neighbours that were cut off.
        is_cut = batch[2] >= READER_MARKS
        batch[2] = torch.where(is_cut, torch.arange(READER_MARKS)[:, None], batch[2])
        batch[3] = batch[3] * ~is_cut.repeat_interleave(OFFSETS, dim=1)
        yield batch


def finder_loss(model: Finder, batch: Batch) -> tuple[Tensor, Figures]:
    image, wanted = batch
    with torch.autocast("cpu", torch.bfloat16, enabled=PRECISION == torch.bfloat16):
        maps = model.logits(darkness(image))
    maps = maps.float().contiguous()
    heat = wanted[:, :1]
    presence = functional.binary_cross_entropy_with_logits(maps[:, :3], wanted[:, :3], reduction="sum")
    weights = heat * heat
    edges = ((maps[:, 3:] - wanted[:, 3:]).abs() * weights).sum()
    # A soft target cannot be met without loss; the figure leaves that part out.
    floor = functional.binary_cross_entropy(wanted[:, :3], wanted[:, :3], reduction="sum")
    scale = heat.numel() / 30
    figures = {"presence": (presence - floor).item() / scale, "edge_pixels": 2 * (edges / (weights.sum() + 1)).item()}
    return (presence + edges) / scale, figures


def reader_loss(model: Reader, batch: Batch) -> tuple[Tensor, Figures]:
    patches, measures, links, offsets, labels, places = batch
    with torch.autocast("cpu", torch.bfloat16, enabled=PRECISION == torch.bfloat16):
        alone, classes, traits = model(darkness(patches), measures, links, offsets)
    *choices, place = traits.split(TRAITS, dim=1)
    # Only its neighbours tell a Russian o from a Latin one.
    shapes = torch.where(labels[:, 0] == UNKNOWN_SIGN, -1, labels[:, 0])
    heads = {"class": (classes.float(), labels[:, 0], 1.0), "shape": (alone.float(), shapes, 0.3)}
    for index, (name, weight) in enumerate([("face", 0.4), ("math", 0.5), ("level", 0.4), ("space", 0.5)]):
        heads[name] = (choices[index], labels[:, index + 1], weight)

    is_glyph = labels[:, 0] > 0
    misplacement = (place - places)[is_glyph].abs().mean(dim=0)
    loss = 3.0 * misplacement[0] + 1.0 * misplacement[1]
    figures = {"baseline": misplacement[0].item(), "size": misplacement[1].item()}
    for name, (logits, wanted, weight) in heads.items():
        loss = loss + weight * functional.cross_entropy(logits, wanted, ignore_index=-1)
        figures[name + "_wrong"] = (logits.argmax(dim=1) != wanted)[wanted >= 0].float().mean().item()
    return loss, figures
