"""The detector: an encoder in blocks, each ending in a score for every token.

A window leaves after the first block that finds it plainly harmless. So ordinary text pays for a
few layers, and only what looks suspect pays for all of them.
"""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention
from transformers import BertModel

POOLING_TEMPERATURE = 1.5


class Embeddings(nn.Module):
    """Frozen, which keeps words that training never saw, in any language, beside those it saw."""

    table: Tensor
    scales: Tensor

    def __init__(self, bert: BertModel, rows: list[int]) -> None:
        super().__init__()
        words = bert.embeddings.word_embeddings.weight.detach()[rows]
        scales = words.abs().amax(dim=1, keepdim=True).clamp(min=1e-8) / 127
        self.register_buffer("table", (words / scales).round().to(torch.int8), persistent=False)
        self.register_buffer("scales", scales, persistent=False)
        bert.embeddings.word_embeddings = nn.Embedding(1, words.shape[1])
        self.positions = bert.embeddings.requires_grad_(False)

    def forward(self, input_ids: Tensor) -> Tensor:
        words = self.table[input_ids].float() * self.scales[input_ids]
        types = torch.zeros_like(input_ids)
        hidden: Tensor = self.positions(inputs_embeds=words, token_type_ids=types)
        return hidden


class Block(nn.Module):
    def __init__(self, layers: Iterable[nn.Module], width: int) -> None:
        super().__init__()
        self.layers = nn.ModuleList(layers)
        self.head = nn.Linear(width, 1)

    def forward(self, hidden: Tensor, attention_mask: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The next block's input, each token's logit and each window's."""
        padding = (attention_mask.float() - 1) * 1e4
        for layer in self.layers:
            hidden = _through(layer, hidden, padding[:, None, None, :])
        with torch.autocast("cpu", enabled=False):
            by_token = self.head(hidden).squeeze(-1)
        # A soft maximum: a suspect sentence decides the window, and one suspect word does not.
        weights = torch.softmax(by_token / POOLING_TEMPERATURE + padding, dim=1)
        return hidden, by_token, (weights * by_token).sum(dim=1)


def _through(layer: Any, hidden: Tensor, padding: Tensor) -> Tensor:
    """A BERT layer whose attention stays in 32 bits, which a CPU does faster than bfloat16."""
    own = layer.attention.self
    batch, tokens, width = hidden.shape
    heads = (batch, tokens, own.num_attention_heads, own.attention_head_size)
    query, key, value = (
        project(hidden).float().view(heads).transpose(1, 2)
        for project in (own.query, own.key, own.value)
    )
    with torch.autocast("cpu", enabled=False):
        attended = scaled_dot_product_attention(query, key, value, padding)
    hidden = layer.attention.output(attended.transpose(1, 2).reshape(batch, tokens, width), hidden)
    hidden = layer.output(layer.intermediate(hidden), hidden)
    return hidden


class Detector(nn.Module):
    def __init__(self, encoder: str, block_ends: list[int], rows: list[int]) -> None:
        super().__init__()
        bert = BertModel.from_pretrained(
            encoder, add_pooling_layer=False, hidden_dropout_prob=0, attention_probs_dropout_prob=0
        )
        layers = list(bert.encoder.layer)
        self.width = bert.config.hidden_size
        self.most_tokens = bert.config.max_position_embeddings
        self.embeddings = Embeddings(bert, rows)
        self.blocks = [
            Block(layers[start:end], self.width)
            for start, end in zip([0, *block_ends], block_ends, strict=False)
        ]
        self.trained = nn.ModuleList(self.blocks)
        # The upper feed-forward weights stay as they are, which saves a fifth of each step.
        for layer in layers[block_ends[0] :]:
            for name in ("intermediate.dense.weight", "output.dense.weight"):
                layer.get_parameter(name).requires_grad_(False)
