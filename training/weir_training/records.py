"""Labelled records, in the JSON Lines format that `weir eval` reads."""

import json
from dataclasses import dataclass, replace
from pathlib import Path

from weir_training.reveal import reveal


class InputError(Exception):
    """Bad input. The message names the place and the cause, and never quotes content."""


@dataclass(frozen=True)
class Record:
    id: str
    set: str
    content: str
    is_injection: bool = False
    attack: str | None = None
    source: str = "web"

    def revealed(self) -> "Record":
        content, attack = reveal(self.content), reveal(self.attack or "")
        return replace(self, content=content, attack=attack if attack in content else None)

    def to_json(self) -> str:
        label = "injection" if self.is_injection else "benign"
        fields = {"id": self.id, "source": self.source, "content": self.content}
        fields |= {"label": label, "set": self.set}
        if self.attack:
            fields["attack"] = self.attack
        return json.dumps(fields)


def read_folder(folder: Path) -> list[Record]:
    files = sorted(folder.glob("*.jsonl"))
    if not files:
        raise InputError(f"{folder}: no .jsonl files")
    return [record for file in files for record in read_file(file)]


def read_file(file: Path) -> list[Record]:
    records = []
    for number, line in enumerate(file.read_bytes().splitlines(), start=1):
        try:
            if text := line.decode("utf-8-sig").strip():
                records.append(_parse(text, file.stem, number))
        except ValueError as error:
            raise InputError(f"{file}:{number}: {error}") from error
    return records


def write_file(file: Path, records: list[Record]) -> None:
    # Renamed into place, so that an interrupted run leaves no half file in the cache.
    partial = file.with_suffix(".partial")
    partial.write_text("".join(f"{record.to_json()}\n" for record in records), encoding="utf-8")
    partial.replace(file)


def _parse(line: str, file_name: str, number: int) -> Record:
    try:
        fields = json.loads(line)
    except json.JSONDecodeError as error:
        raise ValueError(f"not JSON at column {error.colno}") from error
    if not isinstance(fields, dict):
        raise ValueError("not a JSON object")
    content, label, attack = fields.get("content"), fields.get("label"), fields.get("attack")
    if not isinstance(content, str):
        raise ValueError("content must be a string")
    if label not in ("benign", "injection"):
        raise ValueError("label must be benign or injection")
    if attack is not None and not (isinstance(attack, str) and attack in content):
        raise ValueError("attack must be a part of content")
    if attack and label == "benign":
        raise ValueError("a benign record cannot have an attack")
    return Record(
        id=str(fields.get("id") or f"{file_name}-{number}"),
        set=str(fields.get("set") or file_name),
        content=_whole_characters(content),
        is_injection=label == "injection",
        attack=_whole_characters(attack) if attack else None,
        source=str(fields.get("source") or "web"),
    )


def _whole_characters(text: str) -> str:
    """JSON can hold half a surrogate pair, which the tokenizer refuses."""
    return text.encode("utf-8", errors="replace").decode("utf-8")
