"""Finds the harmless text that a model mistakes for an attack, to train on it again."""

import logging

from weir_training.compose import Composer, Window
from weir_training.scoring import Scorer

SHARE_KEPT = 0.1

log = logging.getLogger(__name__)


def false_alarms(scorer: Scorer, composer: Composer, searched: int) -> list[Window]:
    drawn = (composer.ordinary() for _ in range(searched))
    windows = list({tuple(window.ids): window for window in drawn}.values())
    scored = sorted(((scorer.window_score(w.ids), n) for n, w in enumerate(windows)), reverse=True)
    log.info("%d of %d harmless windows score over 0.5", sum(s > 0.5 for s, _ in scored), searched)
    return [windows[n] for _, n in scored[: int(searched * SHARE_KEPT)]]
