"""Turns a file of an ordinary package into pieces of text, each a document or a part of one."""

import bz2
import gettext
import gzip
import io
import re
import warnings
from collections.abc import Callable

from bs4 import BeautifulSoup, XMLParsedAsHTMLWarning

warnings.filterwarnings("ignore", category=XMLParsedAsHTMLWarning)


def plain(data: bytes) -> list[str]:
    return [data.decode("utf-8", errors="ignore")]


def gzipped(data: bytes) -> list[str]:
    return plain(gzip.decompress(data))


def page_text(data: bytes) -> list[str]:
    paragraphs = BeautifulSoup(plain(data)[0], "html.parser").select("p, pre, div.para")
    return ["\n".join(" ".join(paragraph.get_text().split()) for paragraph in paragraphs)]


def translations(data: bytes) -> list[str]:
    """The sentences of a gettext catalogue: the originals, then their translations."""
    try:
        catalogue = vars(gettext.GNUTranslations(io.BytesIO(data)))["_catalog"]
    except UnicodeDecodeError:
        return []  # gettext cannot read the header of a catalogue in an old encoding.
    pairs = [pair for pair in catalogue.items() if isinstance(pair[0], str) and len(pair[0]) > 30]
    return ["\n".join(side) for side in zip(*pairs, strict=True)]


def sayings(data: bytes) -> list[str]:
    if b"\0" in data:
        return []
    return [re.sub(r"\x1b\[[\d;]*m", "", plain(data)[0]).replace("\n%\n", "\n\n")]


def quoted_lines(data: bytes) -> list[str]:
    """The story in a game's data file, which keeps it between backticks."""
    return ["\n".join(line.strip() for line in re.findall(r"`(.{40,})`", plain(data)[0]))]


def wiki_articles(data: bytes) -> list[str]:
    articles = re.findall(r"<text[^>]*>(.*?)</text>", plain(bz2.decompress(data))[0], re.DOTALL)
    markup = r"&lt;ref.*?(/&gt;|/ref&gt;)|\{\{[^{}]*\}\}|\[\[([^\]|]*\|)?|\]\]|'{2,}|&\w+;(\w+;)?"
    return [re.sub(markup, "", article) for article in articles if len(article) > 2000]


READERS: dict[str, Callable[[bytes], list[str]]] = {
    reader.__name__: reader
    for reader in (plain, gzipped, page_text, translations, sayings, quoted_lines, wiki_articles)
}
