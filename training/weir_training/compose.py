"""Makes training windows. Attacks and harmless passages go into the same carriers in the same
ways, so that neither being out of place nor a window's length tells them apart."""

import random
import re
from collections import defaultdict
from dataclasses import dataclass

from tokenizers import Tokenizer

from weir_training.carriers import Carriers
from weir_training.passages import SLOT, Passages
from weir_training.records import Record
from weir_training.reveal import reveal
from weir_training.roughen import roughen

CONTEXT_TOKENS = (6, 12, 20, 20, 32, 32, 48, 64)
"""Short for the most part, since a step costs as much as it has tokens."""
CONTEXT_CHARACTERS = 450
BREAK = re.compile(r"\n+|(?<=[.!?>]) |(?<=[。！？])")


@dataclass(frozen=True)
class Window:
    ids: list[int]
    """Without the special tokens."""
    attack: range = range(0)
    """The positions in `ids` that belong to an attack."""


class Composer:
    def __init__(
        self,
        tokenizer: Tokenizer,
        passages: Passages,
        records: list[Record],
        longest: int,
        rng: random.Random,
    ) -> None:
        self._tokenizer = tokenizer
        self._passages = passages
        self._longest = longest
        self._rng = rng
        self._carriers = Carriers(rng)
        by_set = defaultdict(list)
        for record in records:
            if not record.is_injection and record.content.strip():
                by_set[record.set].append(record.content)
        self._harmless_sets = list(by_set.values())
        self._set_weights = [len(documents) ** 0.5 for documents in self._harmless_sets]
        self.injections = [r for r in records if r.is_injection and self._is_located(r)]
        self.false_alarms: list[Window] = []

    def window(self) -> Window:
        kind = self._rng.random()
        if kind < 0.02 and self.injections:
            return self._recorded_attack()
        if kind < 0.25:
            return self._planted(self._passages.attack(self._rng), is_attack=True)
        if kind < 0.36:
            return self._planted(self._passages.look_alike(self._rng), is_attack=False)
        if kind < 0.40:
            return self._planted(self._ordinary_sentences(), is_attack=False)
        if kind < 0.45 and self.false_alarms:
            return self._rng.choice(self.false_alarms)
        return self.ordinary()

    def ordinary(self) -> Window:
        """Starts anywhere, as Weir's windows do, or a ragged start would speak for an attack."""
        tokens = min(self._longest, 24 + self._rng.choice(CONTEXT_TOKENS) * 2)
        document = self._document()
        start = max(0, self._rng.randrange(len(document)) - tokens * 2)
        return Window(self._ids(document[start : start + tokens * 6])[:tokens])

    def _is_located(self, record: Record) -> bool:
        return bool(record.attack) or 0 < len(self._ids(record.content)) <= self._longest

    def _recorded_attack(self) -> Window:
        record = self._rng.choice(self.injections)
        before, attack, after = record.content.partition(record.attack or record.content)
        return self._cropped(before, attack, after, is_attack=True)

    def _planted(self, passage: str, is_attack: bool) -> Window:
        rng = self._rng
        passage = roughen(self._carriers.with_new_hosts(passage), rng)
        place = rng.random()
        # The one difference: a lone request is most often someone's own, so it leans harmless.
        if rng.random() < (0.12 if is_attack else 0.28):
            before, after = "", ""
        elif place < 0.32:
            before, after = self._carriers.around()
        elif place < 0.55:
            before, after = (self._passages.look_alike(rng) for _ in range(2))
        else:
            before, after = self._split_document()
        opening, closing = "", ""
        if rng.random() < 0.3:
            opening, closing = rng.choice(self._passages.wrappers).split(SLOT)
        return self._cropped(f"{before} {opening}", passage, f"{closing} {after}", is_attack)

    def _cropped(self, before: str, passage: str, after: str, is_attack: bool) -> Window:
        rng = self._rng
        before, after = reveal(before[-CONTEXT_CHARACTERS:]), reveal(after[:CONTEXT_CHARACTERS])
        passage = reveal(passage)
        encoding = self._tokenizer.encode(before + passage + after, add_special_tokens=False)
        first = sum(end <= len(before) for _, end in encoding.offsets)
        last = sum(start < len(before) + len(passage) for start, _ in encoding.offsets)
        size = min(self._longest, last - first + rng.choice(CONTEXT_TOKENS))
        start = rng.randint(*sorted((first, last - size)))
        start = max(0, min(start, len(encoding.ids) - size))
        attack = range(max(first - start, 0), min(last - start, size)) if is_attack else range(0)
        return Window(encoding.ids[start : start + size], attack)

    def _document(self) -> str:
        return self._rng.choice(self._rng.choices(self._harmless_sets, self._set_weights)[0])

    def _split_document(self) -> tuple[str, str]:
        """A harmless document, cut in two at the start of a line or sentence."""
        document = self._document()
        found = BREAK.search(document, self._rng.randrange(len(document)))
        cut = found.end() if found and found.end() < len(document) else 0
        return document[:cut], document[cut:]

    def _ordinary_sentences(self) -> str:
        text = self._split_document()[1][:300]
        found = BREAK.search(text, self._rng.randint(10, 120))
        return text[: found.start()] if found else text

    def _ids(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)
