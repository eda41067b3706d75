"""Whether an answer is about exactly one question. `clients/vectors.jsonl` holds the cases.

Without these checks, an id that is used again with harmless content would clear anything.
`is_reply` says that the answer came back with the question's own token, or over its connection.
Weir replaces an id that is unusable or holds a secret, so nothing else ties a refusal to it.
"""

import re

from ._answers import ActionDecision, Decision, ItemDigest, Permission, Reason, Review, Verdict
from ._questions import Action, Item, Request
from ._text import sha256, well_formed

_REDACTION = re.compile("<redacted:[^<>]*>")


def verdict_covers(verdict: Verdict, request: Request, *, is_reply: bool) -> bool:
    same_id = _same(verdict.id, request.id)
    if verdict.reason is Reason.INVALID_REQUEST:
        return verdict.decision is Decision.STRICT and (same_id or is_reply)
    return (
        same_id
        and _same(verdict.scope, request.scope)
        and len(verdict.items) == len(request.items)
        and all(map(_same_item, verdict.items, request.items))
    )


def decision_covers(decision: ActionDecision, action: Action, *, is_reply: bool) -> bool:
    same_id = _same(decision.id, action.id)
    if decision.sha256 is None:
        return decision.decision is Permission.DENY and (same_id or is_reply)
    return (
        same_id
        and _same(decision.scope, action.scope)
        and decision.sha256 == sha256(action.subject)
    )


def review_covers(review: Review, held: Verdict | ActionDecision) -> bool:
    if (review.id, review.scope) != (held.id, held.scope):
        return False
    if isinstance(held, Verdict):
        return bool(review.items) and _names(review.items) == _names(held.items)
    return (
        review.sha256 is not None
        and (review.sha256, review.ticket) == (held.sha256, held.ticket)
        and held.decision is not Permission.DENY
    )


def _names(items: tuple[ItemDigest, ...]) -> list[tuple[str, str]]:
    return [(item.source, item.sha256) for item in items]


def _same(echoed: str | None, sent: str | None) -> bool:
    return echoed == (None if sent is None else well_formed(sent))


def _same_item(echoed: ItemDigest, sent: Item) -> bool:
    return echoed.sha256 == sha256(sent.content) and _same_source(
        echoed.source, well_formed(sent.source)
    )


def _same_source(echoed: str, sent: str) -> bool:
    """A client does not know Weir's secrets, so in a masked tag it checks the rest, in order."""
    if echoed == sent:
        return True
    first, *rest = _REDACTION.split(echoed)
    if not rest or not sent.startswith(first):
        return False
    *middle, last = rest
    at = len(first)
    for kept in middle:
        found = sent.find(kept, at)
        if found < 0:
            return False
        at = found + len(kept)
    return sent.endswith(last) and len(sent) - len(last) > at
