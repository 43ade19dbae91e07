"""The layer of the learned parsers, for print and for handwriting."""

from __future__ import annotations

import torch
from torch import Tensor, nn

EDGE, MESSAGE, HEADS = 64, 48, 4


def of_neighbours(values: Tensor, links: Tensor) -> Tensor:
    return values.index_select(0, links.flatten()).view(links.shape[0], links.shape[1], values.shape[1])


class EdgeExchange(nn.Module):
    """Each edge learns from its two marks, and each mark attends to its edges."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm, self.second_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.split = nn.Linear(width, 2 * EDGE + 2 * MESSAGE)
        self.edge = nn.Linear(EDGE, EDGE, bias=False)
        self.attention_head = nn.Linear(EDGE, HEADS, bias=False)
        self.merge = nn.Linear(HEADS * (EDGE + MESSAGE), width)
        self.think = nn.Sequential(nn.Linear(width, 2 * width), nn.ReLU(), nn.Linear(2 * width, width))

    def forward(self, marks: Tensor, edges: Tensor, links: Tensor, padding: Tensor) -> tuple[Tensor, Tensor]:
        own, other, query, value = self.split(self.norm(marks)).split([EDGE, EDGE, MESSAGE, MESSAGE], dim=1)
        news = (self.edge(edges) + own[:, None] + of_neighbours(other, links)).relu()
        values = of_neighbours(value, links)
        # The product lets a mark find others of its own shape.
        likeness = torch.bmm(query[:, None], values.transpose(1, 2)) / MESSAGE**0.5
        attention = (self.attention_head(news).transpose(1, 2) + likeness + padding).softmax(dim=2)
        heard = torch.cat([torch.bmm(attention, news), torch.bmm(attention, values)], dim=2)
        marks = marks + self.merge(heard.flatten(1))
        return marks + self.think(self.second_norm(marks)), edges + news
