package dev.weir.client;

import dev.weir.verdicts.Decision;
import dev.weir.verdicts.Handover;
import dev.weir.verdicts.Item;
import dev.weir.verdicts.Reason;
import dev.weir.verdicts.RedactedText;
import dev.weir.verdicts.Review;
import dev.weir.verdicts.Verdict;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Content, and the verdict that was checked against it. Only a {@link WeirClient} can make one, and
 * it gives the content back only if that may be used, and always with Weir's known secrets masked.
 */
public final class Screened {
  /** How the notice starts that {@link #contentOrNotice} gives in place of held content. */
  public static final String HELD_NOTICE = Handover.HELD_NOTICE;

  private final List<Item> items;
  private final Verdict verdict;
  private final boolean usesUnscreened;
  private final @Nullable Review review;
  private final @Nullable WeirException outage;

  Screened(
      List<Item> items,
      Verdict verdict,
      boolean usesUnscreened,
      @Nullable Review review,
      @Nullable WeirException outage) {
    this.items = items;
    this.verdict = verdict;
    this.usesUnscreened = usesUnscreened;
    this.review = review;
    this.outage = outage;
  }

  /**
   * Whether an agent may read the content whole: nothing was found, the policy skips it, or a
   * person approved it. That is weaker than safe, since a screener can miss an attack.
   */
  public boolean isUsable() {
    if (review != null) {
      return review.outcome() == Review.Outcome.APPROVED;
    }
    return !verdict.decision().holds() || (usesUnscreened && isUnscreened());
  }

  /**
   * The masked content, with a blank line between its items.
   *
   * @throws ContentHeldException unless it {@linkplain #isUsable is usable}
   */
  public String content() {
    return String.join("\n\n", contents());
  }

  /** Whether it is not usable as it stands, but is once its flagged passages are cut out. */
  public boolean isCut() {
    return review == null && Handover.canCut(verdict, items);
  }

  /**
   * What to give an agent: the content if it is usable, the content with a marker at each cut if it
   * {@linkplain #isCut is cut}, and otherwise a notice with the request's id.
   */
  public String contentOrNotice() {
    return isUsable() || isCut()
        ? items().stream().map(Handover::text).collect(Collectors.joining("\n\n"))
        : Handover.noticeFor(verdict.id());
  }

  /** The same for each item, with what became of it. */
  public List<Handover> items() {
    if (isUsable()) {
      return Handover.whole(contents());
    }
    return isCut() ? Handover.of(verdict, items) : Handover.withheld(verdict, items);
  }

  /**
   * Each item's masked content, or a file's base64. Where the client was told to use unscreened
   * content, a line before each says that it is.
   *
   * @throws ContentHeldException unless it {@linkplain #isUsable is usable}
   */
  public List<String> contents() {
    if (!isUsable()) {
      throw new ContentHeldException(verdict);
    }
    Reason reason = Objects.requireNonNullElse(verdict.reason(), Reason.SCREEN_UNAVAILABLE);
    String notice = isUnscreened() && review == null ? Verdict.noticeFor(reason) + "\n" : "";
    List<String> masked = verdict.masked(items);
    return IntStream.range(0, items.size())
        .mapToObj(i -> (items.get(i).isFile() ? "" : notice) + masked.get(i))
        .toList();
  }

  /**
   * The masked text of each finding outside a file. It is hostile: show it to a person, and never
   * to an agent.
   */
  public List<String> flaggedText() {
    return verdict.findings().stream()
        .filter(found -> !items.get(found.item()).isFile())
        .map(found -> redacted(found.item()).masked(found.start(), found.end()))
        .toList();
  }

  /** Weir's verdict, or the client's own {@code unscreened} if none came. */
  public Verdict verdict() {
    return verdict;
  }

  /** The review that {@link WeirClient#awaitReview(Screened, java.time.Duration)} found. */
  public Optional<Review> review() {
    return Optional.ofNullable(review);
  }

  /** Present if the content is {@code unscreened} because Kafka or the gateway is away. */
  public Optional<WeirException> outage() {
    return Optional.ofNullable(outage);
  }

  /** Leaves out the content, and all that a model wrote. */
  @Override
  public String toString() {
    return "Screened["
        + ContentHeldException.describe(verdict)
        + (isUsable() ? ", usable]" : isCut() ? ", cut]" : ", held]");
  }

  boolean awaitsReview() {
    return review == null
        && verdict.decision().holds()
        && !isCut()
        && verdict.reason() != Reason.INVALID_REQUEST;
  }

  Screened reviewed(Review given) {
    return new Screened(items, verdict, usesUnscreened, given, outage);
  }

  private RedactedText redacted(int item) {
    return new RedactedText(items.get(item).content(), verdict.redactionsOf(item));
  }

  private boolean isUnscreened() {
    return verdict.decision() == Decision.UNSCREENED;
  }
}
