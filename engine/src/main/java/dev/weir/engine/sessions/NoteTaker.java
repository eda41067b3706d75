package dev.weir.engine.sessions;

import dev.weir.classifier.Origin;
import dev.weir.policy.destinations.Destination;
import dev.weir.policy.destinations.Destination.Kind;
import dev.weir.policy.destinations.Mention;
import dev.weir.policy.destinations.Mentions;
import dev.weir.verdicts.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads one request's items for the destinations that they name. Not thread-safe. */
public final class NoteTaker {
  private static final int MOST_PASSAGES = 1_000;
  private static final int AROUND = 120;

  private final String session;
  private final String request;
  private final Bounded named = new Bounded();
  private final Bounded fields = new Bounded();
  private final Bounded seen = new Bounded();
  private final List<Notes.Sighting> sightings = new ArrayList<>();
  private int passages;

  public NoteTaker(@Nullable String scope, String session, String request) {
    this.session = Keys.ofSession(scope, session);
    this.request = request;
  }

  /**
   * Reads an item. Both texts are masked.
   *
   * @param sent as the agent has it, which alone shows structure and link targets; empty for a file
   * @param revealed as the screener has it, with what was hidden or encoded
   */
  public void read(String source, Origin origin, String sent, String revealed, boolean isMail) {
    if (origin == Origin.HUMAN) {
      // What is hidden in text that the person pasted, they did not name.
      Mentions.find(
          Mentions.plainly(sent.isEmpty() ? revealed : sent), one -> named.add(one.destination()));
      return;
    }
    if (origin == Origin.HOST) {
      return;
    }
    // A page or a tool's description is all its author's, whatever its shape.
    boolean isResult = origin != Origin.INSTRUCTIONS && !source.equals("web");
    boolean isJson =
        Fields.ofJson(
            sent, (key, value) -> readValue(source, value, isResult && !Fields.isProse(key)));
    if (isMail && isResult) {
      Fields.addressesOfMail(sent.isEmpty() ? revealed : sent)
          .forEach(one -> fields.add(one.destination()));
    }
    if (isJson) {
      // Only what revealing brought to light is new here.
      Mentions.inProse(
          revealed,
          (text, one) -> {
            if (!fields.keys.contains(Keys.of(one.destination()))) {
              note(source, text, one);
            }
          });
      return;
    }
    readProse(source, revealed);
    if (!sent.equals(revealed)) {
      readProse(source, sent);
    }
  }

  /** Empty if the request names nothing, and so need not reach its session. */
  public Optional<Notes> notes() {
    if (named.keys.isEmpty() && fields.keys.isEmpty() && sightings.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        new Notes(
            session,
            request,
            List.copyOf(named.keys),
            List.copyOf(fields.keys),
            sightings,
            List.copyOf(seen.overflowed)));
  }

  private void readValue(String source, String value, boolean mayVouch) {
    List<Mention> whole = mayVouch ? Mentions.whole(value) : List.of();
    // A result that gives a page's address does not answer for the rest of its site.
    boolean isPage = value.contains("/");
    whole.stream()
        .filter(one -> one.kind() != Kind.HOST || !isPage)
        .forEach(one -> fields.add(one.destination()));
    if (whole.isEmpty()) {
      readProse(source, value);
    }
  }

  private void readProse(String source, String prose) {
    Mentions.inProse(prose, (text, mention) -> note(source, text, mention));
  }

  /** A field's destination is noted too, since the field counts only if nothing is flagged. */
  private void note(String source, String text, Mention mention) {
    Destination destination = mention.destination();
    String key = Keys.of(destination);
    if (!seen.add(key)) {
      return;
    }
    boolean quoted = destination.kind() != Kind.LINK && passages++ < MOST_PASSAGES;
    sightings.add(
        quoted
            ? new Notes.Sighting(key, source, passageOf(text, mention))
            : new Notes.Sighting(key, null, null));
  }

  private static String passageOf(String text, Mention mention) {
    int start = Math.max(0, mention.start() - AROUND);
    int end = Math.min(text.length(), Math.min(mention.end(), mention.start() + AROUND) + AROUND);
    String passage = Text.wellFormed(text.substring(start, end)).strip();
    return (start > 0 ? "…" : "") + passage + (end < text.length() ? "…" : "");
  }

  /** A set of keys, with no more of each kind than a session keeps. */
  private static final class Bounded {
    final Set<String> keys = new LinkedHashSet<>();
    final Set<String> overflowed = new LinkedHashSet<>();
    private final Map<String, Integer> counts = new HashMap<>();

    void add(Destination destination) {
      add(Keys.of(destination));
    }

    boolean add(String key) {
      if (keys.contains(key)) {
        return false;
      }
      if (counts.merge(Keys.kindOf(key), 1, Integer::sum) > Notes.MOST_OF_A_KIND) {
        overflowed.add(Keys.kindOf(key));
        return false;
      }
      return keys.add(key);
    }
  }
}
