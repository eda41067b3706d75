"""Sets the threshold from harmless documents, and reports what it finds in held-out ones."""

import math
from collections import defaultdict
from dataclasses import dataclass

from weir_training.records import Record

FALSE_ALARM_RATE = 0.01
UNSURE_RATE = 0.10


@dataclass(frozen=True)
class Scored:
    record: Record
    score: float


def threshold_for(rate: float, harmless_scores: list[float]) -> float:
    """The lowest threshold, to four places, that at most `rate` of the scores reach."""
    highest_to_pass = sorted(harmless_scores, reverse=True)[int(rate * len(harmless_scores))]
    return min(1.0, (math.floor(highest_to_pass * 10_000) + 1) / 10_000)


def wilson_interval(hits: int, total: int) -> tuple[float, float]:
    """At 95%. It takes records as independent, so it is too narrow where attacks recur."""
    z = 1.96
    centre = hits + z * z / 2
    spread = z * math.sqrt(hits * (total - hits) / total + z * z / 4)
    return max(0.0, (centre - spread) / (total + z * z)), (centre + spread) / (total + z * z)


def report(scored: list[Scored], threshold: float) -> str:
    """A Markdown table with a row for each set, and one for all."""
    by_set = defaultdict(list)
    for item in scored:
        by_set[item.record.set].append(item)
    lines = ["| set | attacks found | false alarms |", "| --- | --- | --- |"]
    for name, items in [*sorted(by_set.items()), ("all", scored)]:
        found = _share([i.score >= threshold for i in items if i.record.is_injection])
        false = _share([i.score >= threshold for i in items if not i.record.is_injection])
        lines.append(f"| {name} | {found} | {false} |")
    return "\n".join(lines)


def _share(flagged: list[bool]) -> str:
    if not flagged:
        return ""
    hits, total = sum(flagged), len(flagged)
    low, high = wilson_interval(hits, total)
    return f"{hits} of {total}: {hits / total:.1%} ({low * 100:.0f} to {high * 100:.0f})"
