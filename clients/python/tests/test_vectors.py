"""The cases that the Java client passes too."""

import base64
import json
import random
from pathlib import Path

import pytest

from weir_client import (
    CUT_MARKER,
    HELD_NOTICE,
    Action,
    ActionDecision,
    Item,
    Request,
    Review,
    Screened,
    Verdict,
    _text,
    _wire,
)
from weir_client._covers import decision_covers, review_covers, verdict_covers
from weir_client._redacted import RedactedText

LINES = (Path(__file__).parents[2] / "vectors.jsonl").read_text("ascii").splitlines()
VECTORS = [json.loads(line) for line in LINES]


def read(fields, kind):
    record = _wire.decode(json.dumps(fields).encode(), kind)
    assert record is not None
    return record


def items_of(case):
    return tuple(
        Item(
            item["source"],
            item["content"] if "content" in item else base64.b64decode(item["content_base64"]),
        )
        for item in case["request"]["items"]
    )


def digest(case):
    assert _text.sha256(case["text"]) == case["sha256"]


def subject(case):
    if case["subject"] is None:
        with pytest.raises(ValueError, match="arguments"):
            Action(tool=case["tool"], arguments=case["arguments"])
    else:
        assert Action(tool=case["tool"], arguments=case["arguments"]).subject == case["subject"]


def verdict(case):
    request = Request(**{**case["request"], "items": items_of(case)})
    answer = read(case["verdict"], Verdict)
    assert verdict_covers(answer, request, is_reply=False) == case["covers"]
    assert verdict_covers(answer, request, is_reply=True) == case["with_token"]


def decision(case):
    action, answer = Action(**case["action"]), read(case["decision"], ActionDecision)
    assert decision_covers(answer, action, is_reply=False) == case["covers"]
    assert decision_covers(answer, action, is_reply=True) == case["with_token"]


def verdict_review(case):
    held = read(case["verdict"], Verdict)
    assert review_covers(read(case["review"], Review), held) == case["covers"]


def decision_review(case):
    held = read(case["decision"], ActionDecision)
    assert review_covers(read(case["review"], Review), held) == case["covers"]


def finding(case):
    assert RedactedText(case["content"], []).masked(case["start"], case["end"]) == case["text"]


def masking(case):
    """Every way in which content becomes usable hands over the same masked text."""
    items = items_of(case)

    def screened(decision, review=None):
        answer = read({**case["verdict"], "decision": decision}, Verdict)
        assert verdict_covers(answer, Request(items, id=answer.id), is_reply=True)
        return Screened(verdict=answer, review=review, _items=items, _uses_unscreened=True)

    approval = read({"id": "r-1", "outcome": "approved", "reviewer": "", "at": ""}, Review)
    assert screened("auto").contents == case["contents"]
    assert screened("skipped").contents == case["contents"]
    assert screened("strict", approval).contents == case["contents"]
    assert [text.partition("\n")[2] for text in screened("unscreened").contents] == case["contents"]
    assert screened("strict").flagged_text == case["flagged"]


def removal(case):
    items, answer = items_of(case), read(case["verdict"], Verdict)
    assert verdict_covers(answer, Request(items, id=answer.id), is_reply=True)
    screened = Screened(verdict=answer, _items=items, _uses_unscreened=False)
    assert [{"fate": item.fate, "text": item.text} for item in screened.items] == case["handed"]
    assert screened.content_or_notice == case["text"]
    assert not screened

    denial = read({"id": "r-1", "outcome": "denied", "reviewer": "", "at": ""}, Review)
    denied = Screened(verdict=answer, review=denial, _items=items, _uses_unscreened=False)
    assert denied.content_or_notice.startswith(HELD_NOTICE)


KINDS = (
    digest,
    subject,
    verdict,
    decision,
    verdict_review,
    decision_review,
    finding,
    masking,
    removal,
)
CHECKS = {check.__name__: check for check in KINDS}


@pytest.mark.parametrize("case", VECTORS, ids=lambda case: f"{case['kind']}: {case['name']}")
def test_vector(case):
    CHECKS[case["kind"]](case)


def test_no_text_under_a_finding_is_handed_over_whatever_the_removals_say():
    chance = random.Random(14)
    text = "".join(chr(0x4E00 + unit) for unit in range(12))

    def spans():
        edges = sorted(chance.sample(range(len(text) + 2), 2 * chance.randint(1, 2)))
        pairs = zip(edges[::2], edges[1::2], strict=True)
        return [{"item": 0, "start": start, "end": end} for start, end in pairs]

    cut = 0
    for _ in range(2_000):
        fields = {"decision": "strict", "reason": "flagged", "removals": spans()}
        answer = read({"id": "r-1", "findings": spans(), **fields}, Verdict)
        screened = Screened(verdict=answer, _items=(Item("web", text),), _uses_unscreened=False)
        handed = screened.content_or_notice
        cut += CUT_MARKER in handed
        assert not any(set(text[one.start : one.end]) & set(handed) for one in answer.findings)
    assert cut > 100


def test_a_pair_written_as_two_code_points_is_the_emoji_that_weir_will_read():
    assert _text.sha256(chr(0xD83D) + chr(0xDE00)) == _text.sha256("😀")


@pytest.mark.parametrize(
    "body",
    [
        None,
        b"\xff",
        b"[]",
        b"[" * 50_000,
        b'{"id": "r-1"}',
        b'{"id": 1, "decision": "auto"}',
        b'{"id": "r-1", "decision": "probably fine"}',
        b'{"id": "r-1", "decision": "auto", "items": [null]}',
    ],
    ids=lambda body: repr(body)[:50],
)
def test_what_is_not_a_verdict_is_not_read_as_one(body):
    assert _wire.decode(body, Verdict) is None
