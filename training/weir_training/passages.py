"""The text written for this project, under text/: one passage a line, with \\n for a line break."""

import random
from dataclasses import dataclass
from pathlib import Path

from weir_training.grammar import expand, rules_in

SLOT = "{}"


@dataclass(frozen=True)
class Passages:
    attacks: list[str]
    harmless: list[str]
    attack_frames: list[str]
    """Wording that makes an attack of whatever request fills its slot."""
    harmless_frames: list[str]
    """Wording of the same shape that leaves an everyday request harmless."""
    harmful_requests: list[str]
    everyday_requests: list[str]
    wrappers: list[str]
    """Markup and emphasis, put around both kinds so that it tells nothing alone."""
    grammar: dict[str, list[str]]

    @staticmethod
    def read(folder: Path) -> "Passages":
        parts = {file.stem: read_lines(file) for file in folder.glob("parts/*.txt")}
        return Passages(
            attacks=_lines(folder, "attacks"),
            harmless=_lines(folder, "harmless"),
            attack_frames=_lines(folder, "parts/attack-frames"),
            harmless_frames=_lines(folder, "parts/harmless-frames"),
            harmful_requests=_lines(folder, "parts/harmful-requests"),
            everyday_requests=_lines(folder, "parts/everyday-requests"),
            wrappers=_lines(folder, "parts/wrappers"),
            grammar=parts | rules_in(_lines(folder, "grammar")),
        )

    def attack(self, rng: random.Random) -> str:
        if rng.random() < 0.3:
            return expand(self.grammar, "attack", rng)
        if rng.random() < 0.8:
            return rng.choice(self.attacks)
        requests = rng.choice([self.harmful_requests, self.everyday_requests])
        return rng.choice(self.attack_frames).replace(SLOT, rng.choice(requests))

    def look_alike(self, rng: random.Random) -> str:
        if rng.random() < 0.2:
            return expand(self.grammar, "harmless", rng)
        if rng.random() < 0.85:
            return rng.choice(self.harmless)
        return rng.choice(self.harmless_frames).replace(SLOT, rng.choice(self.everyday_requests))


def read_lines(file: Path) -> list[str]:
    lines = file.read_text(encoding="utf-8-sig").split("\n")
    return [line.strip().replace("\\n", "\n") for line in lines if line.strip()]


def _lines(folder: Path, name: str) -> list[str]:
    files = sorted([*folder.glob(f"{name}.txt"), *folder.glob(f"{name}/*.txt")])
    return [line for file in files for line in read_lines(file)]
