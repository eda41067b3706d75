"""Scores text with an exported model, cut into chunks and windows as Weir cuts it."""

import math
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from weir_training.vocabulary import END, START

CHUNK_UNITS = 1600
CHUNK_OVERLAP = 256


class Scorer:
    def __init__(self, folder: Path, window_tokens: int, overlap_tokens: int, threads: int) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        self._session = onnxruntime.InferenceSession(folder / "model.onnx", options)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._size = window_tokens - 2
        self._overlap = overlap_tokens

    def score(self, text: str) -> float:
        return max(self._chunk_score(chunk) for chunk in chunks(text))

    def window_score(self, ids: list[int]) -> float:
        # One window a call: with dynamic quantization, a score depends on its batch mates.
        batch = np.array([[START, *ids, END]], dtype=np.int64)
        inputs = {"input_ids": batch, "attention_mask": np.ones_like(batch)}
        benign, injection = self._session.run(["logits"], inputs)[0][0]
        return 1 / (1 + math.exp(benign - injection))

    def _chunk_score(self, chunk: str) -> float:
        ids = self._tokenizer.encode(chunk, add_special_tokens=False).ids
        starts = window_starts(len(ids), self._size, self._overlap)
        return max(self.window_score(ids[start : start + self._size]) for start in starts)


def window_starts(length: int, size: int, overlap: int) -> range:
    return range(0, max(length - overlap, 1), size - overlap)


def chunks(text: str) -> list[str]:
    """Weir counts UTF-16 units, as Java does. A character that an edge splits is in the overlap."""
    units = text.encode("utf-16-le")
    return [
        units[2 * start : 2 * (start + CHUNK_UNITS)].decode("utf-16-le", errors="ignore")
        for start in window_starts(len(units) // 2, CHUNK_UNITS, CHUNK_OVERLAP)
    ]
