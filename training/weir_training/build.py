"""From records to an exported model: the steps that need PyTorch."""

import logging
import random
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download

from weir_training import mining, vocabulary
from weir_training.compose import Composer
from weir_training.export import export
from weir_training.fit import Trainer
from weir_training.network import Detector
from weir_training.passages import Passages
from weir_training.recipe import Recipe
from weir_training.records import Record
from weir_training.scoring import Scorer

PASSAGE_WEIGHT = 4

log = logging.getLogger(__name__)


def build(
    recipe: Recipe, records: list[Record], passages: Passages, folder: Path, threads: int
) -> None:
    torch.set_num_threads(threads)
    torch.manual_seed(recipe.seed)
    rng = random.Random(recipe.seed)

    original = Path(hf_hub_download(recipe.encoder, "tokenizer.json")).read_text(encoding="utf-8")
    texts = [record.content for record in records]
    texts += (passages.attacks + passages.harmless) * PASSAGE_WEIGHT
    tokenizer, rows = vocabulary.prune(original, texts, recipe.vocabulary_size)
    trainer = Trainer(Detector(recipe.encoder, recipe.block_ends, rows), recipe.bfloat16)
    composer = Composer(tokenizer, passages, records, recipe.window_tokens - 2, rng)
    if left_out := sum(record.is_injection for record in records) - len(composer.injections):
        log.warning("left out %d injections that exceed a window and have no `attack`", left_out)

    for number, stage in enumerate(recipe.stages, start=1):
        log.info("stage %d of %d", number, len(recipe.stages))
        if stage.mined_from:
            export(trainer.average, tokenizer, recipe.exit_below, folder)
            scorer = Scorer(folder, recipe.window_tokens, recipe.overlap_tokens, threads)
            composer.false_alarms += mining.false_alarms(scorer, composer, stage.mined_from)
        trainer.fit(composer, stage, rng)
    export(trainer.average, tokenizer, recipe.exit_below, folder)
