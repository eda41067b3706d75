"""The training loop."""

import logging
import random
from collections.abc import Iterator

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from weir_training.compose import Composer, Window
from weir_training.network import Detector
from weir_training.recipe import Stage
from weir_training.vocabulary import END, PAD, START

WINDOWS_A_STEP = 24
WINDOWS_A_PASS = 8
"""A step is made of several passes, each over windows of like length, to save on padding."""
SMOOTHING = 0.01
EARLY_BLOCK_WEIGHT = 0.3

log = logging.getLogger(__name__)


def fit(detector: Detector, composer: Composer, stage: Stage, rng: random.Random) -> None:
    trained = {name: p for name, p in detector.named_parameters() if p.requires_grad}
    heads = [p for name, p in trained.items() if ".head." in name]
    layers = [p for name, p in trained.items() if ".head." not in name]
    optimizer = torch.optim.AdamW(
        [{"params": layers}, {"params": heads, "lr": stage.learning_rate * 10}],
        lr=stage.learning_rate,
        fused=True,
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / 20, 1 - step / stage.steps)
    )
    passes = _passes(composer, rng)
    recent = 0.0
    for step in range(1, stage.steps + 1):
        for _ in range(WINDOWS_A_STEP // WINDOWS_A_PASS):
            loss = _loss(detector, next(passes)) * WINDOWS_A_PASS / WINDOWS_A_STEP
            torch.autograd.backward(loss)
            recent += loss.item()
        torch.nn.utils.clip_grad_norm_(trained.values(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        if step % 50 == 0:
            log.info("step %d of %d: loss %.3f", step, stage.steps, recent / 50)
            recent = 0.0


def _passes(composer: Composer, rng: random.Random) -> Iterator[list[Window]]:
    while True:
        pool = [composer.window() for _ in range(WINDOWS_A_PASS * 64)]
        pool.sort(key=lambda window: len(window.ids))
        passes = [pool[n : n + WINDOWS_A_PASS] for n in range(0, len(pool), WINDOWS_A_PASS)]
        rng.shuffle(passes)
        yield from passes


def _loss(detector: Detector, windows: list[Window]) -> Tensor:
    """The window's loss and its tokens': the second shows where an attack is, and speeds learning."""
    ids = torch.full((len(windows), max(len(window.ids) for window in windows) + 2), PAD)
    targets = torch.full(ids.shape, SMOOTHING)
    for row, window in enumerate(windows):
        ids[row, : len(window.ids) + 2] = torch.tensor([START, *window.ids, END])
        targets[row, window.attack.start + 1 : window.attack.stop + 1] = 1 - SMOOTHING
    mask = ids != PAD
    hidden = detector.embeddings(ids)
    loss = torch.zeros(())
    for block in detector.blocks:
        hidden, by_token, by_window = block(hidden, mask)
        token_losses = binary_cross_entropy_with_logits(by_token, targets, reduction="none")
        token_loss = ((token_losses * mask).sum(dim=1) / mask.sum(dim=1)).mean()
        window_loss = binary_cross_entropy_with_logits(by_window, targets.amax(dim=1))
        weight = 1 if block is detector.blocks[-1] else EARLY_BLOCK_WEIGHT
        loss = loss + weight * (token_loss + window_loss)
    return loss
