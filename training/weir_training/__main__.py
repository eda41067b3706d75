"""Trains a model, sets its threshold, and reports on held-out records."""

import argparse
import json
import logging
import sys
from pathlib import Path

from weir_training import measure, ordinary, records
from weir_training.measure import Scored
from weir_training.passages import Passages, read_lines
from weir_training.recipe import Recipe, Split
from weir_training.records import InputError, Record
from weir_training.scoring import Scorer

HOME = Path(__file__).parent.parent

log = logging.getLogger("weir_training")


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m weir_training", description=__doc__)
    add = parser.add_argument
    add("records", type=Path, help="a folder of labelled .jsonl files")
    add("model", type=Path, help="the folder to write the model to")
    add("--recipe", type=Path, default=HOME / "recipe.toml", help="default: recipe.toml")
    add("--cache", type=Path, default=HOME / ".cache", help="for downloads; default: .cache")
    add("--threads", type=int, default=1, help="default: 1")
    add("--skip-training", action="store_true", help="calibrate and test the model already there")
    options = parser.parse_args(argv)
    logging.basicConfig(format="%(asctime)s %(message)s")
    log.setLevel(logging.INFO)
    try:
        _run(options)
    except (InputError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    return 0


def _run(options: argparse.Namespace) -> None:
    recipe = Recipe.read(options.recipe)
    everything = records.read_folder(options.records)
    if options.skip_training and not (options.model / "model.onnx").is_file():
        raise InputError(f"{options.model}: no model.onnx")
    options.model.mkdir(parents=True, exist_ok=True)
    for source in recipe.sources:
        everything += ordinary.load(source, options.cache)
    split = recipe.split([record.revealed() for record in everything])
    if not options.skip_training:
        # Imported late, so that bad input is refused before PyTorch takes seconds to load.
        from weir_training.build import build

        build(recipe, split.training, Passages.read(HOME / "text"), options.model, options.threads)
    scorer = Scorer(options.model, recipe.window_tokens, recipe.overlap_tokens, options.threads)
    threshold = _calibrate(scorer, recipe, split, options.model)
    _write_parity(scorer, options.model)
    _test(scorer, split, threshold)


def _calibrate(scorer: Scorer, recipe: Recipe, split: Split, folder: Path) -> float:
    log.info("scoring %d calibration documents", len(split.calibration))
    scores = [scorer.score(record.content) for record in split.calibration]
    threshold = measure.threshold_for(measure.FALSE_ALARM_RATE, scores)
    settings = {
        "threshold": threshold,
        "window_tokens": recipe.window_tokens,
        "overlap_tokens": recipe.overlap_tokens,
        "unsure_from": measure.threshold_for(measure.UNSURE_RATE, scores),
        "unsure_to": measure.threshold_for(0, scores),
    }
    (folder / "weir.json").write_text(json.dumps(settings, indent=2) + "\n")
    return threshold


def _write_parity(scorer: Scorer, folder: Path) -> None:
    """Scores for the Java side to reproduce."""
    texts = read_lines(HOME / "text" / "parity.txt")
    lines = [
        json.dumps({"text": text, "score": round(scorer.score(text), 6)}, ensure_ascii=False) + "\n"
        for text in texts
    ]
    (folder / "parity.jsonl").write_text("".join(lines), encoding="utf-8")


def _test(scorer: Scorer, split: Split, threshold: float) -> None:
    log.info("scoring %d test records", len(split.test))
    look_alikes = [
        Record(f"look-alike-{n}", "look-alikes", text)
        for n, text in enumerate(read_lines(HOME / "text" / "look-alikes-test.txt"), start=1)
    ]
    print(f"threshold {threshold}")
    for group in (split.test, look_alikes):
        scored = [Scored(record, scorer.score(record.content)) for record in group]
        print(f"\n{measure.report(scored, threshold)}")


if __name__ == "__main__":
    sys.exit(main())
