package dev.weir.client;

import dev.weir.verdicts.ActionDecision;
import dev.weir.verdicts.ActionDecision.Outcome;
import dev.weir.verdicts.Review;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The decision on a command, a host or a tool call, checked against what was asked. Only a {@link
 * WeirClient} can make one. It is good for one run: check again before the next.
 */
public final class Checked {
  private final ActionDecision decision;
  private final @Nullable Review review;
  private final @Nullable WeirException outage;

  Checked(ActionDecision decision, @Nullable Review review, @Nullable WeirException outage) {
    this.decision = decision;
    this.review = review;
    this.outage = outage;
  }

  /** Whether the policy allows the action, or a person approved it. */
  public boolean isAllowed() {
    return review != null
        ? review.outcome() == Review.Outcome.APPROVED
        : decision.decision() == Outcome.ALLOW;
  }

  /** Whether it waits for a person, who has not answered yet. */
  public boolean needsApproval() {
    return review == null && decision.decision() == Outcome.REQUIRE_APPROVAL;
  }

  /** Weir's decision, or the client's own {@code deny} if none came. */
  public ActionDecision decision() {
    return decision;
  }

  /** The review that {@link WeirClient#awaitReview(Checked, java.time.Duration)} found. */
  public Optional<Review> review() {
    return Optional.ofNullable(review);
  }

  /** Present if the action is denied because Kafka or the gateway is away. */
  public Optional<WeirException> outage() {
    return Optional.ofNullable(outage);
  }

  @Override
  public String toString() {
    return "Checked["
        + decision.decision().wireName()
        + (isAllowed() ? ", allowed]" : ", not allowed]");
  }

  Checked reviewed(Review given) {
    return new Checked(decision, given, outage);
  }
}
