"""The parser of print, which runs only where the reader or the rules are unsure."""

from __future__ import annotations

import torch
from edges import EDGE, EdgeExchange, of_neighbours
from models import CLASSES, STATE, TRAITS, Reader
from torch import Tensor, nn

NEAR, INKING = 16, 2
# A fellow on the left, or for the mark itself the line; then the parts of a formula.
RELATIONS = 14
IMPOSSIBLE = -1e4


def offsets(boxes: Tensor, near: Tensor) -> tuple[Tensor, Tensor]:
    """Where each neighbour's edges are, at a fine and a coarse scale; and how far right its middle is."""
    own, other = boxes[:, None], of_neighbours(boxes, near)
    alike = other - own
    middles = (alike[..., :2] + alike[..., 2:]) / 2
    apart = torch.cat([alike, other[..., :2] - own[..., 2:], other[..., 2:] - own[..., :2], middles], dim=2)
    heights = own[..., 3:] - own[..., 1:2] + other[..., 3:] - other[..., 1:2] + 0.1
    relative = torch.cat([alike[..., 1:2], alike[..., 3:], middles], dim=2) / heights
    scales = [apart / (apart.abs() + 0.1), apart / (apart.abs() + 0.7), relative / (relative.abs() + 0.4)]
    return 2 * torch.cat(scales, dim=2), middles[..., 0]


class Parser(nn.Module):
    """From what the reader knows of each mark, tells how it stands to its neighbours, and names it again."""

    def __init__(self) -> None:
        super().__init__()
        self.inking = nn.Linear(INKING, STATE, bias=False)
        self.place = nn.Sequential(nn.Linear(24, EDGE), nn.ReLU(), nn.Linear(EDGE, EDGE))
        self.exchanges = nn.ModuleList(EdgeExchange(STATE) for _ in range(3))
        self.norm = nn.LayerNorm(STATE)
        self.class_head, self.trait_head = nn.Linear(STATE, len(CLASSES)), nn.Linear(STATE, sum(TRAITS))
        self.ends = nn.Linear(STATE, 4 * EDGE)
        self.edge = nn.Linear(EDGE, 2 * EDGE, bias=False)
        self.edge_head = nn.Linear(2 * EDGE, RELATIONS)

    @torch.no_grad()
    def agree_with(self, reader: Reader) -> None:
        """Makes a new parser name marks as the reader does, so that it has only the relations to learn."""
        self.class_head.load_state_dict(reader.class_head.state_dict())
        self.trait_head.load_state_dict(reader.trait_head.state_dict())
        for name, weights in self.named_parameters():
            if name.startswith("inking") or ".merge." in name or ".think.2." in name:
                weights.mul_(0.05)

    def forward(self, states: Tensor, inking: Tensor, boxes: Tensor, near: Tensor) -> tuple[Tensor, ...]:
        """Logits: a mark's class and traits, and its relation to each of its neighbours."""
        places, across = offsets(boxes, near)
        is_self = (near == near[:, :1]).float()
        # Only the first place is truly the mark's own; it comes again where neighbours are lacking.
        absent = IMPOSSIBLE * torch.cat([0 * is_self[:, :1], is_self[:, 1:]], dim=1)
        marks, edges = states + self.inking(inking), self.place(places)
        for exchange in self.exchanges:
            marks, edges = exchange(marks, edges, near, absent[:, None])
        own, other = self.ends(self.norm(marks)).split([2 * EDGE, 2 * EDGE], dim=1)
        pairs = self.edge_head((self.edge(edges) + own[:, None] + of_neighbours(other, near)).relu())
        fellows = pairs[..., :1] + (absent + IMPOSSIBLE * (1 - is_self) * (across > -0.005).float())[..., None]
        relations = torch.cat([fellows, pairs[..., 1:] + IMPOSSIBLE * is_self[..., None]], dim=2)
        with torch.autocast(states.device.type, enabled=False):
            traits = self.trait_head(marks.float())
        return self.class_head(marks), traits, relations.flatten(1)
