"""Momentum with orthogonalised steps (Jordan and others, "Muon", 2024), which suits short runs."""

from __future__ import annotations

import torch
from models import PRECISION
from torch import Tensor, nn

MOMENTUM = 0.93


def orthogonalised(matrix: Tensor) -> Tensor:
    """Pushes every singular value towards 1 by Newton-Schulz iteration."""
    is_tall = matrix.shape[0] > matrix.shape[1]
    result: Tensor = (matrix.T if is_tall else matrix).to(PRECISION)
    result = result / (result.norm() + 1e-7)
    for _ in range(4):
        square = result @ result.T
        result = 3.4445 * result + (-4.775 * square + 2.0315 * square @ square) @ result
    return result.T if is_tall else result


class Optimiser:
    """Muon for the inner matrices, and Adam for heads, first layers and vectors."""

    def __init__(self, model: nn.Module, decay: float = 0.02) -> None:
        def is_inner(name: str, weights: Tensor) -> bool:
            return weights.dim() > 1 and weights[0].numel() > 32 and "head" not in name

        self.model, self.decay = model, decay
        self.inner = [
            (weights, torch.zeros_like(weights))
            for name, weights in model.named_parameters()
            if is_inner(name, weights)
        ]
        others = [weights for name, weights in model.named_parameters() if not is_inner(name, weights)]
        self.adam = torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.0, fused=True)

    @torch.no_grad()
    def step(self, rate: float) -> None:
        nn.utils.clip_grad_norm_(self.model.parameters(), 2.0)
        for weights, velocity in self.inner:
            if weights.grad is None:
                continue
            velocity.mul_(MOMENTUM).add_(weights.grad)
            step = orthogonalised(weights.grad.add(velocity, alpha=MOMENTUM).flatten(1))
            # This scale gives the steps the size that Adam's would have.
            weights.mul_(1 - rate * self.decay).add_(
                step.reshape(weights.shape), alpha=-rate * 0.2 * max(step.shape) ** 0.5
            )
        self.adam.param_groups[0]["lr"] = rate
        self.adam.step()
        self.model.zero_grad()
