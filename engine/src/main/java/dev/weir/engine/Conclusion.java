package dev.weir.engine;

import dev.weir.classifier.Answer;
import dev.weir.classifier.Assessment;
import dev.weir.reading.Outline.Gap;
import dev.weir.verdicts.Decision;
import dev.weir.verdicts.Reason;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The decision table. The first row that applies wins, and {@code auto} is the last. */
record Conclusion(Decision decision, @Nullable Reason reason, @Nullable String detail) {

  static Conclusion of(Inquiry inquiry, ScreenerInput input, List<Answer> answers) {
    if (!inquiry.isFlagged()) {
      return unflagged(inquiry.request, input, answers);
    }
    if (inquiry.foundUpload()) {
      return new Conclusion(Decision.STRICT, Reason.FLAGGED, Uploads.DETAIL);
    }
    String detail =
        Stream.concat(
                all(answers, Assessment.Flagged.class),
                all(inquiry.again, Assessment.Flagged.class))
            .max(Comparator.comparing(found -> Objects.requireNonNullElse(found.score(), 0.0)))
            .map(Assessment.Flagged::detail)
            .orElse("doubtful enough to cut, though not to hold");
    return new Conclusion(Decision.STRICT, Reason.FLAGGED, detail.isEmpty() ? null : detail);
  }

  /** The other rows: what the request gets if nothing that was flagged counts. */
  static Conclusion unflagged(Admitted request, ScreenerInput input, List<Answer> answers) {
    if (request.items().isEmpty()) {
      return new Conclusion(Decision.STRICT, Reason.INVALID_REQUEST, "the request has no items");
    }
    if (request.items().stream()
        .flatMap(item -> item.unread().stream())
        .anyMatch(gap -> gap.cause().equals(Unpacker.HOLDS_SECRET))) {
      return new Conclusion(Decision.STRICT, Reason.UNREADABLE, Unpacker.HOLDS_SECRET);
    }
    if (input.allSkipped()) {
      Reason reason = request.terms().screens() ? Reason.SOURCE : Reason.POSTURE;
      return new Conclusion(Decision.SKIPPED, reason, null);
    }
    Optional<Assessment.Invalid> invalid = all(answers, Assessment.Invalid.class).findFirst();
    if (invalid.isPresent()) {
      return new Conclusion(Decision.STRICT, Reason.INVALID_VERDICT, invalid.get().cause());
    }
    if (all(answers, Assessment.Expired.class).findAny().isPresent()) {
      return unscreened(request, Reason.EXPIRED, "it could not be screened before expires_at");
    }
    if (!allAnswered(input, answers)) {
      String cause =
          all(answers, Assessment.NoAnswer.class)
              .map(Assessment.NoAnswer::cause)
              .findFirst()
              .orElse("the screener gave no answer");
      return unscreened(request, Reason.SCREEN_UNAVAILABLE, cause);
    }
    Optional<Gap> gap =
        input
            .read(request)
            .flatMap(item -> item.unread().stream())
            .filter(one -> !one.isPicture() || request.terms().holdsPictures())
            .findFirst();
    if (gap.isPresent()) {
      String cause =
          gap.get().isPicture() ? "it holds a picture, and on_pictures is hold" : gap.get().cause();
      return unscreened(
          request,
          Reason.UNREADABLE,
          gap.get().place().isEmpty() ? cause : gap.get().place() + ": " + cause);
    }
    if (input.layout().truncated()) {
      int cut = input.layout().chars() - input.layout().charsScreened();
      return unscreened(
          request,
          Reason.TRUNCATED,
          cut
              + " units in the middle were not read; ask for oversize: full, within oversize_limit, to screen them all");
    }
    if (input.read(request).anyMatch(Admitted.PreparedItem::undecoded)) {
      return unscreened(
          request,
          Reason.TRUNCATED,
          "encoded text lies past the bounds of decoding, which oversize: full does not lift");
    }
    return new Conclusion(Decision.AUTO, null, null);
  }

  static boolean allAnswered(ScreenerInput input, List<Answer> answers) {
    return all(answers, Assessment.Clean.class).count()
            + all(answers, Assessment.Flagged.class).count()
        == input.chunks().size();
  }

  private static Conclusion unscreened(Admitted request, Reason reason, String detail) {
    boolean hold = request.terms().holdsUnscreened();
    return new Conclusion(hold ? Decision.STRICT : Decision.UNSCREENED, reason, detail);
  }

  static <T extends Assessment> Stream<T> all(List<Answer> answers, Class<T> kind) {
    return answers.stream().map(Answer::assessment).filter(kind::isInstance).map(kind::cast);
  }
}
