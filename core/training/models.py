"""The finder and the reader. Their inputs and outputs are laid out as in the `mathlift-scan` crate."""

from __future__ import annotations

from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

MODELS = Path(__file__).resolve().parent.parent / "scan" / "models"
CLASSES = (MODELS / "classes.txt").read_text(encoding="utf-8").rstrip("\n")
UNKNOWN_SIGN = CLASSES.find("\ufffc")
# Where the processor lacks 16-bit arithmetic, imitating it is very slow.
HAS_16_BITS = torch.cuda.is_available() or torch.backends.cpu.get_cpu_capability() == "AVX512"
PRECISION = torch.bfloat16 if HAS_16_BITS else torch.float32
MAPS = 7
PATCH, MEASURES, LINKS, OFFSETS = 32, 6, 10, 5
STATE = 192
# Face, math or prose, script level, start of a word; then baseline and size.
TRAITS = (10, 2, 3, 2, 2)


def convolution(inputs: int, outputs: int, size: int = 3, stride: int = 1) -> nn.Conv2d:
    layer = nn.Conv2d(inputs, outputs, size, stride, padding=(size - 1) // 2)
    nn.init.kaiming_normal_(layer.weight, nonlinearity="relu")
    return layer


def doubled(cells: Tensor) -> Tensor:
    # Left to itself, a GPU would do this in 32 bits, and all that follows too.
    with torch.autocast(cells.device.type, enabled=False):
        larger: Tensor = functional.interpolate(cells, scale_factor=2.0)
    return larger


class Finder(nn.Module):
    """From a page, with the body type 32 pixels large, to seven maps at half its size."""

    def __init__(self) -> None:
        super().__init__()
        self.first = convolution(1, 16, 4, 2)
        self.second = convolution(16, 48, 3, 2)
        self.near = convolution(48, 48)
        self.nearer = convolution(48, 48)
        self.down = convolution(48, 64, 3, 2)
        self.far = nn.ModuleList(convolution(64, 64) for _ in range(3))
        self.deeper = convolution(64, 96, 3, 2)
        self.farther = nn.ModuleList(convolution(96, 96) for _ in range(2))
        self.back = convolution(96, 64, 1)
        self.up = convolution(64, 48, 1)
        self.merge = convolution(48, 64)
        self.refine = convolution(64, 64, 1)
        self.head = nn.Conv2d(64, MAPS * 4, 1)
        with torch.no_grad():
            for layer in (self.near, self.nearer, *self.far, *self.farther, self.back, self.up, self.refine):
                layer.get_parameter("weight").mul_(0.1)
            self.head.get_parameter("bias")[:12] = -4.0

    def logits(self, image: Tensor) -> Tensor:
        near = self.second(self.first(image).relu()).relu()
        near = near + self.near(near).relu()
        near = near + self.nearer(near).relu()
        far = self.down(near).relu()
        far = far + self.far[0](far).relu()
        farther = self.deeper(far).relu()
        for layer in self.farther:
            farther = farther + layer(farther).relu()
        far = far + doubled(self.back(farther))
        for layer in self.far[1:]:
            far = far + layer(far).relu()
        merged = self.merge(near + doubled(self.up(far))).relu()
        merged = merged + self.refine(merged).relu()
        return functional.pixel_shuffle(self.head(merged), 2)

    def forward(self, image: Tensor) -> Tensor:
        maps = self.logits(image)
        return torch.cat([maps[:, :3].sigmoid(), maps[:, 3:]], dim=1)


class Exchange(nn.Module):
    """Lets each mark learn from one pair of its neighbours."""

    def __init__(self, width: int, pair: int) -> None:
        super().__init__()
        self.pair = pair
        self.norm = nn.LayerNorm(width)
        self.mix = nn.Linear(3 * width, width)
        self.place = nn.Linear(2 * OFFSETS, width)
        self.out = nn.Linear(width, width)

    def forward(self, state: Tensor, links: Tensor, offsets: Tensor) -> Tensor:
        own = self.norm(state).to(state.dtype)
        before, after = (own.index_select(0, links[:, 2 * self.pair + side]) for side in (0, 1))
        place = self.place(offsets[:, 2 * self.pair * OFFSETS : (2 * self.pair + 2) * OFFSETS])
        change: Tensor = self.out((self.mix(torch.cat([own, before, after], dim=1)) + place).relu())
        return state + change


class Shapes(nn.Module):
    """What a mark looks like, by itself."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.first = nn.Conv2d(1, 64, 8, 4, padding=2)
        # Joining four cells at a time is plain matrix work, which a CPU does three times as fast as convolution.
        self.second = nn.Linear(4 * 64, 128)
        self.third = nn.Linear(4 * 128, 256)
        self.picture = nn.Linear(4 * 256, 320)
        self.measures = nn.Linear(MEASURES, 320)
        self.out = nn.Linear(320, width)
        for layer in (self.first, self.second, self.third, self.picture):
            nn.init.kaiming_normal_(layer.weight, nonlinearity="relu")

    def forward(self, patches: Tensor, measures: Tensor) -> Tensor:
        cells = self.first(patches).relu_().permute(0, 2, 3, 1)
        # In this order, the cells that are joined at each step lie next to one another.
        cells = cells.reshape(-1, 2, 2, 2, 2, 2, 2 * 64).permute(0, 1, 4, 2, 5, 3, 6)
        cells = self.second(cells.reshape(-1, 4 * 64)).relu_()
        cells = self.third(cells.reshape(-1, 4 * 128)).relu_()
        state: Tensor = self.out((self.picture(cells.reshape(-1, 4 * 256)) + self.measures(measures)).relu_())
        return state


class Reader(nn.Module):
    """From marks to classes: first by shape alone, then among their neighbours, with their traits."""

    def __init__(self, width: int = STATE) -> None:
        super().__init__()
        self.shapes = Shapes(width)
        self.place = nn.Linear(4 * OFFSETS, width)
        self.exchanges = nn.ModuleList(Exchange(width, pair) for pair in (1, 0, 2, 3, 4, 1))
        self.norm = nn.LayerNorm(width)
        self.shape_head = nn.Linear(width, len(CLASSES))
        self.class_head = nn.Linear(width, len(CLASSES))
        self.trait_head = nn.Linear(width, sum(TRAITS))

    def forward(self, patches: Tensor, measures: Tensor, links: Tensor, offsets: Tensor) -> tuple[Tensor, ...]:
        """Logits of the class by shape, the class and the traits; and what it knows of each mark, for the parser."""
        alone = self.shapes(patches, measures)
        state = alone + self.place(offsets[:, : 4 * OFFSETS])
        for exchange in self.exchanges:
            state = exchange(state, links, offsets)
        state = self.norm(state)
        with torch.autocast(patches.device.type, enabled=False):
            traits = self.trait_head(state.float())
        return self.shape_head(alone), self.class_head(state), traits, state
