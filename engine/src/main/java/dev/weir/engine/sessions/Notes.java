package dev.weir.engine.sessions;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one request tells its session. Destinations are digests, and passages are masked.
 *
 * @param named by the person
 * @param fields given as whole fields of a structured result
 * @param sightings in outside prose
 * @param overflowed the kinds of which the prose has more than a session can hold
 */
public record Notes(
    String session,
    String request,
    List<String> named,
    List<String> fields,
    List<Sighting> sightings,
    List<String> overflowed) {

  /** The most destinations of one kind that a session keeps from prose. */
  public static final int MOST_OF_A_KIND = 5_000;

  /**
   * One destination in prose.
   *
   * @param passage absent for a link or a field, and after a request's first thousand
   */
  public record Sighting(String key, @Nullable String source, @Nullable String passage) {}

  /** For content that was flagged: whoever wrote its attack may have written its fields too. */
  public Notes withoutFields() {
    Stream<Sighting> unvouched = fields.stream().map(key -> new Sighting(key, null, null));
    List<Sighting> all = Stream.concat(sightings.stream(), unvouched).toList();
    return new Notes(session, request, named, List.of(), all, overflowed);
  }
}
