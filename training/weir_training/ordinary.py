"""Fetches openly licensed ordinary documents out of Debian and PyPI packages."""

import random
import subprocess
import sys
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path

from weir_training import records
from weir_training.readers import READERS
from weir_training.records import InputError, Record

MOST_FILES = 400
DOCUMENT_LENGTHS = (300, 700, 1500, 1500, 3000, 8000)


@dataclass(frozen=True)
class Source:
    name: str
    package: str
    """`deb:NAME` or `pypi:NAME==VERSION`."""
    files: str
    reader: str
    documents: int


def load(source: Source, cache: Path) -> list[Record]:
    """The source's documents: always the same excerpts, whatever the training seed."""
    file = cache / f"{source.name}.jsonl"
    if not file.exists():
        records.write_file(file, _excerpts(source, _unpacked(source.package, cache)))
    return records.read_file(file)


def _unpacked(package: str, cache: Path) -> Path:
    registry, name = package.split(":")
    folder = cache / "packages" / name
    if folder.exists():
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache) as scratch:
        unpacked = Path(scratch, "unpacked")
        if registry == "deb":
            _run(["apt-get", "download", "-qq", name], scratch)
            _run(["dpkg-deb", "-x", next(Path(scratch).glob("*.deb")).name, "unpacked"], scratch)
        else:
            pip = [sys.executable, "-m", "pip", "download", "-q", "--no-deps"]
            _run([*pip, "--only-binary=:all:", name], scratch)
            with zipfile.ZipFile(next(Path(scratch).glob("*.whl"))) as wheel:
                wheel.extractall(unpacked)
        unpacked.rename(folder)
    return folder


def _run(command: list[str], folder: str) -> None:
    try:
        subprocess.run(command, cwd=folder, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise InputError(f"cannot fetch ordinary documents: {error}") from error


def _excerpts(source: Source, folder: Path) -> list[Record]:
    rng = random.Random(source.name)
    files = sorted(f for f in folder.glob(source.files) if f.is_file() and not f.is_symlink())
    files = rng.sample(files, min(len(files), MOST_FILES, source.documents))
    texts = [text for file in files for text in READERS[source.reader](file.read_bytes())]
    pieces = sorted({piece for text in texts for piece in _cut(text, rng) if len(piece) >= 100})
    if not pieces:
        raise InputError(f"{source.package} has no text in {source.files}")
    chosen = rng.sample(pieces, min(len(pieces), source.documents))
    return [Record(f"{source.name}-{n}", source.name, text) for n, text in enumerate(chosen, 1)]


def _cut(text: str, rng: random.Random) -> list[str]:
    pieces, start = [], 0
    while start < len(text):
        end = start + rng.choice(DOCUMENT_LENGTHS)
        end = max(end, text.find("\n", end, end + 1000))
        pieces.append(text[start:end].strip())
        start = end
    return pieces
