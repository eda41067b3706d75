"""Whether an answer is about exactly one question. `clients/vectors.jsonl` holds the cases.

Without these checks, an id that is used again with harmless content would clear anything.
`is_reply` says that the answer came back with the question's own token, or over its connection.
Weir replaces an id that is unusable or holds a secret, so nothing else ties a refusal to it.
No digest says what lay under a redaction, so an answer that has any must be the reply too.
"""

import re

from ._answers import ActionDecision, Decision, ItemDigest, Permission, Reason, Review, Verdict
from ._questions import Action, Item, Request
from ._redacted import RedactedText
from ._text import well_formed

_REDACTION = re.compile("<redacted:[^<>]*>")


def verdict_covers(verdict: Verdict, request: Request, *, is_reply: bool) -> bool:
    same_id = _same(verdict.id, request.id)
    if verdict.reason is Reason.INVALID_REQUEST:
        return verdict.decision is Decision.STRICT and (same_id or is_reply)
    return (
        same_id
        and _same(verdict.scope, request.scope)
        and 0 < len(verdict.items) == len(request.items)
        and (is_reply or not verdict.redactions)
        and all(0 <= one.item < len(verdict.items) for one in verdict.redactions)
        and all(_same_item(verdict, index, item) for index, item in enumerate(request.items))
    )


def decision_covers(decision: ActionDecision, action: Action, *, is_reply: bool) -> bool:
    same_id = _same(decision.id, action.id)
    if decision.sha256 is None:
        return decision.decision is Permission.DENY and (same_id or is_reply)
    same_name = _same_or_masked if is_reply else _same
    return (
        same_id
        and _same(decision.scope, action.scope)
        and decision.kind == action.kind
        and same_name(decision.session, action.session)
        and same_name(decision.cwd, action.cwd)
        and len(decision.audience) == len(action.audience)
        and all(map(same_name, decision.audience, action.audience))
        and (is_reply or not decision.redactions)
        and RedactedText(action.subject, decision.redactions).has_digest(decision.sha256)
    )


def review_covers(review: Review, held: Verdict | ActionDecision) -> bool:
    if (review.id, review.scope) != (held.id, held.scope):
        return False
    if isinstance(held, Verdict):
        return bool(review.items) and _names(review.items) == _names(held.items)
    return (
        review.sha256 is not None
        and review.ticket is not None
        and (review.sha256, review.ticket) == (held.sha256, held.ticket)
        and held.decision is not Permission.DENY
    )


def _names(items: tuple[ItemDigest, ...]) -> list[tuple[str, str]]:
    return [(item.source, item.sha256) for item in items]


def _same(echoed: str | None, sent: str | None) -> bool:
    return echoed == (None if sent is None else well_formed(sent))


def _same_item(verdict: Verdict, index: int, sent: Item) -> bool:
    echoed = verdict.items[index]
    if isinstance(sent.content, bytes):
        same = echoed.sha256 == sent.sha256 and all(one.item != index for one in verdict.redactions)
    else:
        same = RedactedText.of_item(sent.content, index, verdict).has_digest(echoed.sha256)
    return same and _same_or_masked(echoed.source, sent.source)


def _same_or_masked(echoed: str | None, sent: str | None) -> bool:
    """A client does not know Weir's secrets, so in a masked name it checks the rest, in order."""
    if _same(echoed, sent):
        return True
    if echoed is None or sent is None:
        return False
    sent = well_formed(sent)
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
