package dev.weir.engine;

import dev.weir.chunker.Span;
import dev.weir.classifier.Answer;
import dev.weir.classifier.Assessment;
import dev.weir.verdicts.Decision;
import dev.weir.verdicts.Grant;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Settles what becomes of a request's suspects: a reviewer has granted them, or they are cut, or
 * they hold it. A screener need not name all that it would flag, and a cut brings text together
 * that was apart. So what is left is screened again, until that passes. It makes no calls itself.
 */
final class Inquiry {
  private static final int MAX_ROUNDS = 3;

  final Admitted request;
  final List<ItemText> items;

  /** The answers about what was left. */
  final List<Answer> again = new ArrayList<>();

  private final Grants grants;
  private final boolean allRead;
  private final List<Suspect> granted = new ArrayList<>();
  private List<Suspect> open = List.of();
  private List<Remains> remains = List.of();
  private @Nullable Cuts cuts;
  private int rounds;

  /** A screener blamed a whole chunk. */
  private boolean unplaced;

  /** A screener flagged something, and pointed at no text. */
  private boolean flaggedNothing;

  /** A screener without scores, such as an LLM, may have stopped at the granted passage. */
  private boolean mayHaveStopped;

  private boolean foundUpload;
  private boolean hasNews;

  /**
   * @param uploads what {@link Uploads} found in the request
   */
  Inquiry(
      Admitted request,
      ScreenerInput input,
      List<Answer> answers,
      List<Suspect> uploads,
      Grants grants) {
    this.request = request;
    this.items = request.items().stream().map(ItemText::new).toList();
    this.grants = grants;
    this.allRead = Conclusion.unflagged(request, input, answers).decision() == Decision.AUTO;
    note(answers, Suspect.allIn(input, answers), uploads);
  }

  /** Each item's text to screen next, or nothing if the matter is settled. */
  Optional<List<String>> next() {
    if (!hasNews || !allRead) {
      return Optional.empty();
    }
    hasNews = false;
    cuts = request.terms().removesFlagged() && !unplaced ? Cuts.of(open, items).orElse(null) : null;
    boolean checksGrants = mayHaveStopped && !granted.isEmpty();
    if (cuts == null && (!checksGrants || open.stream().anyMatch(Suspect::holds))) {
      return Optional.empty();
    }
    if (rounds++ == MAX_ROUNDS) {
      giveUp();
      return Optional.empty();
    }
    remains =
        IntStream.range(0, items.size()).mapToObj(item -> remainsOf(item, checksGrants)).toList();
    return Optional.of(remains.stream().map(Remains::text).toList());
  }

  /** Takes the answers about the texts from {@link #next}. */
  void take(ScreenerInput input, List<Answer> answers) {
    again.addAll(answers);
    if (!Conclusion.allAnswered(input, answers)) {
      giveUp();
      return;
    }
    List<Suspect> uploads = inWhole(Uploads.in(request, input, item -> remains.get(item).text()));
    boolean flagged = Conclusion.all(answers, Assessment.Flagged.class).findAny().isPresent();
    if (flagged || !uploads.isEmpty()) {
      note(answers, flagged ? inWhole(Suspect.allIn(input, answers)) : List.of(), uploads);
    }
  }

  private List<Suspect> inWhole(List<Suspect> inRemains) {
    return inRemains.stream()
        .map(one -> one.at(remains.get(one.item()).inWhole(one.span())))
        .toList();
  }

  /** Whether a command that uploads credentials was found, and no reviewer has granted it. */
  boolean foundUpload() {
    return foundUpload;
  }

  boolean isFlagged() {
    return flaggedNothing || !suspects().isEmpty();
  }

  /** Those to report: all that are cut, or else all that hold the content. */
  List<Suspect> suspects() {
    return cuts != null ? cuts.suspects() : open.stream().filter(Suspect::holds).toList();
  }

  Optional<Cuts> cuts() {
    return Optional.ofNullable(cuts);
  }

  boolean usedGrant() {
    return !granted.isEmpty();
  }

  private void note(List<Answer> answers, List<Suspect> found, List<Suspect> uploads) {
    List<Assessment.Flagged> flagged = Conclusion.all(answers, Assessment.Flagged.class).toList();
    flaggedNothing |= !flagged.isEmpty() && found.stream().noneMatch(Suspect::holds);
    List<Suspect> all = new ArrayList<>(open);
    all.addAll(withoutGranted(found));
    foundUpload |= all.addAll(withoutGranted(uploads));
    boolean isOpen = all.size() > open.size();
    open = Suspect.tidy(all);
    boolean stopped =
        flagged.stream().anyMatch(one -> one.score() == null && !one.hits().isEmpty());
    unplaced |=
        flaggedNothing || (isOpen && flagged.stream().anyMatch(one -> one.hits().isEmpty()));
    mayHaveStopped |= stopped;
    hasNews = isOpen || stopped || flaggedNothing;
  }

  /** Notes the granted ones. A doubt around one goes with it, unless something else there holds. */
  private List<Suspect> withoutGranted(List<Suspect> found) {
    List<Suspect> passed = found.stream().filter(this::isGranted).toList();
    granted.addAll(passed);
    List<Suspect> rest =
        found.stream().filter(one -> passed.stream().noneMatch(one::liesIn)).toList();
    return rest.stream()
        .filter(
            one ->
                passed.stream().noneMatch(one::overlaps)
                    || rest.stream().filter(Suspect::holds).anyMatch(one::overlaps))
        .toList();
  }

  private boolean isGranted(Suspect suspect) {
    return items.get(suspect.item()).grantDigests(suspect.span()).stream()
        .anyMatch(this::isGranted);
  }

  private boolean isGranted(String digest) {
    String key = Grant.keyOf(request.scope(), digest, null);
    Grant grant = grants.find(key);
    return grant != null
        && grant.key().equals(key)
        && grant.passage() != null
        && !grant.isExpired(Instant.now());
  }

  private Remains remainsOf(int item, boolean withoutGranted) {
    List<Span> gone = new ArrayList<>(cuts == null ? List.of() : cuts.gone().get(item));
    if (withoutGranted) {
      Suspect.spansIn(item, granted).forEach(span -> gone.add(items.get(item).widened(span)));
    }
    return new Remains(items.get(item).item.content(), Span.merged(gone));
  }

  /** What was left did not pass, so nothing is cut, and no grant that needed it counts. */
  private void giveUp() {
    cuts = null;
    if (mayHaveStopped) {
      open = Suspect.tidy(Stream.concat(open.stream(), granted.stream()).toList());
      granted.clear();
    }
  }
}
