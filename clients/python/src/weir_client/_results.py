"""What a client hands back: an answer, together with the question that it was checked against."""

from dataclasses import dataclass

from ._answers import ActionDecision, Decision, Permission, Reason, Review, ReviewOutcome, Verdict
from ._errors import ContentHeldError
from ._handover import Fate, Handover, can_cut, held_notice, with_cuts
from ._own_answers import notice_for
from ._questions import Item
from ._redacted import RedactedText


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Screened:
    """Content and its verdict. It gives the content back only if that may be used.

    Weir's known secrets are masked in all text that it gives.

    `verdict` is Weir's, or the client's own `unscreened` if none came. Clients make these, and
    nothing else should.
    """

    verdict: Verdict
    review: Review | None = None
    _items: tuple[Item, ...]
    _uses_unscreened: bool

    @property
    def is_usable(self) -> bool:
        """Whether nothing was found, the policy skips it, or a person approved it.

        That is weaker than safe, since a screener can miss an attack.
        """
        if self.review is not None:
            return self.review.outcome is ReviewOutcome.APPROVED
        if self.verdict.decision is Decision.UNSCREENED:
            return self._uses_unscreened
        return self.verdict.decision in (Decision.AUTO, Decision.SKIPPED)

    @property
    def content(self) -> str:
        """The content, with a blank line between its items. Raises `ContentHeldError` if held."""
        return "\n\n".join(self.contents)

    @property
    def is_cut(self) -> bool:
        """Whether it is not usable as it stands, but is once its flagged passages are cut out."""
        return self.review is None and can_cut(self.verdict, self._items)

    @property
    def content_or_notice(self) -> str:
        """What to give an agent: the content, with `CUT_MARKER` at any cut.

        If it is held, that is `HELD_NOTICE` and the request's id.
        """
        if self.is_usable or self.is_cut:
            return "\n\n".join(item.text for item in self.items)
        return held_notice(self.verdict.id)

    @property
    def items(self) -> list[Handover]:
        """The same for each item, with what became of it."""
        if self.is_usable:
            return [Handover(Fate.WHOLE, text) for text in self.contents]
        if not self.is_cut:
            return [Handover(Fate.WITHHELD, held_notice(self.verdict.id))] * len(self._items)
        return [
            with_cuts(text, [cut for cut in self.verdict.removals if cut.item == index])
            for index, text in enumerate(self._texts())
        ]

    @property
    def contents(self) -> list[str]:
        """Each item's text, behind a line that says so if it is unscreened; or a file's base64."""
        if not self.is_usable:
            raise ContentHeldError(f"the content is held: {self._describe()}")
        masked = [text.masked() for text in self._texts()]
        if self.verdict.decision is Decision.UNSCREENED and self.review is None:
            notice = notice_for(self.verdict.reason)
            return [
                f"{notice}\n{text}" if isinstance(item.content, str) else text
                for item, text in zip(self._items, masked, strict=True)
            ]
        return masked

    @property
    def flagged_text(self) -> list[str]:
        """The text of each finding outside a file. It is hostile: never show it to an agent."""
        texts = self._texts()
        return [
            texts[found.item].masked(found.start, found.end)
            for found in self.verdict.findings
            if isinstance(self._items[found.item].content, str)
        ]

    @property
    def needs_review(self) -> bool:
        """Whether it waits for a person, who has not answered yet. What is cut does not."""
        return (
            self.review is None
            and not self.is_cut
            and self.verdict.decision in (Decision.STRICT, Decision.UNSCREENED)
            and self.verdict.reason is not Reason.INVALID_REQUEST
        )

    def __bool__(self) -> bool:
        """As `is_usable`, so that a plain `if` cannot let held content through."""
        return self.is_usable

    def __repr__(self) -> str:
        state = "usable" if self else "cut" if self.is_cut else "held"
        return f"<Screened {self._describe()}, {state}>"

    def _texts(self) -> list[RedactedText]:
        return [
            RedactedText.of_item(item.text, index, self.verdict)
            for index, item in enumerate(self._items)
        ]

    def _describe(self) -> str:
        decision, reason = self.verdict.decision, self.verdict.reason
        return f"{decision} ({reason})" if reason else decision


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Checked:
    """The decision on an action. It is good for one run: check again before the next.

    `decision` is Weir's, or the client's own `deny` if none came.
    """

    decision: ActionDecision
    review: Review | None = None

    @property
    def is_allowed(self) -> bool:
        """Whether the policy allows the action, or a person approved it."""
        if self.review is not None:
            return self.review.outcome is ReviewOutcome.APPROVED
        return self.decision.decision is Permission.ALLOW

    @property
    def needs_approval(self) -> bool:
        """Whether it waits for a person, who has not answered yet."""
        return self.review is None and self.decision.decision is Permission.REQUIRE_APPROVAL

    def __bool__(self) -> bool:
        """As `is_allowed`, so that a plain `if` cannot run a denied command."""
        return self.is_allowed

    def __repr__(self) -> str:
        return f"<Checked {self.decision.decision}, {'allowed' if self else 'not allowed'}>"
