"""The ONNX files are both what the program runs and what training resumes from."""

from __future__ import annotations

import copy
import warnings
from pathlib import Path

import onnx
import torch
from models import CLASSES, LINKS, MEASURES, OFFSETS, PATCH, STATE, Finder, Reader
from onnx import numpy_helper
from parser_model import INKING, NEAR, Parser
from torch import Tensor, nn

READERS = (Reader, Parser)


def load(model: nn.Module, path: Path) -> None:
    file = onnx.load(path)
    stored = {tensor.name: torch.tensor(numpy_helper.to_array(tensor)).float() for tensor in file.graph.initializer}
    if isinstance(model, READERS):
        known = next(entry.value for entry in file.metadata_props if entry.key == "classes")
        for name in [name for name in stored if name.startswith(("shape_head.", "class_head."))]:
            rows = dict(zip(known, stored[name], strict=True))
            # A class that the weights have not met starts as the average one.
            stored[name] = torch.stack([rows.get(character, stored[name].mean(dim=0)) for character in CLASSES])
    model.load_state_dict({name: stored[name] for name in model.state_dict()})


def save(model: nn.Module, path: Path) -> None:
    inputs: dict[str, Tensor]
    if isinstance(model, Finder):
        inputs, outputs = {"image": torch.zeros(1, 1, 64, 64)}, ["maps"]
        axes = {name: {2: name + "_height", 3: name + "_width"} for name in ("image", "maps")}
    else:
        if isinstance(model, Reader):
            inputs = {"patches": torch.zeros(3, 1, PATCH, PATCH), "measures": torch.zeros(3, MEASURES)}
            inputs |= {"links": torch.zeros(3, LINKS, dtype=torch.long), "offsets": torch.zeros(3, LINKS * OFFSETS)}
            outputs = ["shape_classes", "classes", "traits", "states"]
        else:
            inputs = {"states": torch.zeros(3, STATE), "inking": torch.zeros(3, INKING)}
            inputs |= {"boxes": torch.zeros(3, 4), "near": torch.zeros(3, NEAR, dtype=torch.long)}
            outputs = ["classes", "traits", "relations"]
        axes = {name: {0: "marks"} for name in [*inputs, *outputs]}
    export(model, path, inputs, outputs, axes)


def export(
    model: nn.Module, path: Path, inputs: dict[str, Tensor], outputs: list[str], axes: dict[str, dict[int, str]]
) -> None:
    # Rounding to 16 bits loses nothing that matters, and halves the packed size.
    rounded = copy.deepcopy(model).cpu().half().float().to(memory_format=torch.contiguous_format).eval()
    draft = path.with_suffix(".part")
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            rounded,
            tuple(inputs.values()),
            draft,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
            # Folding would rename the weights, and training could not resume from them.
            do_constant_folding=False,
        )
    if isinstance(model, READERS):
        file = onnx.load(draft, format="protobuf")
        halve(file.graph)
        onnx.helper.set_model_props(file, {"classes": CLASSES})
        onnx.save(file, draft, format="protobuf")
    draft.replace(path)


def halve(graph: onnx.GraphProto) -> None:
    """Stores the weights in 16 bits. They are widened again when the model is loaded."""
    names = {tensor.name for tensor in graph.initializer if tensor.data_type == onnx.TensorProto.FLOAT}
    for tensor in graph.initializer:
        if tensor.name in names:
            tensor.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(tensor).astype("float16"), tensor.name))
    for node in graph.node:
        node.input[:] = [f"{name}.wide" if name in names else name for name in node.input]
    for name in sorted(names):
        graph.node.insert(0, onnx.helper.make_node("Cast", [name], [f"{name}.wide"], to=onnx.TensorProto.FLOAT))
