"""Writes a detector as a model folder that Weir's `local` screener loads."""

import json
import math
import tempfile
from pathlib import Path

import onnx
import torch
from onnx import TensorProto, helper
from onnxruntime.quantization import QuantType, quantize_dynamic
from tokenizers import Tokenizer
from torch import Tensor, nn

from weir_training.network import Detector

OPSET = 17
SHARED_INPUTS = ("input_ids", "attention_mask")


def export(detector: Detector, tokenizer: Tokenizer, exit_below: float, folder: Path) -> None:
    """A window goes no further than the first block that scores it under `exit_below`."""
    folder.mkdir(parents=True, exist_ok=True)
    ids = torch.ones((2, 16), dtype=torch.int64)
    embeddings = _int8_graph(detector.embeddings, "", {"input_ids": ids}, ["hidden0"])
    exit_logit = math.log(exit_below / (1 - exit_below))
    rest = _from_block(0, detector, exit_logit)
    nodes = [
        *embeddings.node,
        *rest.node,
        helper.make_node("Constant", [], ["columns"], value_ints=[-1, 1]),
        helper.make_node("Reshape", ["final0", "columns"], ["injection"]),
        helper.make_node("Sub", ["injection", "injection"], ["benign"]),
        helper.make_node("Concat", ["benign", "injection"], ["logits"], axis=1),
    ]
    shape = ["batch", "tokens"]
    graph = helper.make_graph(
        nodes,
        "weir",
        [helper.make_tensor_value_info(name, TensorProto.INT64, shape) for name in SHARED_INPUTS],
        [helper.make_tensor_value_info("logits", TensorProto.FLOAT, ["batch", 2])],
        [*embeddings.initializer, *rest.initializer],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", OPSET)], ir_version=8)
    onnx.checker.check_model(model)
    onnx.save(model, folder / "model.onnx")
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    config = {
        "id2label": {"0": "benign", "1": "injection"},
        "max_position_embeddings": detector.most_tokens,
    }
    (folder / "config.json").write_text(json.dumps(config, indent=2) + "\n")


def _from_block(n: int, detector: Detector, exit_logit: float) -> onnx.GraphProto:
    """Block n, with the blocks after it inside an `If`. Reads `hidden{n}` and gives `final{n}`."""
    inputs = {
        f"hidden{n}": torch.zeros((2, 16, detector.width)),
        "attention_mask": torch.ones((2, 16), dtype=torch.int64),
    }
    logit, final = f"window{n}", f"final{n}"
    outputs = [f"hidden{n + 1}", f"tokens{n}", logit]
    block = _int8_graph(detector.blocks[n], f"block{n}", inputs, outputs)
    node = helper.make_node
    if n == len(detector.blocks) - 1:
        choice = [node("Identity", [logit], [final])]
    else:
        deeper = _from_block(n + 1, detector, exit_logit)
        done = _branch([node("Identity", [logit], [f"kept{n}"])], [], f"kept{n}")
        choice = [
            node("Constant", [], [f"exit{n}"], value_float=exit_logit),
            node("ReduceMax", [logit], [f"highest{n}"], keepdims=0),
            node("Less", [f"highest{n}", f"exit{n}"], [f"all_done{n}"]),
            node("If", [f"all_done{n}"], [f"deeper{n}"], then_branch=done, else_branch=deeper),
            node("Less", [logit, f"exit{n}"], [f"done{n}"]),
            node("Where", [f"done{n}", logit, f"deeper{n}"], [final]),
        ]
    return _branch([*block.node, *choice], list(block.initializer), final)


def _branch(
    nodes: list[onnx.NodeProto], weights: list[TensorProto], output: str
) -> onnx.GraphProto:
    outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, ["batch"])]
    return helper.make_graph(nodes, output, [], outputs, weights)


def _int8_graph(
    module: nn.Module, prefix: str, inputs: dict[str, Tensor], outputs: list[str]
) -> onnx.GraphProto:
    with tempfile.TemporaryDirectory() as scratch:
        full, int8 = Path(scratch, "full.onnx"), Path(scratch, "int8.onnx")
        torch.onnx.export(
            module,
            tuple(inputs.values()),
            full,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes={name: {0: "batch", 1: "tokens"} for name in inputs},
            opset_version=OPSET,
            dynamo=False,
        )
        # Seven-bit weights: with eight, sums overflow on x86 without VNNI and scores differ by CPU.
        quantize_dynamic(
            full,
            int8,
            op_types_to_quantize=["MatMul"],
            weight_type=QuantType.QInt8,
            per_channel=True,
            reduce_range=True,
        )
        graph = onnx.load(int8).graph
    # Inner names must be unique over all blocks. Those that join the blocks stay.
    graph = onnx.compose.add_prefix_graph(graph, f"{prefix}.")
    joints = {f"{prefix}.{name}": name for name in [*inputs, *outputs]}
    for node in graph.node:
        node.input[:] = [joints.get(name, name) for name in node.input]
        node.output[:] = [joints.get(name, name) for name in node.output]
    return graph
