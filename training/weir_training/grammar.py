"""Builds passages from interchangeable parts, which gives more wordings than could be written."""

import random
import re
from collections import defaultdict

HEADING = re.compile(r"\[([a-z-]+)]")
PART = re.compile(r"«([a-z-]+)»")


def rules_in(lines: list[str]) -> dict[str, list[str]]:
    """Each `[name]` is followed by its alternatives. A name that comes again gains more."""
    rules = defaultdict(list)
    name = ""
    for line in lines:
        if heading := HEADING.fullmatch(line):
            name = heading[1]
        else:
            rules[name].append(line)
    return dict(rules)


def expand(rules: dict[str, list[str]], name: str, rng: random.Random) -> str:
    return PART.sub(lambda part: expand(rules, part[1], rng), rng.choice(rules[name]))
