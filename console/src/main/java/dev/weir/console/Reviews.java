package dev.weir.console;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.weir.classifier.Screener;
import dev.weir.server.Refusal;
import dev.weir.verdicts.Grant;
import dev.weir.verdicts.GrantKind;
import dev.weir.verdicts.Review;
import dev.weir.verdicts.Wire;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.jspecify.annotations.Nullable;

/**
 * Approves and denies. Kafka's order settles which review is the first: a console writes its own,
 * reads the topic up to there, and only then knows whether it won.
 *
 * <p>A grant is written before its review, since an agent acts as soon as it hears the review. So
 * the rare loser of a race between two consoles has to take its grant back.
 */
final class Reviews {
  private static final int MAX_NOTE_UNITS = 1_024;

  /** The body of a review request. The reviewer's name comes from their token instead. */
  record Asked(
      @Nullable String id,
      @Nullable String key,
      @Nullable String scope,
      Review.@Nullable Outcome outcome,
      @Nullable GrantKind grant,
      @JsonProperty("expires_in_seconds") @Nullable Long expiresInSeconds,
      @JsonProperty("in_folder") boolean inFolder,
      @Nullable String note) {}

  /**
   * @param first whether the review that stands is the one that was asked for
   */
  record Result(Hold hold, Review review, boolean first) {}

  private final ReviewQueue queue;
  private final AuditReader auditReader;
  private final TopicWriter topicWriter;
  private final Grants grants;
  private final UnaryOperator<String> mask;

  /** These locks keep one console from writing a second review of the same hold. */
  private final List<Object> turns = Stream.generate(Object::new).limit(64).toList();

  Reviews(
      ReviewQueue queue,
      AuditReader auditReader,
      TopicWriter topicWriter,
      Grants grants,
      UnaryOperator<String> mask) {
    this.queue = queue;
    this.auditReader = auditReader;
    this.topicWriter = topicWriter;
    this.grants = grants;
    this.mask = mask;
  }

  Result settle(ScopeFilter scopeFilter, Asked asked) {
    return settle(scopeFilter, asked, null);
  }

  /** Approves, once, content that this screener has read whole and found clean. */
  Result approveAsClean(ScopeFilter scopeFilter, Hold hold, Screener screener) {
    String note = "screened again by " + screener.name() + ", which found nothing";
    Asked asked =
        new Asked(
            hold.id(), hold.key(), hold.scope(), Review.Outcome.APPROVED, null, null, false, note);
    return settle(scopeFilter, asked, screener);
  }

  private Result settle(ScopeFilter scopeFilter, Asked asked, @Nullable Screener screener) {
    Review.Outcome outcome = checked(asked);
    Target target = Target.of(asked.id(), asked.key());
    Hold hold = queue.find(scopeFilter, target);
    synchronized (turns.get(Math.floorMod(hold.key().hashCode(), turns.size()))) {
      queue.indexer().catchUp(IndexedTopic.REVIEWS);
      Optional<Review> earlier = queue.reviewOf(hold);
      if (earlier.isPresent()) {
        return new Result(hold, earlier.get(), false);
      }
      if (outcome == Review.Outcome.APPROVED) {
        queue.requireOneMeaning(scopeFilter, target);
      }
      Review review = review(scopeFilter, hold, outcome, asked, screener);
      List<Grant> made =
          outcome == Review.Outcome.APPROVED
              ? grantsOf(scopeFilter, hold, review, asked)
              : List.of();
      return write(hold, review, made)
          ? new Result(hold, review, true)
          : new Result(hold, queue.reviewOf(hold).orElseThrow(), false);
    }
  }

  /** Returns whether the review stands. Unless it is known to, its grants are taken back. */
  private boolean write(Hold hold, Review review, List<Grant> made) {
    boolean stands = false;
    try {
      if (!made.isEmpty()) {
        grants.store(made);
      }
      RecordMetadata written = topicWriter.write(IndexedTopic.REVIEWS, hold.id(), review);
      topicWriter.awaitIndexed(written);
      stands = queue.stands(hold, written.partition(), written.offset());
      return stands;
    } finally {
      if (!stands && !made.isEmpty()) {
        withdraw(made);
      }
    }
  }

  private static Review.Outcome checked(Asked asked) {
    if (asked.outcome() == null) {
      throw new Refusal(400, "outcome is required: approved or denied");
    }
    if (asked.grant() != null && asked.outcome() == Review.Outcome.DENIED) {
      throw new Refusal(400, "a denial has no grant");
    }
    boolean lasts = asked.grant() != null && asked.grant() != GrantKind.ONCE;
    if (!lasts && (asked.inFolder() || asked.expiresInSeconds() != null)) {
      throw new Refusal(400, "only a session or an always grant has an expiry or a folder");
    }
    if (asked.note() != null && asked.note().length() > MAX_NOTE_UNITS) {
      throw new Refusal(400, "note has at most " + MAX_NOTE_UNITS + " units");
    }
    return asked.outcome();
  }

  private Review review(
      ScopeFilter scopeFilter,
      Hold hold,
      Review.Outcome outcome,
      Asked asked,
      @Nullable Screener screener) {
    boolean approvesAction = hold.sha256() != null && outcome == Review.Outcome.APPROVED;
    if (!approvesAction && asked.grant() == GrantKind.SESSION) {
      throw new Refusal(400, "that is content, which has no session; approve it once or always");
    }
    GrantKind ofContent = asked.grant() == GrantKind.ALWAYS ? GrantKind.ALWAYS : null;
    return new Review(
        Wire.VERSION,
        hold.id(),
        hold.scope(),
        hold.items() == null ? List.of() : Keys.items(hold.items()),
        hold.sha256(),
        hold.ticket(),
        outcome,
        approvesAction ? Objects.requireNonNullElse(asked.grant(), GrantKind.ONCE) : ofContent,
        scopeFilter.caller().name(),
        asked.note() == null || asked.note().isBlank() ? null : mask.apply(asked.note()),
        TopicWriter.now(),
        screener == null ? null : screener.name(),
        screener == null ? null : screener.version());
  }

  /** Returns the grants that an approval creates. Refuses to approve content that has aged out. */
  private List<Grant> grantsOf(ScopeFilter scopeFilter, Hold hold, Review review, Asked asked) {
    Content content =
        auditReader
            .readUnrecorded(scopeFilter, hold)
            .orElseThrow(
                () -> new Refusal(410, AuditReader.AGED_OUT + ", so it can only be denied"));
    GrantKind kind = review.grant();
    if (kind == null || kind == GrantKind.ONCE) {
      return List.of();
    }
    if (content.items() != null && asked.inFolder()) {
      throw new Refusal(400, "that is content, which has no folder");
    }
    List<Grant> made =
        content.items() == null
            ? List.of(NewGrants.ofAction(content, review, kind, asked.inFolder()))
            : NewGrants.ofPassages(content.items(), review);
    if (asked.expiresInSeconds() == null) {
      return made;
    }
    Instant end = Instant.parse(review.at()).plus(Grants.lifetime(asked.expiresInSeconds()));
    return made.stream().map(grant -> grant.endingAt(end)).toList();
  }

  private void withdraw(List<Grant> made) {
    try {
      grants.withdraw(made);
    } catch (ConsoleException | Refusal e) {
      throw new Refusal(
          503,
          "the review may not stand, though its grant may; look under Grants: " + e.getMessage());
    }
  }
}
