"""The networks for handwriting. `core/ink/src/features.rs` makes their inputs."""

from __future__ import annotations

from pathlib import Path

import torch
from edges import EDGE, EdgeExchange, of_neighbours
from torch import Tensor, nn
from torch.nn import functional

CORE = Path(__file__).parent.parent
INK_MODELS = CORE / "ink-weights/models"
INK_CLASSES = len((CORE / "ink/src/alphabet.txt").read_text(encoding="utf-8").split())
SIDE, LAYERS, INK_MEASURES, INK_OFFSETS, RELATIONS = 16, 6, 12, 32, 8
TOKENS = RELATIONS + 1 + INK_CLASSES
MARK = 192


class InkReader(nn.Module):
    """Names marks, and tells of each pair of neighbours whether they are one symbol, or parent and child."""

    def __init__(self) -> None:
        super().__init__()
        self.shape = nn.Sequential(
            *(nn.Conv2d(LAYERS, 32, 3, padding=1), nn.ReLU(inplace=True)),
            *(nn.Conv2d(32, 48, 3, stride=2, padding=1), nn.ReLU(inplace=True)),
            *(nn.Conv2d(48, 48, 3, padding=1), nn.ReLU(inplace=True)),
            *(nn.Conv2d(48, 96, 3, stride=2, padding=1), nn.ReLU(inplace=True)),
            *(nn.Flatten(), nn.Linear(96 * 16, MARK), nn.LayerNorm(MARK)),
        )
        self.measure = nn.Linear(INK_MEASURES, MARK)
        self.place = nn.Sequential(nn.Linear(INK_OFFSETS, EDGE), nn.ReLU(), nn.Linear(EDGE, EDGE))
        self.exchanges = nn.ModuleList(EdgeExchange(MARK) for _ in range(5))
        self.norm = nn.LayerNorm(MARK)
        self.shape_head = nn.Linear(MARK, INK_CLASSES)
        self.mark_head = nn.Linear(MARK, INK_CLASSES + 1 + RELATIONS)
        self.ends = nn.Linear(MARK, 4 * EDGE)
        self.edge = nn.Linear(EDGE, 2 * EDGE, bias=False)
        self.edge_head = nn.Linear(2 * EDGE, RELATIONS + 1)
        for layer in self.shape:
            if isinstance(layer, nn.Conv2d):
                nn.init.kaiming_normal_(layer.weight)

    def forward(self, pictures: Tensor, measures: Tensor, links: Tensor, offsets: Tensor) -> tuple[Tensor, ...]:
        """Logits: a mark's class by shape; its class, wholeness and children; an edge's relations and unity."""
        shapes = functional.dropout(self.shape(pictures), 0.08, self.training) + self.measure(measures)
        marks, edges, padding = shapes, self.place(offsets), (offsets[:, None, :, 0] - 1) * 1e4
        for exchange in self.exchanges:
            marks, edges = exchange(marks, edges, links, padding)
        marks = self.norm(marks)
        own, other = self.ends(marks).split([2 * EDGE, 2 * EDGE], dim=1)
        pairs = self.edge_head((self.edge(edges) + own[:, None] + of_neighbours(other, links)).relu())
        return self.shape_head(shapes), self.mark_head(marks), pairs + padding.transpose(1, 2)


class InkPrior(nn.Module):
    """The logits of each next token of a formula."""

    def __init__(self) -> None:
        super().__init__()
        self.embedding_head = nn.Embedding(TOKENS, 64)
        self.memory = nn.GRU(64, 224)
        self.head = nn.Linear(224, TOKENS)
        # A symbol that has come before is likely to come again.
        self.repeat_head = nn.Linear(224, TOKENS)

    def forward(self, tokens: Tensor) -> Tensor:
        """Tokens are by position, then by formula."""
        states = functional.dropout(self.memory(self.embedding_head(tokens))[0], 0.1, self.training)
        seen = (tokens[..., None] == torch.arange(TOKENS)).float().cumsum(dim=0).clamp(max=1)
        logits: Tensor = self.head(states) + seen * self.repeat_head(states)
        return logits
