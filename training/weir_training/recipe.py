"""What to train on, what to hold out, and for how long: the contents of recipe.toml."""

import tomllib
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from weir_training.ordinary import Source
from weir_training.records import InputError, Record

FEWEST_CALIBRATION_DOCUMENTS = 100


@dataclass(frozen=True)
class Stage:
    steps: int
    learning_rate: float
    mined_from: int = 0
    """How many harmless windows are searched for false alarms before the stage starts."""
    easy_share: float = 1
    """The share that is trained on, of the windows that the first block already gets right."""


@dataclass(frozen=True)
class Split:
    training: list[Record]
    calibration: list[Record]
    test: list[Record]


@dataclass(frozen=True)
class Recipe:
    seed: int
    encoder: str
    block_ends: list[int]
    exit_below: float
    vocabulary_size: int
    window_tokens: int
    overlap_tokens: int
    calibration_sets: list[str]
    test_sets: list[str]
    unused_sets: list[str]
    stages: list[Stage]
    sources: list[Source]
    bfloat16: bool = False

    def __post_init__(self) -> None:
        if not 16 <= self.window_tokens <= 512:
            raise ValueError(f"window_tokens must be from 16 to 512, but is {self.window_tokens}")
        if not 0 <= self.overlap_tokens < self.window_tokens - 2:
            raise ValueError("overlap_tokens must be at least 0 and under window_tokens - 2")
        if not 0 < self.exit_below < 1:
            raise ValueError(f"exit_below must be between 0 and 1, but is {self.exit_below}")
        if not self.stages or min(stage.steps for stage in self.stages) < 1:
            raise ValueError("stages must hold at least one stage, each of at least one step")
        if not all(0 < stage.easy_share <= 1 for stage in self.stages):
            raise ValueError("easy_share must be above 0 and at most 1")

    @staticmethod
    def read(file: Path) -> "Recipe":
        try:
            fields = tomllib.loads(file.read_text(encoding="utf-8-sig"))
            fields["stages"] = [Stage(**stage) for stage in fields.get("stages", [])]
            fields["sources"] = [Source(**source) for source in fields.get("sources", [])]
            return Recipe(**fields)
        except (ValueError, TypeError) as error:
            raise InputError(f"{file}: {error}") from error

    def split(self, records: list[Record]) -> Split:
        """Holds out whole sets: records of one origin share attacks and carriers."""
        split = Split([], [], [])
        for record in records:
            if _matches(record, self.test_sets):
                split.test.append(record)
            elif _matches(record, self.calibration_sets):
                if not record.is_injection:
                    split.calibration.append(record)
            elif not _matches(record, self.unused_sets):
                split.training.append(record)
        if len(split.calibration) < FEWEST_CALIBRATION_DOCUMENTS:
            raise InputError(
                f"calibration_sets must match at least {FEWEST_CALIBRATION_DOCUMENTS} benign "
                f"records, but match {len(split.calibration)}"
            )
        if not any(not r.is_injection and r.content.strip() for r in split.training):
            raise InputError("no benign record is left to train on")
        return split


def _matches(record: Record, patterns: list[str]) -> bool:
    return any(fnmatchcase(record.set, pattern) for pattern in patterns)
