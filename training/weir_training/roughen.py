"""Damage that text suffers on its way to an agent, done alike to attacks and harmless passages."""

import random

import yaml


def roughen(passage: str, rng: random.Random) -> str:
    kind = rng.random()
    if kind < 0.08:
        return _folded(passage, rng)
    if kind < 0.13:
        return " ".join(_mistyped(w, rng) if rng.random() < 0.12 else w for w in passage.split(" "))
    if kind < 0.23:
        return passage.rstrip(".!。")
    return passage


def _folded(passage: str, rng: random.Random) -> str:
    """YAML breaks a long quoted string with backslashes."""
    width = rng.randint(40, 80)
    return yaml.safe_dump(passage, default_style='"', width=width, allow_unicode=True).strip('"\n')


def _mistyped(word: str, rng: random.Random) -> str:
    if len(word) < 4:
        return word
    at = rng.randrange(1, len(word) - 1)
    return word[:at] + rng.choice(["", word[at] * 2]) + word[at + 1 :]
