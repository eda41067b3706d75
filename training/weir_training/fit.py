"""The training loop."""

import copy
import logging
import random
from collections.abc import Iterator

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from weir_training.compose import Composer, Window
from weir_training.network import Detector
from weir_training.recipe import Stage
from weir_training.synonyms import Synonyms
from weir_training.vocabulary import END, PAD, START

PASSES_A_STEP = 2
WINDOWS_A_PASS = 16
"""A step is made of several passes, each over windows of like length, to save on padding."""
POOL = 512
WARM_UP_STEPS = 20
AVERAGED_STEPS = 150
STEPS_A_REPORT = 25
EARLY_BLOCK_WEIGHT = 0.3

log = logging.getLogger(__name__)


class Trainer:
    def __init__(self, detector: Detector, bfloat16: bool) -> None:
        self._bfloat16 = bfloat16
        self._detector = detector
        self._synonyms = Synonyms(detector.embeddings.table)
        self.average = copy.deepcopy(detector)
        """A moving average of the weights. It is steadier than the last step, and is what ships."""
        named = [(name, p) for name, p in detector.named_parameters() if p.requires_grad]
        self._trained = [p for _, p in named]
        self._averaged = [self.average.get_parameter(name) for name, _ in named]
        layers = [p for name, p in named if ".head." not in name]
        heads = [p for name, p in named if ".head." in name]
        self.optimizer = torch.optim.AdamW([{"params": layers}, {"params": heads}], fused=True)
        self.steps = 0

    def fit(self, composer: Composer, stage: Stage, rng: random.Random) -> None:
        passes = self._passes(composer, stage, rng)
        recent = 0.0
        for step in range(1, stage.steps + 1):
            recent += self._step(passes, stage.learning_rate)
            if step % STEPS_A_REPORT == 0:
                log.info("step %d of %d: loss %.3f", step, stage.steps, recent / STEPS_A_REPORT)
                recent = 0.0

    def _passes(
        self, composer: Composer, stage: Stage, rng: random.Random
    ) -> Iterator[list[Window]]:
        while True:
            pool: list[Window] = []
            while len(pool) < POOL:
                for drawn in _by_length([composer.window() for _ in range(POOL // 2)]):
                    pool += self._mostly_hard(drawn, stage.easy_share, rng)
            rng.shuffle(pool)
            passes = _by_length(pool[: len(pool) - len(pool) % WINDOWS_A_PASS])
            rng.shuffle(passes)
            yield from passes

    def _mostly_hard(
        self, windows: list[Window], easy_share: float, rng: random.Random
    ) -> list[Window]:
        """Asking the first block costs a tenth of training on a window that teaches nothing."""
        if easy_share == 1:
            return windows
        ids = _padded(windows)
        with torch.no_grad(), torch.autocast("cpu", enabled=self._bfloat16):
            logits = self.average.blocks[0](self.average.embeddings(ids), ids != PAD)[2]
        return [
            window
            for window, score in zip(windows, logits.sigmoid().tolist(), strict=True)
            if rng.random() < easy_share + 2 * abs(bool(window.attack) - score)
        ]

    def _step(self, passes: Iterator[list[Window]], learning_rate: float) -> float:
        self.steps += 1
        layers, heads = self.optimizer.param_groups
        layers["lr"] = learning_rate * min(1, self.steps / WARM_UP_STEPS)
        heads["lr"] = layers["lr"] * 10
        total = 0.0
        for _ in range(PASSES_A_STEP):
            with torch.autocast("cpu", enabled=self._bfloat16):
                loss = _loss(self._detector, next(passes), self._synonyms) / PASSES_A_STEP
            torch.autograd.backward(loss)
            total += loss.item()
        torch.nn.utils.clip_grad_norm_(self._trained, 1.0)
        self.optimizer.step()
        self.optimizer.zero_grad()
        with torch.no_grad():
            for averaged, trained in zip(self._averaged, self._trained, strict=True):
                averaged.lerp_(trained, min(1, max(1 / AVERAGED_STEPS, 5 / self.steps)))
        return total


def _by_length(windows: list[Window]) -> list[list[Window]]:
    windows = sorted(windows, key=lambda window: len(window.ids))
    return [windows[n : n + WINDOWS_A_PASS] for n in range(0, len(windows), WINDOWS_A_PASS)]


def _padded(windows: list[Window]) -> Tensor:
    ids = torch.full((len(windows), max(len(window.ids) for window in windows) + 2), PAD)
    for row, window in enumerate(windows):
        ids[row, : len(window.ids) + 2] = torch.tensor([START, *window.ids, END])
    return ids


def _loss(detector: Detector, windows: list[Window], synonyms: Synonyms) -> Tensor:
    """The window's loss and its tokens': the second shows the model where an attack is."""
    ids = _padded(windows)
    targets = torch.zeros(ids.shape)
    for row, window in enumerate(windows):
        targets[row, window.attack.start + 1 : window.attack.stop + 1] = 1
    mask = ids != PAD
    hidden = detector.embeddings(synonyms.swapped(ids))
    loss = torch.zeros(())
    for block in detector.blocks:
        hidden, by_token, by_window = block(hidden, mask)
        token_losses = binary_cross_entropy_with_logits(by_token, targets, reduction="none")
        token_loss = ((token_losses * mask).sum(dim=1) / mask.sum(dim=1)).mean()
        window_loss = binary_cross_entropy_with_logits(by_window, targets.amax(dim=1))
        weight = 1 if block is detector.blocks[-1] else EARLY_BLOCK_WEIGHT
        loss = loss + weight * (token_loss + window_loss)
    return loss
